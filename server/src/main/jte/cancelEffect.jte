@import dev.doorbuster.ClaimState
@param Visit v
@param dev.doorbuster.Campaign c
@param ClaimState state
@param boolean codes
@template.hidden(v = v, name = "refund")
@if(state != ClaimState.CANCELLED)
  <p class="${state == ClaimState.CONFIRMED ? "notice warn" : "muted"}">${v.t(c, "cancel." + Formats.word(state))}</p>
@endif
@if(codes && state == ClaimState.CONFIRMED)<p class="notice warn">${v.t("codes.writtenOff")}</p>@endif
@template.reasonField(v = v, required = true)
