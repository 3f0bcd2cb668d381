@import dev.doorbuster.*
@param Visit v
@param Campaign c
@param Page<Claim> claims = null
@param Page<Draw> draws = null
@param Chances chances = null
@param Page<Entry> entries = null
@param Page<Event> changes = null
@param Moment moment = null
@param Page<Claim> theirs = null
!{String user = v.query().optional("user");}
!{String base = Links.keeping(Links.campaign(c.id()) + "/claims", v.query(), "user", "order", "item", "state");}
@template.campaignLayout(v = v, c = c, tab = "claims", content = @`
  <form class="filters" role="search" action="${Links.campaign(c.id())}/claims">
    @template.field(v = v, form = v.query(), name = "user", type = "search", label = v.t("claim.user"), placeholder = v.t("users.exact"))
    @template.field(v = v, form = v.query(), name = "order", type = "search", label = v.t("order"), placeholder = v.t("order.exact"))
    @template.field(v = v, form = v.query(), name = "item", type = "search", label = v.t("claim.item"), placeholder = v.t("field.id"))
    @template.field(v = v, form = v.query(), name = "state", label = v.t("claim.state"), options = v.optionsOrAny("state", ClaimState.values()))
    <button id="find" class="button">@template.icon(name = "search")${v.t("action.search")}</button>
  </form>
  @if(claims != null)
    <section class="card">
      <header>
        <div><h2>${v.t("tab.claims")}</h2><small>${v.t("claims.order", c.settings().timeZone().getId())}</small></div>
        @if(v.exports() && v.query().optional("order") == null)
          <div class="actions">
            @if(base.contains("?"))
              @template.exportMenu(v = v, id = "export-found", label = v.t("export.found"), address = Links.keeping(Links.campaign(c.id()) + "/export", v.query(), "user", "item", "state"))
            @elseif(v.admin() && c.settings().kind() == Kind.SALE && c.state() != CampaignState.ENDED)
              <a id="import-claims" class="button" href="${Links.campaign(c.id())}/import-claims">@template.icon(name = "upload")${v.t("import.claims")}</a>
            @endif
          </div>
        @endif
      </header>
      @if(claims.items().isEmpty())
        <p class="empty">${v.t(claims.next() == null ? "claims.none" : "claims.noneHere")}</p>
      @else
        @template.claimTable(v = v, c = c, claims = claims.items())
      @endif
      @template.pager(v = v, base = base, next = claims.next())
    </section>
  @endif
  @if(entries != null && !entries.items().isEmpty())
    <section id="entries" class="card">
      <header><h2>${v.t("entries")}</h2></header>
      @template.entryTable(v = v, c = c, entries = entries.items())
      @template.pager(v = v, base = base, next = entries.next(), cursor = "entriesAfter")
    </section>
  @endif
  @if(changes != null)
    @template.userHistory(v = v, c = c, page = changes, base = base)
    @template.moment(v = v, c = c, action = Links.campaign(c.id()) + "/claims", moment = moment, user = user, theirs = theirs)
  @endif
  @if(draws != null)
    <section id="draws" class="card">
      <header>
        <h2>${v.t("draws")}</h2>
        <span id="chances" class="muted">
          ${c.state() == CampaignState.ENDED ? v.t("chances.over") : chances.left() == null ? v.t("chances.unlimited") : v.t("chances.left", chances.left())}
          @if(chances.newDayHelps() && c.state() != CampaignState.ENDED) · ${v.t("chances.reset", Formats.time(chances.resetsAt(), c.settings().timeZone()))}@endif
        </span>
      </header>
      @if(draws.items().isEmpty())
        <p class="empty">${v.t("draws.none")}</p>
      @else
        <table class="cards">
          <thead><tr><th>${v.t("draws.prize")}</th><th class="n">${v.t("draws.number")}</th><th class="n">${v.t("draws.roll")}</th><th>${v.t("claim.time")}</th></tr></thead>
          <tbody>
            @for(Draw draw : draws.items())
              <tr>
                <th scope="row">${draw.prize() == null ? v.t("odds.nothing") : Formats.name(c, draw.prize())}
                  @if(draw.claim() != null && (draw.claim().state() == ClaimState.CANCELLED || draw.claim().state() == ClaimState.EXPIRED))@template.state(v = v, state = draw.claim().state())@endif
                  @if(draw.tier() != null)<span class="tag">${draw.tier()}</span>@endif
                </th>
                <td class="n" data-label="${v.t("draws.number")}">${Formats.number(draw.number())}</td>
                <td class="n" data-label="${v.t("draws.roll")}">${draw.roll()}</td>
                <td class="time" data-label="${v.t("claim.time")}">${Formats.time(draw.createdAt(), c.settings().timeZone())}</td>
              </tr>
            @endfor
          </tbody>
        </table>
      @endif
      @template.pager(v = v, base = base, next = draws.next(), cursor = "drawsAfter")
    </section>
    @if(v.support() && (c.state() != CampaignState.ENDED || v.form().problem() != null))
      @template.form(v = v, submit = v.t("chances.give"), back = null, action = Links.with(Links.campaign(c.id()) + "/chances", "user", user), content = @`
        <h2>${v.t("chances.giveTo", user)}</h2>
        @template.hidden(v = v, name = "key")
        @template.field(v = v, name = "count", mode = "numeric", label = v.t("chances.count"), hint = v.t("chances.count.hint"), required = true)
        @template.reasonField(v = v, required = true)
      `)
    @endif
  @endif
`)
