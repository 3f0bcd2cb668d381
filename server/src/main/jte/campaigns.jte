@import dev.doorbuster.Campaign
@import dev.doorbuster.Page
@param Visit v
@param Page<Campaign> page
!{String search = v.query().optional("q");}
!{boolean none = page.items().isEmpty() && search == null && v.query().blank("", "state") && page.next() == null && !v.query().has("after");}
@template.layout(v = v, title = v.t("nav.campaigns"), section = "campaigns", refreshMillis = 2 * CampaignPages.refreshMillis(page.items()), content = @`
  <header class="head">
    <div><h1>${v.t("nav.campaigns")}</h1><p class="muted">${v.t("campaigns.about")}</p></div>
    <div class="actions">
      @template.search(v = v, label = v.t("campaigns.search"))
      @if(v.admin())
        <a id="new-draw" class="button" href="/console/new?kind=draw">${v.t("new.draw")}</a>
        <a id="new-sale" class="button primary" href="/console/new">@template.icon(name = "plus")${v.t("new.sale")}</a>
      @endif
    </div>
  </header>
  @if(!none)
    <nav class="tabs" aria-label="${v.t("claim.state")}">
      @for(String state : java.util.List.of("", "open", "paused", "scheduled", "ended"))
        <a id="state-${state.isEmpty() ? "any" : state}" href="${Links.with(Links.with("/", "q", search), "state", state)}" aria-current="${state.equals(v.query().text("state")) ? "page" : null}">${v.t(state.isEmpty() ? "state.any" : "state." + state)}</a>
      @endfor
    </nav>
  @endif
  <div id="campaigns" data-live>
    @if(v.admin() && v.caller().seesLedger() && page.items().stream().anyMatch(Campaign::lostCommits))
      <p id="lost" class="notice bad">${v.t("lost.some")} <a href="${LossPages.LOST}">${v.t("lost.title")}</a></p>
    @endif
    @if(none)
      <div class="card empty">
        <span class="tile sale">@template.icon(name = "sale")</span>
        <h2>${v.t("campaigns.none")}</h2>
        <p>${v.t(v.admin() ? "campaigns.none.admin" : "campaigns.none.viewer")}</p>
        @if(v.admin())
          <a id="first" class="button primary" href="/console/new">${v.t("campaigns.first")}</a>
        @endif
      </div>
    @elseif(page.items().isEmpty())
      <p class="card empty">${v.t("campaigns.noMatch")}</p>
    @else
      <ul class="card campaigns">
        @for(Campaign c : page.items())
          !{StockCounts stock = StockCounts.of(c);}
          <li>
            <span class="tile ${Formats.word(c.settings().kind())}">@template.icon(name = Formats.word(c.settings().kind()))</span>
            <div class="title">
              <a href="${Links.campaign(c.id())}">${Formats.name(c)}</a>
              <small>${v.label("kind", c.settings().kind())} · @if(c.settings().test())${v.t("test.true")} · @endif<code>${c.id()}</code></small>
            </div>
            <div class="when">@template.state(v = v, state = c.state())@if(c.lostCommits()) <span class="state down lost">${v.t("lost.mark")}</span>@endif@if(LinePages.drawIsDue(c)) <span class="state waiting">${v.t("raffle.due")}</span>@endif<small>@template.countdown(v = v, c = c)</small></div>
            <div class="stock">@template.bar(v = v, stock = stock)<small>${v.t("stock.left", stock.available(), stock.total())}</small></div>
          </li>
        @endfor
      </ul>
    @endif
    @template.pager(v = v, base = Links.keeping("/", v.query(), "q", "state"), next = page.next())
  </div>
`)
