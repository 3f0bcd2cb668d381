@import dev.doorbuster.Campaign
@import dev.doorbuster.CampaignState
@import java.time.Duration
@import java.time.Instant
@param Visit v
@param Campaign c
!{Instant now = Instant.now();}
!{Instant start = c.settings().startsAt();}
!{boolean waiting = start != null && (c.state() == CampaignState.SCHEDULED || start.isAfter(now));}
!{Instant target = waiting ? start : c.settings().endsAt();}
@if(c.state() != CampaignState.ENDED && target != null)
  !{Duration left = Duration.between(now, target);}
  <span class="countdown">${v.t(waiting ? "countdown.start" : "countdown.end")} <time datetime="${target.toString()}" title="${Formats.time(target, c.settings().timeZone())} ${c.settings().timeZone().getId()}" data-millis-left="${left.toMillis()}" data-days="${v.t("countdown.days")}">${Formats.countdown(left, v.t("countdown.days"))}</time></span>
@endif
