@import dev.doorbuster.Campaign
@import dev.doorbuster.Kind
@param Visit v
@param Campaign c
@param boolean editing = false
@template.campaignLayout(v = v, c = c, tab = "", content = @`
  @template.form(v = v, submit = v.t(editing ? "action.save" : "action.add"), back = Links.campaign(c.id()), content = @`
    <h2>${v.t(editing ? "item.edit" : "item.add")}</h2>
    @template.hidden(v = v, name = "revision")
    @template.itemFields(v = v, prefix = "", draw = c.settings().kind() == Kind.DRAW, editing = editing)
    @template.reasonField(v = v)
  `)
`)
