@import dev.doorbuster.Campaign
@import dev.doorbuster.Kind
@param Visit v
@param Campaign c
@template.campaignLayout(v = v, c = c, tab = "settings", content = @`
  @template.form(v = v, submit = v.t("action.save"), back = Links.campaign(c.id()), narrow = false, content = @`
    @template.hidden(v = v, name = "revision")
    @template.hidden(v = v, name = "test")
    @template.field(v = v, name = "name", label = v.t("field.name"))
    @template.settingsFields(v = v, draw = c.settings().kind() == Kind.DRAW, raffle = c.settings().raffle() != null, timed = c.items().stream().anyMatch(Timeline::isOn))
    @template.reasonField(v = v)
  `)
`)
