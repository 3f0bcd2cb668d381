@import dev.doorbuster.*
@param Visit v
@param Campaign c
@param Basket basket
@param boolean cancelling = false
!{String base = Links.basket(c.id(), basket.id());}
@template.campaignLayout(v = v, c = c, tab = "claims", content = @`
  <section id="basket" class="card">
    <header>
      <div class="headline"><h2>${v.t("basket.id", basket.id())}</h2>@template.state(v = v, state = basket.state())</div>
      @if(v.support() && !cancelling && basket.state() != ClaimState.CANCELLED)
        <a id="cancel-basket" class="button risky" href="${base}/cancel">${v.t("basket.cancel")}</a>
      @endif
    </header>
    @template.claimTable(v = v, c = c, claims = basket.claims())
  </section>
  @if(cancelling)
    @template.form(v = v, submit = v.t("basket.cancel"), back = base, danger = true, content = @`
      <h2>${v.t("basket.cancel.title")}</h2>
      @template.cancelEffect(v = v, c = c, state = basket.state(), codes = basket.claims().stream().anyMatch(line -> !line.codes().isEmpty()))
    `)
  @endif
`)
