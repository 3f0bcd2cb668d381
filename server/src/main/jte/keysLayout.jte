@import gg.jte.Content
@import java.util.List
@param Visit v
@param String tab
@param Content content
@template.layout(v = v, title = v.t("keys." + tab), section = "keys", content = @`
  <header class="head">
    <div><h1>${v.t("nav.keys")}</h1><p class="muted">${v.t("keys.about")}</p></div>
    <a id="new-key" class="button primary" href="/console/new-key">@template.icon(name = "plus")${v.t("keys.new")}</a>
  </header>
  <nav class="tabs" aria-label="${v.t("nav.keys")}">
    @for(String name : List.of("keys", "log"))
      <a id="tab-${name}" href="/console/${name}" aria-current="${name.equals(tab) ? "page" : null}">${v.t("keys." + name)}</a>
    @endfor
  </nav>
  ${content}
`)
