@import dev.doorbuster.Campaign
@import dev.doorbuster.Claim
@import dev.doorbuster.ClaimState
@import java.util.List
@param Visit v
@param Campaign c
@param List<Claim> claims
<table class="cards claims">
  <thead><tr>
    <th>${v.t("claim.user")}</th><th class="wide">${v.t("claim.item")}</th><th class="n">${v.t("claim.quantity")}</th><th class="wide">${v.t("claim.state")}</th><th>${v.t("claim.time")}</th><th>${v.t("claim.reference")}</th><td></td>
  </tr></thead>
  <tbody>
    !{String basket = null;}
    @for(Claim claim : claims)
      !{boolean sameOrder = claim.basket() != null && claim.basket().equals(basket);}
      !{basket = claim.basket();}
      <tr class="${sameOrder ? "line" : null}">
        <th scope="row">
          @if(!sameOrder)
            <a class="exact" href="${Links.user(c.id(), claim.user())}">${claim.user()}</a>
            <small>@if(basket == null)${v.t("claim.id", claim.id())}@else<a class="basket" href="${Links.basket(c.id(), basket)}">${v.t("basket.id", basket)}</a>@endif</small>
          @endif
        </th>
        <td data-label="${v.t("claim.item")}">${Formats.name(c, claim.item())}@if(basket != null)<small>${v.t("claim.id", claim.id())}</small>@endif</td>
        <td class="n" data-label="${v.t("claim.quantity")}">${Formats.number(claim.quantity())}@if(claim.refunded() > 0)<small>${v.t(c, "refund.count", claim.refunded())}</small>@endif</td>
        <td class="time" data-label="${v.t("claim.state")}">
          @template.state(v = v, state = claim.state())
          @if(claim.state() == ClaimState.HELD)<small>${v.t("claim.until", Formats.time(claim.expiresAt(), c.settings().timeZone()))}</small>@endif
        </td>
        @if(sameOrder)
          <td colspan="2"></td>
        @else
          <td class="time" data-label="${v.t("claim.time")}">${Formats.time(claim.createdAt(), c.settings().timeZone())}</td>
          <td data-label="${v.t("claim.reference")}">${claim.reference() == null ? Formats.NOTHING : claim.reference()}</td>
        @endif
        <td class="links">
          @if(v.support() && !claim.codes().isEmpty())<a class="codes" href="${Links.claim(claim)}/codes">${v.t("codes")}</a>@endif
          @if(v.support() && claim.state() != ClaimState.CANCELLED)
            @if(claim.state() == ClaimState.CONFIRMED)<a class="refund" href="${Links.claim(claim)}/refund">${v.t(c, "action.refund")}</a>@endif
            @if(claim.state() == ClaimState.HELD && !sameOrder)<a class="extend" href="${Links.claim(claim)}/extend">${v.t("action.extend")}</a>@endif
            <a class="cancel" href="${Links.cancel(claim)}">${v.t("action.cancelClaim")}</a>
          @endif
        </td>
      </tr>
    @endfor
  </tbody>
</table>
