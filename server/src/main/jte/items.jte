@import dev.doorbuster.Campaign
@import dev.doorbuster.CampaignState
@import dev.doorbuster.Item
@import dev.doorbuster.Kind
@import dev.doorbuster.OddsEdits
@import java.time.Instant
@param Visit v
@param Campaign c
@param ListPage<Item> items
!{String base = Links.campaign(c.id());}
!{boolean draw = c.settings().kind() == Kind.DRAW;}
!{boolean editable = v.admin() && c.state() != CampaignState.ENDED;}
!{boolean adjustable = v.adjusts() && c.state() != CampaignState.ENDED;}
!{Odds odds = Odds.of(c);}
<section class="card">
  <header>
    <h2>${v.t(draw ? "prizes" : "items")}</h2>
    <div class="actions">
      @if(c.items().size() > 10)
        @template.search(v = v, label = v.t("items.search"))
      @endif
      @if(adjustable && !c.items().isEmpty())
        <a id="import-stock" class="button" href="${base}/import-stock">@template.icon(name = "upload")${v.t("import.stock.open")}</a>
      @endif
      @if(editable && (c.draws() == 0 || c.settings().oddsEdits() != OddsEdits.FIXED || Outlook.of(c).isBlankWheel()))
        <a id="import" class="button" href="${base}/import">@template.icon(name = "upload")${v.t("action.import")}</a>
        <a id="add-item" class="button" href="${base}/add-item">@template.icon(name = "plus")${v.t("action.add")}</a>
      @endif
    </div>
  </header>
  <div id="items" data-live>
    @if(items.rows().isEmpty())
      <p class="empty">${v.t(c.items().isEmpty() ? "items.none" : "items.noMatch")}</p>
    @else
      <table class="cards">
        <thead><tr>
          <th>${v.t("field.name")}</th>
          <th class="meter">${v.t("stock.taken")}</th>
          <th class="n">${v.t("stock.available")}</th>
          <th class="n">${v.t("stock.held")}</th>
          <th class="n">${v.t(draw ? "stock.awarded" : "stock.sold")}</th>
          <th class="n">${v.t("field.stock")}</th>
          @if(draw)
            <th class="n">${v.t("forecast.due")}</th>
            <th class="n">${v.t("odds.set")}</th>
            <th class="n">${v.t("odds.seen")}</th>
          @endif
          <td></td>
        </tr></thead>
        <tbody>
          @for(Item item : items.rows())
            !{long toCome = Pace.toCome(c, item, Instant.now());}
            <tr id="item-${Links.encode(item.id())}">
              <th scope="row">
                ${Formats.name(item)}
                @if(item.id().equals(c.settings().fallback()))<span class="tag">${v.t("field.fallback")}</span>@endif
                @if(item.spec().startsAt() != null && item.spec().startsAt().isAfter(Instant.now()))<span class="tag">${v.t("items.from", Formats.time(item.spec().startsAt(), c.settings().timeZone()))}</span>
                @elseif(item.spec().endsAt() != null && item.spec().endsAt().isBefore(Instant.now()))<span class="tag">${v.t("state.ended")}</span>
                @elseif(item.available() == 0)<span class="tag">${v.t(toCome > 0 ? "items.awaited" : item.unreleased() > 0 ? "items.unreleased" : draw ? "items.allWon" : "outcome.sold_out")}</span>@endif
                @if(item.spec().codes())<span class="tag">${v.t("codes.tag", item.stock() - item.sold())}</span>@endif
                @if(item.waiting() > 0)<span class="tag">${v.t("items.waiting", item.waiting())}</span>@endif
                <small><code>${item.id()}</code>@if(item.spec().userLimit() != null) · ${v.t("items.limit", item.spec().userLimit())}@endif@for(String tag : item.spec().tags()) · #${tag}@endfor</small>
                @if(toCome > 0 && item.nextReleaseAt() != null)<small>${v.t("items.next", toCome, Formats.time(item.nextReleaseAt(), c.settings().timeZone()))}</small>@endif
                @if(item.unreleased() > toCome)<small>${v.t("items.never", item.unreleased() - toCome)}</small>@endif
              </th>
              <td class="meter">@template.bar(v = v, stock = StockCounts.of(item))</td>
              <td class="n available" data-label="${v.t("stock.available")}">${Formats.number(item.available())}</td>
              <td class="n" data-label="${v.t("stock.held")}">${Formats.number(item.held())}</td>
              <td class="n" data-label="${v.t(draw ? "stock.awarded" : "stock.sold")}">${Formats.number(item.sold())}</td>
              <td class="n" data-label="${v.t("field.stock")}">${Formats.number(item.stock())}</td>
              @if(draw)
                <td class="n due" data-label="${v.t("forecast.due")}">${Formats.number(item.held() + item.sold())} / ${Formats.number(Pace.due(c, item, Instant.now()))}</td>
                <td class="n odds-set" data-label="${v.t("odds.set")}">${Formats.percent(odds.set(c, item))}@for(var tier : item.spec().tiers().entrySet())<small>${tier.getKey()} ${Formats.percent(tier.getValue())}</small>@endfor</td>
                <td class="n odds-seen" data-label="${v.t("odds.seen")}">${Formats.percent(item.claims(), c.draws())}</td>
              @endif
              <td class="links">
                @if(item.spec().codes())
                  @if(v.admin())<a class="codes" href="${Links.item(c.id(), item.id())}/codes">${v.t("codes")}</a>@endif
                @elseif(adjustable)
                  <a class="adjust" href="${Links.item(c.id(), item.id())}/stock">${v.t("action.adjust")}</a>
                @endif
                @if(editable)
                  <a class="edit" href="${Links.item(c.id(), item.id())}/edit">${v.t("action.edit")}</a>
                @endif
              </td>
            </tr>
          @endfor
          @if(draw)
            <tr id="no-prize">
              <th scope="row" colspan="7">${v.t("odds.nothing")}</th>
              <td class="n odds-set" data-label="${v.t("odds.set")}">${Formats.percent(odds.ofNothing(c))}</td>
              <td class="n odds-seen" data-label="${v.t("odds.seen")}">${Formats.percent(odds.losses(), c.draws())}</td>
              <td></td>
            </tr>
          @endif
        </tbody>
      </table>
    @endif
    @template.listPager(v = v, base = Links.with(base, "q", v.query().optional("q")), list = items)
  </div>
  @if(draw)
    <p class="foot">${v.t("odds.about")}</p>
  @endif
</section>
