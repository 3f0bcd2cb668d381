@import dev.doorbuster.*
@param Visit v
@param Campaign c
@param Claim claim
@template.campaignLayout(v = v, c = c, tab = "claims", content = @`
  @template.form(v = v, submit = v.t(c, "action.refund"), back = Links.user(c.id(), claim.user()), danger = true, content = @`
    <h2>${v.t(c, "refund.title")}</h2>
    @template.claimSummary(v = v, c = c, claim = claim)
    <p class="muted">${v.t(c, "refund.about")}</p>
    @template.hidden(v = v, name = "key")
    @template.hidden(v = v, name = "refunded")
    <div class="grid">
      @template.field(v = v, name = "quantity", mode = "numeric", label = v.t("field.quantity"), hint = v.t("refund.most", claim.quantity() - claim.refunded()), required = true, autofocus = true)
      @if(claim.codes().isEmpty())@template.choiceField(v = v, name = "restock", key = "restock", other = "false")@else<p class="notice warn">${v.t("codes.writtenOff")}</p>@endif
    </div>
    @template.reasonField(v = v, required = true)
  `)
`)
