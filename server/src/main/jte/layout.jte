@import gg.jte.Content
@param Visit v
@param String title
@param String section
@param Content content
@param int refreshMillis = 0
@param boolean charts = false
@param boolean once = false
!{String report = v.takeReport();}
@template.document(v = v, title = title, charts = charts, body = @`
  <a class="skip" href="#main">${v.t("nav.skip")}</a>
  <aside class="side">
    <a class="brand" href="/"><img src="${Assets.link("icon.svg")}" alt="" width="28" height="28">Doorbuster</a>
    @if(v.session != null)
      <nav aria-label="${v.t("nav.main")}">
        @for(String name : v.sections())
          <a href="${name.equals("campaigns") ? "/" : "/console/" + name}" aria-current="${name.equals(section) ? "page" : null}">@template.icon(name = name)${v.t("nav." + name)}</a>
        @endfor
      </nav>
    @endif
  </aside>
  <main id="main" tabindex="-1" data-refresh-millis="${refreshMillis}" data-posted="${v.posted}">
    <p id="offline" class="notice bad" role="alert" hidden>${v.t("banner.offline")}</p>
    <p id="outdated" class="notice warn" role="alert" hidden>${v.t("banner.outdated")}</p>
    @if(v.session != null)
      @template.banner(v = v)
    @endif
    @if(report != null && v.reportIsWarning())
      <p id="done" class="notice warn" role="alert">${report}</p>
    @endif
    ${content}
    @if(report != null && !v.reportIsWarning())
      <p id="done" class="toast" role="status">@template.icon(name = "check")${report}</p>
    @endif
  </main>
  <footer class="account">
    @if(v.session != null)
      @template.health(v = v)
      <form class="who" method="post" action="/console/sign-out">
        @template.csrf(v = v)
        !{String role = v.label("role", v.caller().access());}
        !{String name = v.session.actor() != null ? v.session.actor() : v.caller().name();}
        <span>${name.equals(Formats.word(v.caller().access())) ? role : name + " · " + role}</span>
        <button class="link">${v.t("nav.signOut")}</button>
      </form>
    @endif
    <%-- A choice of theme or language loads the page again, which one that is shown once cannot be. --%>
    @if(!once)@template.preferences(v = v)@endif
  </footer>
`)
