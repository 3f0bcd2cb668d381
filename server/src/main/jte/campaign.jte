@import dev.doorbuster.Campaign
@import dev.doorbuster.Event
@import dev.doorbuster.Item
@import dev.doorbuster.Kind
@import java.util.List
@param Visit v
@param Campaign c
@param ListPage<Item> items
@param Event pause = null
@param dev.doorbuster.RoomStatus room = null
!{StockCounts stock = StockCounts.of(c);}
!{boolean draw = c.settings().kind() == Kind.DRAW;}
@template.campaignLayout(v = v, c = c, tab = "", refreshMillis = CampaignPages.refreshMillis(List.of(c)), content = @`
  <div id="warnings" class="warnings" data-live>
    @if(pause != null)
      @template.pause(v = v, c = c, pause = pause)
    @elseif(c.lostCommits())
      <p id="halted" class="notice bad">${v.t("lost.ended")} @if(v.admin() && v.caller().seesLedger())<a href="${LossPages.LOST}">${v.t("lost.title")}</a>@endif</p>
    @endif
    @if(LinePages.drawIsDue(c))
      <p id="due" class="notice warn">${v.t("raffle.due.about")} @if(v.admin())<a href="${Links.campaign(c.id())}/raffle">${v.t("raffle.draw")}</a>@endif</p>
    @endif
    @if(c.state() != dev.doorbuster.CampaignState.ENDED && Outlook.of(c).nothingToWin(java.time.Instant.now()))
      <p id="nothing" class="notice warn">${v.t(stock.held() + stock.sold() == 0 ? "odds.nothingToWin" : "odds.allWon")}</p>
    @endif
  </div>
  <dl id="totals" class="stats" data-live>
    @template.stat(id = "available", label = v.t("stock.available"), value = Formats.number(stock.available()), note = stock.unreleased() == 0 ? v.t("stock.of", stock.total()) : v.t("stock.ofPaced", stock.total(), stock.unreleased()))
    @template.stat(id = "held", label = v.t("stock.held"), value = Formats.number(stock.held()), note = c.settings().hold() == null ? v.t("stock.noHold") : v.t("stock.heldFor", v.length(c.settings().hold())))
    @template.stat(id = "sold", label = v.t(draw ? "stock.awarded" : "stock.sold"), value = Formats.number(stock.sold()), note = v.t("stock.share", Formats.percent(stock.sold(), stock.total())))
    @if(draw)
      @template.stat(id = "draws", label = v.t("draws"), value = Formats.number(c.draws()), note = v.t("draws.lost", Odds.of(c).losses()))
    @else
      @template.stat(id = "claims", label = v.t("tab.claims"), value = Formats.number(c.items().stream().mapToLong(Item::claims).sum()), note = v.t("claims.note"))
    @endif
  </dl>
  @if(room != null)
    @template.room(v = v, c = c, status = room)
  @endif
  <div id="charts" class="charts" data-series="${Links.campaign(c.id())}/series" data-zone="${c.settings().timeZone().getId()}" data-labels="${v.language.json("outcome.")}">
    @for(String chart : List.of("grants", "refusals", "latency"))
      <figure id="chart-${chart}" class="card chart">
        <figcaption><h2>${v.t("chart." + chart)}</h2><span class="tag">${v.t(chart.equals("latency") ? "chart.node" : "chart.ledger")}</span></figcaption>
        <div class="plot" aria-hidden="true"></div>
        <ul class="legend"></ul>
      </figure>
    @endfor
  </div>
  @template.items(v = v, c = c, items = items)
  @if(draw)
    <section id="fairness" class="card" data-live>
      <header>
        <h2>${v.t("proof")}</h2>
        @if(c.seed() != null && v.exports())
          <a id="proof" class="button" href="${Links.campaign(c.id())}/proof">@template.icon(name = "download")${v.t("proof.download")}</a>
        @endif
      </header>
      <dl class="pairs single">
        <div><dt>${v.t("proof.commitment")}</dt><dd><code id="commitment">${c.commitment()}</code></dd></div>
        <div><dt>${v.t("proof.seed")}</dt><dd>@if(c.seed() == null)${v.t("proof.secret")}@else<code id="seed">${c.seed()}</code>@endif</dd></div>
      </dl>
      <p class="foot">${v.t("proof.about")}</p>
    </section>
  @endif
  <section id="summary" class="card" data-live>
    <header><h2>${v.t("tab.settings")}</h2></header>
    <dl class="pairs">
      @for(var pair : new Descriptions(v, c).settings(c.settings()).entrySet())
        <div><dt>${pair.getKey()}</dt><dd>${pair.getValue()}</dd></div>
      @endfor
    </dl>
  </section>
`)
