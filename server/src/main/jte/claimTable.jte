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
    @for(Claim claim : claims)
      <tr>
        <th scope="row"><a href="${Links.user(c.id(), claim.user())}">${claim.user()}</a><small>${v.t("claim.id", claim.id())}</small></th>
        <td data-label="${v.t("claim.item")}">${Formats.name(c, claim.item())}</td>
        <td class="n" data-label="${v.t("claim.quantity")}">${Formats.number(claim.quantity())}</td>
        <td class="time" data-label="${v.t("claim.state")}">
          @template.state(v = v, state = claim.state())
          @if(claim.state() == ClaimState.HELD)<small>${v.t("claim.until", Formats.time(claim.expiresAt(), c.settings().timeZone()))}</small>@endif
        </td>
        <td class="time" data-label="${v.t("claim.time")}">${Formats.time(claim.createdAt(), c.settings().timeZone())}</td>
        <td data-label="${v.t("claim.reference")}">${claim.reference() == null ? Formats.NOTHING : claim.reference()}</td>
        <td class="links">
          @if(v.support() && claim.state() != ClaimState.CANCELLED)
            <a class="cancel" href="${Links.cancel(claim)}">${v.t("action.cancelClaim")}</a>
          @endif
        </td>
      </tr>
    @endfor
  </tbody>
</table>
