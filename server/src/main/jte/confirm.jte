@import dev.doorbuster.Campaign
@param Visit v
@param Campaign c
@param String action
@param dev.doorbuster.Event pause = null
@template.campaignLayout(v = v, c = c, tab = "", content = @`
  @template.form(v = v, submit = v.t(action + ".submit"), back = Links.campaign(c.id()), danger = action.equals("end") || action.equals("delete"), content = @`
    <h2>${v.t(action + ".title", Formats.name(c))}</h2>
    @if(pause != null)
      @template.hidden(v = v, name = "pause")
      @template.pause(v = v, c = c, pause = pause)
    @endif
    <p>${v.t(action + ".about")}</p>
    @if(action.equals("delete"))
      !{long held = StockCounts.of(c).held();}
      @if(held > 0)
        <p class="notice warn">${v.t("delete.held", held)} <a href="${Links.campaign(c.id())}/claims?state=held">${v.t("tab.claims")}</a></p>
      @endif
      @template.field(v = v, name = "confirm", label = v.t("delete.type", c.id()), required = true)
    @else
      @template.reasonField(v = v)
    @endif
  `)
`)
