@import dev.doorbuster.Campaign
@param Visit v
@param Campaign c
@param String item
@template.campaignLayout(v = v, c = c, tab = "", content = @`
  @template.form(v = v, submit = v.t("action.delete"), back = Links.campaign(c.id()), danger = true, content = @`
    <h2>${v.t("delete.title", Formats.name(c, item))}</h2>
    <p>${v.t("item.remove.about")}</p>
    @template.reasonField(v = v)
  `)
`)
