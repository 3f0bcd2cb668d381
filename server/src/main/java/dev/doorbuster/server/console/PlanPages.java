package dev.doorbuster.server.console;

import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.Campaign;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.Forecast;
import dev.doorbuster.Settings;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Semaphore;

/** What lies ahead: an event's sessions and releases, and how long a wheel's prizes will last. */
final class PlanPages {
  private static final long DRAWS_PER_USER_MAX = 1_000;

  private final Doorbuster doorbuster;
  private final Semaphore forecasts = new Semaphore(1);

  PlanPages(Doorbuster doorbuster) {
    this.doorbuster = doorbuster;
  }

  void addTo(PageRouter pages) {
    pages.read("/console/campaigns/:id/timeline", this::timeline);
    pages.read("/console/campaigns/:id/forecast", this::forecast);
  }

  private Reply timeline(Visit visit) {
    Campaign campaign = doorbuster.campaign(visit.param("id")).get();
    Timeline timeline = Timeline.of(campaign, Instant.now());
    return visit
        .view("timeline")
        .with("c", campaign)
        .with("timeline", timeline)
        .with("sessions", ListPage.of(timeline.sessions(), visit.pageNumber()))
        .render();
  }

  private Reply forecast(Visit visit) {
    Campaign campaign = doorbuster.lottery(visit.param("id")).get();
    Template view = visit.view("forecast").with("c", campaign);
    Form query = visit.query();
    if (query.optional("perUser") == null) {
      query.set("perUser", usualDraws(campaign.settings()));
    }
    Long perDay = query.whole("perDay", 1, Form.STOCK_MAX);
    Long perUser = query.whole("perUser", 1, DRAWS_PER_USER_MAX);
    if (perDay == null || perUser == null) {
      return view.render();
    }
    // Each keeps a core busy for a second or more.
    if (!forecasts.tryAcquire()) {
      return visit.error(503, "forecast.busy");
    }
    try {
      List<Forecast> prizes =
          doorbuster.campaign(campaign.id()).forecast(perDay, perUser, query.optional("tier"));
      return view.with("prizes", ListPage.of(prizes, visit.pageNumber()))
          .with("firstDay", Spread.firstDay(prizes))
          .render();
    } finally {
      forecasts.release();
    }
  }

  /** Users take all their chances; where those have no end, enough to reach the guarantee. */
  private static long usualDraws(Settings draw) {
    long guaranteed = draw.guarantee() == null ? 1 : draw.guarantee().after() + 1;
    long daily = requireNonNullElse(draw.chancesPerDay(), 1L);
    long draws = requireNonNullElse(draw.chancesTotal(), Math.max(guaranteed, daily));
    return Math.max(1, Math.min(DRAWS_PER_USER_MAX, draws));
  }
}
