@import dev.doorbuster.*
@param Visit v
@param Campaign c
@param Event pause
!{boolean lost = c.lostCommits();}
!{String since = Formats.time(pause.at(), c.settings().timeZone());}
!{String who = pause.note().actor() != null ? pause.note().actor() : pause.note().key() != null ? pause.note().key() : v.label("role", pause.note().role());}
<p id="paused" class="notice ${lost ? "bad" : "warn"}">
  @if(lost)<strong>${v.t("pause.lost")}</strong> ${v.t(LossPages.resumable(c) ? "pause.lost.more" : "lost.wheel")} @if(v.admin() && v.caller().seesLedger())<a href="${LossPages.LOST}">${v.t("lost.title")}</a>@endif<br>@endif
  ${pause.note().reason() == null ? v.t("pause.since.noReason", since, who) : v.t("pause.since", since, who, pause.note().reason())}
</p>
