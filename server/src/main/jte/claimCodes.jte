@import dev.doorbuster.*
@param Visit v
@param Campaign c
@param Claim claim
@param boolean shown = false
@template.campaignLayout(v = v, c = c, tab = "claims", content = @`
  @if(shown)
    <section class="card form narrow">
      <h2>${v.t("codes")}</h2>
      @template.claimSummary(v = v, c = c, claim = claim)
      @template.codeList(codes = claim.codes())
      <div class="submit"><a class="button" href="${Links.user(c.id(), claim.user())}">${v.t("action.back")}</a></div>
    </section>
  @else
    @template.form(v = v, submit = v.t("codes.show"), back = Links.user(c.id(), claim.user()), content = @`
      <h2>${v.t("codes")}</h2>
      @template.claimSummary(v = v, c = c, claim = claim)
      <p class="muted">${v.t("codes.show.about")}</p>
    `)
  @endif
`)
