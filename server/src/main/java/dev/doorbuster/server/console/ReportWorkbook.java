package dev.doorbuster.server.console;

import dev.doorbuster.Campaign;
import dev.doorbuster.Report;
import dev.doorbuster.server.sheet.SmallWorkbook;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The report as a workbook, in the reader's language: a summary, the items and the timeline. */
final class ReportWorkbook {
  private static final List<String> STATES = List.of("held", "confirmed", "expired", "cancelled");

  private final Visit visit;
  private final Results results;
  private final Campaign campaign;
  private final Report report;
  private final SmallWorkbook book;

  ReportWorkbook(Visit visit, Results results) {
    this.visit = visit;
    this.results = results;
    this.campaign = results.campaign();
    this.report = results.report();
    this.book = new SmallWorkbook(campaign.settings().timeZone());
  }

  byte[] bytes() {
    summary();
    items();
    timeline();
    return book.bytes();
  }

  private void summary() {
    book.sheet(t("tab.report"), List.of(Formats.name(campaign), campaign.id()));
    book.row(t("report.at"), report.at());
    book.row(t("report.opening"), report.opening());
    book.row(t("report.zone"), campaign.settings().timeZone().getId());
    book.row(t("report.stock"), results.stock());
    book.row(t("report.soldOutSeconds"), seconds(results.allSoldOutIn()));
    book.heading(t("report.funnel"));
    results.funnel().forEach(step -> book.row(t("funnel." + step.name()), step.count()));
    book.heading(t("report.byState"));
    List<String> titles = countTitles();
    List<Long> counts = counts(report.claims(), report.units());
    for (int i = 0; i < titles.size(); i++) {
      book.row(titles.get(i), counts.get(i));
    }
    book.heading(t("report.refusals"));
    results.refusals().forEach(code -> book.row(visit.outcome(code.name()), code.count()));
    if (report.refusalsPartial()) {
      book.row(t("report.partial"));
    }
  }

  private void items() {
    List<String> titles =
        new ArrayList<>(List.of(t("claim.item"), t("field.id"), t("report.stock")));
    titles.addAll(countTitles());
    titles.addAll(List.of(t("report.soldOutAt"), t("report.soldOutSeconds"), t("report.unmet")));
    book.sheet(t("items"), titles);
    for (Results.OfItem item : results.items()) {
      Report.OfItem of = item.counts();
      List<@Nullable Object> cells =
          new ArrayList<>(List.of(Formats.name(item.item()), of.id(), of.stock()));
      cells.addAll(counts(of.claims(), of.units()));
      cells.addAll(Arrays.asList(of.soldOutAt(), seconds(item.soldOutIn()), of.unmet()));
      book.row(cells.toArray());
    }
  }

  private void timeline() {
    List<String> codes = results.refusals().stream().map(Results.Step::name).toList();
    book.sheet(
        t("tab.timeline"),
        Stream.concat(
                Stream.of("claim.time", "report.seconds", "report.availableAfter", "report.granted")
                    .map(this::t),
                codes.stream().map(visit::outcome))
            .toList());
    for (Report.Point point : report.timeline()) {
      book.row(
          Stream.concat(
                  Stream.of(point.at(), point.seconds(), point.available(), point.grants()),
                  codes.stream().map(code -> point.refusals().getOrDefault(code, 0L)))
              .toArray());
    }
  }

  private List<String> countTitles() {
    List<String> titles = new ArrayList<>();
    STATES.forEach(state -> titles.add(visit.t("report.claimsOf", t("state." + state))));
    STATES.forEach(state -> titles.add(visit.t("report.unitsOf", t("state." + state))));
    titles.add(visit.t("report.unitsOf", t("report.refunded")));
    return titles;
  }

  private static List<Long> counts(Report.Claims claims, Report.Units units) {
    return List.of(
        claims.held(),
        claims.confirmed(),
        claims.expired(),
        claims.cancelled(),
        units.held(),
        units.confirmed(),
        units.expired(),
        units.cancelled(),
        units.refunded());
  }

  private static @Nullable Double seconds(@Nullable Duration length) {
    return length == null ? null : length.toMillis() / 1000.0;
  }

  private String t(String key) {
    return visit.t(campaign, key);
  }
}
