package dev.doorbuster.acceptance;

import static dev.doorbuster.Code.INVALID;
import static dev.doorbuster.Code.SOLD_OUT;
import static dev.doorbuster.Code.USER_LIMIT;
import static dev.doorbuster.rig.Answers.cancelled;
import static dev.doorbuster.rig.Answers.everyPage;
import static dev.doorbuster.rig.Answers.fails;
import static dev.doorbuster.rig.Answers.granted;
import static dev.doorbuster.rig.Answers.refused;
import static dev.doorbuster.rig.Await.eventually;
import static java.time.temporal.ChronoUnit.DAYS;
import static java.time.temporal.ChronoUnit.SECONDS;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.doorbuster.AdjustmentRequest;
import dev.doorbuster.BasketAccepted;
import dev.doorbuster.BasketRequest;
import dev.doorbuster.CancelRequest;
import dev.doorbuster.Claim;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.ClaimState;
import dev.doorbuster.ConfirmRequest;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Query;
import dev.doorbuster.Refund;
import dev.doorbuster.Release;
import dev.doorbuster.Report;
import dev.doorbuster.Settings;
import dev.doorbuster.rig.Crowd;
import dev.doorbuster.rig.Rig;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

abstract class ReportCases extends Cases {
  ReportCases(Rig rig) {
    super(rig);
  }

  private Claim take(String user, int quantity) {
    return granted(a.claim(phone(user).withQuantity(quantity)));
  }

  /** Sells 20 phones out, and leaves claims in every state. Returns the one that took the last. */
  private Claim sellOut() {
    open(Settings.sale().hold(SHORT_HOLD).userLimit(20), 20);
    Claim expired = take("expired", 2);
    Claim late = take("late", 1);
    Claim expiredAndCancelled = take("gone", 3);
    eventually(() -> assertPhones(20, 0, 0));
    holdFor(LONG_HOLD);
    cancelled(a.cancel(expiredAndCancelled.id()));
    granted(a.confirm(ConfirmRequest.of(late.id()).withIfAvailable(true)));
    cancelled(a.cancel(take("cancelled", 4).id()));
    Claim partly = granted(a.confirm(take("partly", 5).id()));
    a.refund(partly.id(), new Refund(2, false), "r", NONE);
    Claim refunded = granted(a.confirm(take("refunded", 6).id()));
    Claim last = take("last", 8);
    cancelled(a.cancel(CancelRequest.of(refunded.id()).withRefund(true)));
    assertThat(b.findClaim(expired.id()).orElseThrow().state()).isEqualTo(ClaimState.EXPIRED);
    return last;
  }

  @Test
  void claimsAndUnitsAreCountedByTheirPresentState() {
    Claim last = sellOut();
    Report report = b.report(Query.all());
    assertThat(report.claims()).isEqualTo(new Report.Claims(1, 2, 1, 3));
    assertThat(report.units()).isEqualTo(new Report.Units(8, 4, 2, 7, 8));
    assertThat(report.items())
        .containsExactly(
            new Report.OfItem("phone", 18, report.claims(), report.units(), last.createdAt(), 0));
    assertThat(report.refusalsPartial()).isFalse();

    take("again", 6);
    assertThat(b.report(Query.all()).items().get(0).soldOutAt()).isEqualTo(last.createdAt());
  }

  @Test
  void whatAnEarlierFormatDidNotKeepIsWorkedOutFromTheEvents() {
    sellOut();
    a.adjust(AdjustmentRequest.delta("phone", 5, "k"));
    Instant adjusted = b.report(Query.all()).at();
    eventually(() -> assertThat(b.report(Query.all()).at()).isAfter(adjusted.plusSeconds(1)));
    take("later", 1);
    a.end(NONE);
    Report kept = b.report(Query.all());

    rig.database().execute("DELETE FROM doorbuster_pulse WHERE " + rig.rows(id));
    rig.database().execute("UPDATE doorbuster_item SET sold_out_at = NULL WHERE " + rig.rows(id));
    Report rebuilt = b.report(Query.all());
    assertThat(rebuilt.refusalsPartial()).isTrue();
    assertThat(rebuilt)
        .usingRecursiveComparison()
        .ignoringFields("at", "refusalsPartial")
        .isEqualTo(kept);
  }

  @Test
  void itemsArePagedAndTheTotalsAreOfAll() {
    open(Settings.sale(), ItemSpec.of("phone", 1), ItemSpec.of("x", 1), ItemSpec.of("case", 2));
    a.removeItem("x", NONE);
    granted(a.claim(ClaimRequest.of("ann", "case", "k")));
    Report first = b.report(Query.all().withLimit(1));
    Report second = b.report(Query.all().withLimit(1).withAfter(first.next()));
    assertThat(first.items()).extracting(Report.OfItem::id).containsExactly("phone");
    assertThat(first.claims().confirmed()).isEqualTo(1);
    assertThat(second.items())
        .extracting(Report.OfItem::id, Report.OfItem::soldOutAt)
        .containsExactly(tuple("case", null));
    assertThat(second.next()).isNull();
    fails(INVALID, () -> b.report(Query.all().withUser("ann")));
  }

