@import dev.doorbuster.Campaign
@import dev.doorbuster.Item
@param Visit v
@param Campaign c
@param Item item
@template.campaignLayout(v = v, c = c, tab = "", content = @`
  @template.form(v = v, submit = v.t("action.adjust"), back = Links.campaign(c.id()), content = @`
    <h2>${v.t("adjust.title", Formats.name(item))}</h2>
    <div>
      @template.bar(v = v, stock = StockCounts.of(item))
      <p class="muted">${v.t("adjust.now", item.stock())} ${v.t(c, "stock.summary", item.sold(), item.held(), item.available())}</p>
    </div>
    @if(item.spec().release() != null)
      !{long byTheEnd = Pace.byTheEnd(c.settings(), item.spec());}
      <p id="paced" class="notice warn">
        ${v.t("adjust.paced", item.spec().release().units(), v.length(item.spec().release().every()))}
        @if(byTheEnd < Form.STOCK_MAX)${v.t("adjust.paced.most", byTheEnd)}@endif
      </p>
    @endif
    @template.hidden(v = v, name = "key")
    @template.hidden(v = v, name = "expectedStock")
    <div class="grid">
      @template.field(v = v, name = "change", label = v.t("adjust.change"), options = v.options("adjust", ItemPages.Change.values()))
      @template.field(v = v, name = "units", mode = "numeric", label = v.t("adjust.units"), required = true, autofocus = true)
    </div>
    @template.reasonField(v = v, required = true)
  `)
`)
