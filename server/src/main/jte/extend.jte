@import dev.doorbuster.*
@param Visit v
@param Campaign c
@param Claim claim
@template.campaignLayout(v = v, c = c, tab = "claims", content = @`
  @template.form(v = v, submit = v.t("action.extend"), back = Links.user(c.id(), claim.user()), content = @`
    <h2>${v.t("extend.title")}</h2>
    @template.claimSummary(v = v, c = c, claim = claim)
    <p class="muted">${v.t("extend.now", Formats.time(claim.expiresAt(), c.settings().timeZone()))} @if(claim.basket() != null)${v.t("extend.basket")}@endif</p>
    @template.durationField(v = v, name = "hold", label = v.t("extend.hold"), usual = "minutes")
    @template.reasonField(v = v)
  `)
`)
