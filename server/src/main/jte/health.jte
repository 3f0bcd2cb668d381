@param Visit v
!{String ledger = SystemPages.health(v.status);}
<a id="health" class="health" href="${v.caller().seesLedger() ? "/console/system" : null}" data-live>
  <span class="dot ${ledger}">${v.t("system.ledger")}<span>${v.t("health." + ledger)}</span></span>
  <span class="dot ${Formats.word(v.status.redis())}">Redis<span>${v.label("health", v.status.redis())}</span></span>
</a>
