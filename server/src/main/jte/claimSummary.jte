@import dev.doorbuster.*
@param Visit v
@param Campaign c
@param Claim claim
<p>
  ${v.t(c, "cancel.what", claim.user(), claim.quantity(), Formats.name(c, claim.item()))}
  @if(claim.refunded() > 0)${v.t("refund.sofar", claim.refunded())}@endif
  @template.state(v = v, state = claim.state())
</p>
