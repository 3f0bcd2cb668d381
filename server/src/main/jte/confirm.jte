@import dev.doorbuster.Campaign
@param Visit v
@param Campaign c
@param String action
@template.campaignLayout(v = v, c = c, tab = "", content = @`
  @template.form(v = v, submit = v.t(action + ".submit"), back = Links.campaign(c.id()), danger = true, content = @`
    <h2>${v.t(action + ".title", Formats.name(c))}</h2>
    <p>${v.t(action + ".about")}</p>
    @if(action.equals("delete"))
      @template.field(v = v, name = "confirm", label = v.t("delete.type", c.id()), required = true)
    @else
      @template.reasonField(v = v)
    @endif
  `)
`)
