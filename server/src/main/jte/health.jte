@param Visit v
<a id="health" class="health" href="${v.caller().seesLedger() ? "/console/system" : null}" data-live>
  <span class="dot ${v.status.ledgerUp() ? "up" : "down"}">${v.t("system.ledger")}<span>${v.t(v.status.ledgerUp() ? "health.up" : "health.down")}</span></span>
  <span class="dot ${Formats.word(v.status.redis())}">Redis<span>${v.label("health", v.status.redis())}</span></span>
</a>
