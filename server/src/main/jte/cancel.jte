@import dev.doorbuster.Campaign
@import dev.doorbuster.Claim
@import dev.doorbuster.ClaimState
@param Visit v
@param Campaign c
@param Claim claim
@template.campaignLayout(v = v, c = c, tab = "claims", content = @`
  @template.form(v = v, submit = v.t("action.cancelClaim"), back = Links.user(c.id(), claim.user()), danger = true, content = @`
    <h2>${v.t("cancel.title")}</h2>
    <p>${v.t("cancel.what", claim.user(), claim.quantity(), Formats.name(c, claim.item()))} @template.state(v = v, state = claim.state())</p>
    @template.hidden(v = v, name = "refund")
    @if(claim.state() == ClaimState.CONFIRMED)
      <p class="notice warn">${v.t("cancel.confirmed")}</p>
    @elseif(claim.state() == ClaimState.HELD)
      <p class="muted">${v.t("cancel.held")}</p>
    @elseif(claim.state() == ClaimState.EXPIRED)
      <p class="muted">${v.t("cancel.expired")}</p>
    @endif
    @template.reasonField(v = v, required = true)
  `)
`)
