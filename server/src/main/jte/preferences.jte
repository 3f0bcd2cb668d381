@import java.util.List
@param Visit v
!{String base = Links.with("/console/preferences", "next", v.here());}
!{Language other = v.language == Language.ENGLISH ? Language.CHINESE : Language.ENGLISH;}
<div class="preferences">
  <a id="language" href="${Links.with(base, "language", other.tag)}" lang="${other.tag}">${other.text("language")}</a>
  <span class="themes">
    @for(String theme : List.of("light", "dark", "auto"))
      <a id="theme-${theme}" href="${Links.with(base, "theme", theme)}" title="${v.t("theme." + theme)}" aria-label="${v.t("theme." + theme)}" aria-current="${theme.equals(v.theme) ? "true" : null}">@template.icon(name = theme)</a>
    @endfor
  </span>
</div>
