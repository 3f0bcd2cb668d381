@import dev.doorbuster.Status
@param Visit v
<div id="banner" role="status" data-live>
  @if(!v.status.ledgerUp())
    <p class="notice bad"><strong>${v.t("banner.ledger")}</strong> ${v.t("banner.ledger.more")}</p>
  @elseif(v.status.redis() == Status.Redis.DOWN)
    <p class="notice warn"><strong>${v.t("banner.redis")}</strong> ${v.t("banner.redis.more")}</p>
  @endif
</div>
