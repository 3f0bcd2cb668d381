@import dev.doorbuster.Campaign
@param Visit v
@param Campaign c
@template.campaignLayout(v = v, c = c, tab = "", content = @`
  @template.form(v = v, submit = v.t("action.save"), back = Links.campaign(c.id()), content = @`
    <h2>${v.t("room.change")}</h2>
    @template.field(v = v, name = "room.perMinute", mode = "numeric", required = true, autofocus = true, label = v.t("field.room.perMinute"), hint = v.t("room.change.about"))
    @template.field(v = v, name = "room.message", label = v.t("field.room.message"), hint = v.t("field.room.message.hint"))
    @template.reasonField(v = v)
  `)
`)
