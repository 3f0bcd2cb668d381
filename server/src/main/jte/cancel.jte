@import dev.doorbuster.Campaign
@import dev.doorbuster.Claim
@param Visit v
@param Campaign c
@param Claim claim
@template.campaignLayout(v = v, c = c, tab = "claims", content = @`
  @template.form(v = v, submit = v.t("action.cancelClaim"), back = Links.user(c.id(), claim.user()), danger = true, content = @`
    <h2>${v.t("cancel.title")}</h2>
    @template.claimSummary(v = v, c = c, claim = claim)
    @template.cancelEffect(v = v, c = c, state = claim.state(), codes = !claim.codes().isEmpty())
  `)
`)
