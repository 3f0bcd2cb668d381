@import dev.doorbuster.Campaign
@param Visit v
@param Campaign c
@template.campaignLayout(v = v, c = c, tab = "line", content = @`
  @template.form(v = v, submit = v.t("raffle.draw"), back = Links.campaign(c.id()) + "/line", content = @`
    <h2>${v.t("raffle.draw")}</h2>
    <p>${v.t("history.pair", v.t("field.raffle.source"), c.settings().raffle().source() == null ? v.t("none.raffle.source") : c.settings().raffle().source())}</p>
    @template.hidden(v = v, name = "timeZone")
    @if(c.settings().raffle().source() != null)
      @template.field(v = v, name = "randomness", label = v.t("field.randomness"), hint = v.t("field.randomness.hint"), required = true, autofocus = true)
    @endif
    @template.reasonField(v = v)
  `)
`)
