@import java.util.List
@param Visit v
@param List<ClaimPages.Found> found = null
@param String next = null
@param boolean unsearched = false
!{String user = v.query().optional("user");}
@template.layout(v = v, title = v.t("nav.users"), section = "users", content = @`
  <header class="head"><div><h1>${v.t("nav.users")}</h1><p class="muted">${v.t("users.about")}</p></div></header>
  <form class="filters" role="search" action="/console/users">
    @template.field(v = v, form = v.query(), name = "user", type = "search", label = v.t("users.orOrder"), placeholder = v.t("users.exact"), autofocus = user == null)
    <button id="find" class="button primary">@template.icon(name = "search")${v.t("action.search")}</button>
  </form>
  @if(found != null)
    @if(unsearched)
      <p id="unsearched" class="notice warn">${v.t("order.unsearched")}</p>
    @elseif(found.isEmpty())
      <p class="card empty">${v.t(next == null && !v.query().has("after") ? "users.none" : "users.noneHere", user)}</p>
    @endif
    @for(var one : found)
      <section class="card">
        <header>
          <div><h2>${Formats.name(one.campaign())}</h2><small>${v.label("kind", one.campaign().settings().kind())} · ${one.campaign().settings().timeZone().getId()}</small></div>
          <a class="button open-user" href="${Links.user(one.campaign().id(), one.claims().isEmpty() ? user : one.claims().get(0).user())}">${v.t("users.open")}</a>
        </header>
        @if(!one.claims().isEmpty())
          @template.claimTable(v = v, c = one.campaign(), claims = one.claims())
        @endif
        @if(!one.entries().isEmpty())
          @template.entryTable(v = v, c = one.campaign(), entries = one.entries())
        @endif
        @if(!one.draws().isEmpty())
          !{long lost = one.draws().stream().filter(draw -> draw.claim() == null).count();}
          !{long first = one.draws().get(0).number();}
          !{boolean whole = first == 1 && (next == null || !one.equals(found.get(found.size() - 1)));}
          <p class="foot">${whole ? v.t("users.draws", one.draws().size(), lost) : v.t("users.draws.some", first, first + one.draws().size() - 1, lost)}</p>
        @elseif(one.claims().isEmpty() && one.entries().isEmpty())
          <p class="foot">${v.t("users.onlyChances")}</p>
        @endif
      </section>
    @endfor
    @template.pager(v = v, base = Links.with("/console/users", "user", user), next = next)
  @endif
`)