  @Test
  @Tag("slow")
  void refusalsOfAllNodesAreSavedWithNoLockAndNoEvent() throws SQLException {
    open(Settings.sale().userLimit(2), ItemSpec.of("phone", 2), ItemSpec.of("case", 0));
    take("ann", 2);
    refused(USER_LIMIT, a.claim(phone("ann", "more")));
    for (int i = 0; i < 10; i++) {
      refused(SOLD_OUT, either(i).claim(phone("u" + i)));
    }
    refused(SOLD_OUT, b.claimBasket(basket("bo", "k")));
    long version = b.get().version();
    // SQLite has one lock for everything.
    try (Connection unused =
        nodeA.status().dialect().equals("sqlite") ? rig.lock() : rig.lock(id)) {
      eventually(
          () ->
              assertThat(a.report(Query.all()).refusals())
                  .isEqualTo(Map.of("sold_out", 11L, "user_limit", 1L)));
    }
    Report report = b.report(Query.all());
    assertThat(report.items()).extracting(Report.OfItem::unmet).containsExactly(11L, 1L);
    assertThat(
            report.timeline().stream()
                .mapToLong(p -> p.refusals().getOrDefault("sold_out", 0L))
                .sum())
        .isEqualTo(11);
    assertThat(b.get().version()).isEqualTo(version);
  }

  @Test
  void aNodeThatStopsSavesItsLastRefusals() {
    open(0);
    try (var brief = rig.builder().build()) {
      refused(SOLD_OUT, brief.sale(id).claim(phone("ann")));
    }
    eventually(
        () -> assertThat(b.report(Query.all()).refusals()).isEqualTo(Map.of("sold_out", 1L)));
  }

  private static BasketRequest basket(String user, String key) {
    return BasketRequest.of(
        user, List.of(new BasketRequest.Line("phone", 1), new BasketRequest.Line("case", 1)), key);
  }

  @Test
  void grantsAreCountedByTheSecondOverAllNodes() {
    open(Settings.sale().hold(LONG_HOLD), 100);
    List<Claim> claims = Crowd.buyers("u", 40, "phone", a, b).claims();
    cancelled(a.cancel(claims.get(1).id()));
    Report report = b.report(Query.all());
    assertThat(
            report.timeline().stream()
                .filter(point -> point.grants() > 0)
                .collect(toMap(Report.Point::at, Report.Point::grants)))
        .isEqualTo(
            claims.stream()
                .collect(groupingBy(c -> c.createdAt().truncatedTo(SECONDS), counting())));
    assertThat(report.timeline().get(report.timeline().size() - 1).available()).isEqualTo(61);
    assertThat(b.timeline(report.at().plus(1, DAYS), report.at().plus(2, DAYS))).isEmpty();
    fails(INVALID, () -> b.timeline(report.at(), report.at().minusSeconds(1)));
  }

  @Test
  void aLongCampaignsTimelineIsBoundedWithNoGapAndShowsEachRelease() {
    Instant start = Instant.now().truncatedTo(DAYS).minus(700, DAYS);
    Release daily = Release.of(start, Duration.ofDays(1), 10);
    open(Settings.sale(), ItemSpec.of("phone", 100_000).withRelease(daily));
    String rows = " WHERE " + rig.rows(id);
    rig.database()
        .execute("UPDATE doorbuster_pulse SET epoch_second = " + start.getEpochSecond() + rows);
    rig.database()
        .execute(
            "UPDATE doorbuster_campaign SET changed_at = "
                + start.toEpochMilli()
                + ", created_at = "
                + start.toEpochMilli()
                + rows);
    try (var late = rig.builder().build()) {
      var sale = late.sale(id);
      assertThat(sale.timeline(start, start.plus(400, DAYS)))
          .hasSize(400)
          .extracting(Report.Point::available)
          .startsWith(10L, 20L, 30L);
      granted(sale.claim(phone("ann")));
      List<Report.Point> points = sale.report(Query.all()).timeline();
      assertThat(points).hasSizeBetween(40, 1000);
      assertThat(points.get(0).at()).isBeforeOrEqualTo(start);
      for (int i = 1; i < points.size(); i++) {
        Report.Point before = points.get(i - 1);
        assertThat(points.get(i).at()).isEqualTo(before.at().plusSeconds(before.seconds()));
      }
      assertThat(points)
          .filteredOn(point -> point.grants() > 0)
          .extracting(Report.Point::seconds)
          .containsExactly(1L);
    }
  }

  @Test
  void anOrderIsFoundByItsKeyItsReferenceOrItsId() {
    open(Settings.sale().userLimit(9), ItemSpec.of("phone", 9), ItemSpec.of("case", 9));
    Claim ann = granted(a.claim(phone("ann", "order-1").withReference("R 1%")));
    Claim bo = granted(a.claim(phone("bo", "order-1")));
    var basket =
        ((BasketAccepted) a.claimBasket(basket("cy", "order-2").withReference("order-1"))).basket();
    Claim[] lines = basket.claims().toArray(Claim[]::new);
    Query all = Query.all().withLimit(1);

    assertThat(everyPage(b::claims, all.withKey("order-1"))).containsExactly(ann, bo);
    assertThat(everyPage(b::claims, all.withKey("order-2"))).containsExactly(lines);
    assertThat(everyPage(b::claims, all.withReference("R 1%"))).containsExactly(ann);
    assertThat(everyPage(b::claims, all.withReference("r 1%"))).isEmpty();
    assertThat(everyPage(b::claims, all.withReference("R 1%").withUser("bo"))).isEmpty();
    assertThat(everyPage(b::claims, all.withOrder("order-1")))
        .containsExactly(ann, bo, lines[0], lines[1]);
    assertThat(everyPage(b::claims, all.withOrder(bo.id()))).containsExactly(bo);
    assertThat(everyPage(b::claims, all.withOrder(basket.id()))).containsExactly(lines);
    assertThat(everyPage(b::claims, all.withOrder(bo.id() + "0"))).isEmpty();
  }
}
