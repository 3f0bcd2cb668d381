package dev.doorbuster.server.console;

import dev.doorbuster.Campaign;
import dev.doorbuster.Doorbuster;
import java.time.Instant;
import java.util.List;

/** What lies ahead: an event's sessions and releases, and how long a wheel's prizes will last. */
final class PlanPages {
  private final Doorbuster doorbuster;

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
    Long perDay = visit.query().whole("perDay", 1, Form.STOCK_MAX);
    if (perDay != null) {
      List<Forecast> prizes =
          Forecast.of(campaign, perDay, visit.query().optional("tier"), Instant.now());
      view.with("prizes", ListPage.of(prizes, visit.pageNumber()))
          .with("firstDay", Math.round(prizes.stream().mapToDouble(Forecast::firstDay).sum()));
    }
    return view.render();
  }
}
