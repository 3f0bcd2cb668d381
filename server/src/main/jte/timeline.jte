@import dev.doorbuster.*
@import java.time.Instant
@import java.time.ZoneId
@param Visit v
@param Campaign c
@param Timeline timeline
@param ListPage<Timeline.Session> sessions
!{ZoneId zone = c.settings().timeZone();}
!{Instant now = Instant.now();}
@template.campaignLayout(v = v, c = c, tab = "timeline", content = @`
  <section id="timeline" class="card">
    <header><h2>${v.t("timeline.title")}</h2><span class="muted">${Formats.time(timeline.from(), zone)} – ${Formats.time(timeline.to(), zone)}</span></header>
    <table class="cards">
      <thead><tr><th>${v.t("timeline.when")}</th><th class="meter axis">${v.t("tab.timeline")}</th><th>${v.t("items")}</th><th class="n">${v.t("stock.available")}</th></tr></thead>
      <tbody>
        @for(var tier : c.settings().earlyAccess().entrySet().stream().sorted(java.util.Map.Entry.comparingByValue()).toList())
          !{Instant start = tier.getValue();}
          <tr class="early">
            <th scope="row">
              ${Formats.time(start, zone)} @template.state(v = v, state = c.state() == CampaignState.SCHEDULED ? Timeline.state(start, null, now) : c.state())
              <small>${v.t("named.earlyAccess", tier.getKey())}</small>
            </th>
            <td class="meter">
              <svg class="track" viewBox="0 0 100 10" preserveAspectRatio="none" aria-hidden="true">
                <path class="span" d="M${timeline.x(start)} 2H${timeline.x(c.settings().startsAt())}V8H${timeline.x(start)}z"></path>
                @if(now.isAfter(timeline.from()) && now.isBefore(timeline.to()))<path class="now" d="M${timeline.x(now)} 0v10"></path>@endif
              </svg>
            </td>
            <td colspan="2">${v.t("timeline.early")}</td>
          </tr>
        @endfor
        @for(Timeline.Session session : sessions.rows())
          !{Timeline.Times times = session.times();}
          !{StockCounts stock = StockCounts.of(session.items());}
          !{CampaignState state = c.state() == CampaignState.ENDED || (c.state() == CampaignState.PAUSED && session.state(now) == CampaignState.OPEN) ? c.state() : session.state(now);}
          <tr>
            <th scope="row">
              ${Formats.time(times.start(), zone)} @template.state(v = v, state = state)
              <small>${times.end() == null ? v.t("timeline.endless") : v.t("timeline.until", Formats.time(times.end(), zone))}</small>
            </th>
            <td class="meter">
              <svg class="track" viewBox="0 0 100 10" preserveAspectRatio="none" aria-hidden="true">
                <path class="span" d="M${timeline.x(times.start())} 2H${timeline.x(times.end())}V8H${timeline.x(times.start())}z"></path>
                @for(Instant release : session.releases())<path class="mark" d="M${timeline.x(release)} 2v6"></path>@endfor
                @if(now.isAfter(timeline.from()) && now.isBefore(timeline.to()))<path class="now" d="M${timeline.x(now)} 0v10"></path>@endif
              </svg>
              @if(times.pace() != null)
                <small>
                  ${v.t(times.pace().secret() ? "timeline.secret" : "timeline.pace", session.unitsPerRelease(), v.length(times.pace().every()), Formats.time(times.pace().from(), zone))}
                  @if(session.nextReleaseAt() != null)${v.t("timeline.next", Formats.time(session.nextReleaseAt(), zone))}@endif
                </small>
              @endif
            </td>
            <td data-label="${v.t("items")}">
              ${String.join(", ", session.items().stream().limit(3).map(Formats::name).toList())}
              @if(session.items().size() > 3)<small>${v.t("timeline.more", session.items().size() - 3)}</small>@endif
            </td>
            <td class="n" data-label="${v.t("stock.available")}">${Formats.number(stock.available())}<small>${v.t("stock.of", stock.total())}</small></td>
          </tr>
        @endfor
      </tbody>
    </table>
    @template.listPager(v = v, base = v.path, list = sessions)
  </section>
`)
