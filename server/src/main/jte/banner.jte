@import dev.doorbuster.Status
@import java.util.List
@param Visit v
<div id="banner" role="status" data-live>
  @if(!v.status.ledgerUp())
    <p class="notice bad"><strong>${v.t("banner.ledger")}</strong> ${v.status.fault() == null ? v.t("banner.ledger.more") : v.language.explain(v.status.fault(), java.time.ZoneOffset.UTC)}</p>
  @else
    @if(v.status.ledger() == Status.Ledger.WAITING)
      <p class="notice bad"><strong>${v.t("banner.waiting")}</strong> ${v.t("banner.waiting.more")} @if(v.caller().seesLedger())<a href="/console/system">${v.t("nav.system")}</a>@endif</p>
    @endif
    @if(!v.status.shardsDown().isEmpty())
      !{List<String> hit = v.status.campaignsDown().stream().filter(v.caller()::sees).toList();}
      <p class="notice bad">
        <strong>${v.t("banner.shards", String.join(", ", v.status.shardsDown().stream().map(String::valueOf).toList()))}</strong>
        ${v.t("banner.shards.more")}
        @if(!hit.isEmpty())
          ${v.t("banner.shards.campaigns", hit.size())}
          <code>${String.join(", ", hit.stream().limit(ListPage.ROWS_MAX).toList())}${hit.size() > ListPage.ROWS_MAX ? ", …" : ""}</code>
        @endif
      </p>
    @endif
  @endif
  @if(v.status.redis() == Status.Redis.DOWN)
    <p class="notice warn"><strong>${v.t("banner.redis")}</strong> ${v.t(v.status.ledgerUp() ? "banner.redis.more" : "banner.redis.too")}</p>
  @endif
</div>
