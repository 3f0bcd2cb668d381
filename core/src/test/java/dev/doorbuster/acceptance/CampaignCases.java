package dev.doorbuster.acceptance;

import static dev.doorbuster.Code.ALREADY_EXISTS;
import static dev.doorbuster.Code.ENDED;
import static dev.doorbuster.Code.GONE;
import static dev.doorbuster.Code.INVALID;
import static dev.doorbuster.Code.IN_USE;
import static dev.doorbuster.Code.NOT_ENDED;
import static dev.doorbuster.Code.NOT_FOUND;
import static dev.doorbuster.Code.PAUSED;
import static dev.doorbuster.Code.STALE;
import static dev.doorbuster.rig.Answers.assertCounts;
import static dev.doorbuster.rig.Answers.cancelled;
import static dev.doorbuster.rig.Answers.everyPage;
import static dev.doorbuster.rig.Answers.fails;
import static dev.doorbuster.rig.Answers.granted;
import static dev.doorbuster.rig.Answers.refused;
import static dev.doorbuster.rig.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.doorbuster.AdjustmentRequest;
import dev.doorbuster.Availability;
import dev.doorbuster.Campaign;
import dev.doorbuster.CampaignState;
import dev.doorbuster.Claim;
import dev.doorbuster.Code;
import dev.doorbuster.EditRequest;
import dev.doorbuster.Event;
import dev.doorbuster.Item;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Query;
import dev.doorbuster.Saved;
import dev.doorbuster.Settings;
import dev.doorbuster.StockEdits;
import dev.doorbuster.limit.Algorithm;
import dev.doorbuster.limit.Rule;
import dev.doorbuster.rig.Answers;
import dev.doorbuster.rig.Await;
import dev.doorbuster.rig.Crowd;
import dev.doorbuster.rig.Repeating;
import dev.doorbuster.rig.Rig;
import dev.doorbuster.rig.Soon;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** A campaign's life: creating, editing, pausing, ending and deleting it. */
abstract class CampaignCases extends Cases {
  private static final List<ItemSpec> PHONES = List.of(ItemSpec.of("phone", 10));

  CampaignCases(Rig rig) {
    super(rig);
  }

  @Test
  void everySettingReadsBackOnAnotherNode() {
    Settings.Builder settings =
        Settings.sale()
            .name("618 手机 😀 <b>\"'\\")
            .timeZone(ZoneId.of("Asia/Shanghai"))
            .startsAt(Instant.parse("2040-06-18T12:00:00.123Z"))
            .endsAt(Instant.parse("9999-12-31T00:00:00Z"))
            .userLimit(1_000_000_000_000L)
            .hold(Duration.ofDays(366))
            .rateLimit(
                Rule.of(Algorithm.TOKEN_BUCKET, 5, Duration.ofMillis(1_500))
                    .withBurst(9)
                    .named("burst"))
            .stockEdits(StockEdits.PAUSED_ONLY);
    ItemSpec black = ItemSpec.of("black", 100).withName("😀".repeat(200)).withUserLimit(1);
    open(settings, black);
    Campaign campaign = b.get();
    assertThat(campaign.settings()).isEqualTo(settings.build());
    assertThat(campaign.items()).extracting(Item::spec).containsExactly(black);
    assertThat(campaign)
        .extracting(
            Campaign::id, Campaign::revision, Campaign::state, Campaign::commitment, Campaign::seed)
        .containsExactly(id, 1L, CampaignState.SCHEDULED, null, null);
    Availability storefront = b.availability();
    assertThat(storefront.startsAt()).isEqualTo(campaign.settings().startsAt());
    assertThat(storefront.endsAt()).isEqualTo(campaign.settings().endsAt());
    assertThat(storefront.now()).isCloseTo(Instant.now(), within(10, ChronoUnit.SECONDS));
  }

  @Test
  void theOriginalRequestIsARepeatEvenAfterChanges() {
    open(10);
    granted(buy("ann"));
    Settings renamed =
        a.edit(settings -> settings.toBuilder().name("new").build(), NONE).settings();
    a.adjust(AdjustmentRequest.delta("phone", 5, "k"));
    Saved<Campaign> again = nodeB.create(id, Settings.sale().build(), PHONES);
    assertThat(again.repeated()).isTrue();
    assertThat(again.value().settings()).isEqualTo(renamed);
    assertCounts(again.value().items().get(0), 14, 0, 1);
    fails(ALREADY_EXISTS, () -> nodeB.create(id, renamed, PHONES));
    fails(
        ALREADY_EXISTS,
        () -> nodeB.create(id, Settings.sale().build(), List.of(ItemSpec.of("phone", 15))));
  }

  @Test
  void ofSeveralCreatesAtOnceOneIsFirst() {
    Crowd crowd =
        Crowd.ofThreads(
            8, i -> rig.node(i % 2).create(id, Settings.sale().build(), PHONES).repeated());
    assertThat(crowd.outcomes()).isEqualTo(Map.of("false", 1, "true", 7));
    assertThat(types(a)).containsOnlyOnce("campaign.created");
  }

  @Test
  void aCreateThatIsRefusedLeavesNothing() {
    Settings sale = Settings.sale().build();
    fails(INVALID, () -> nodeA.create("bad id", sale, PHONES));
    fails(INVALID, () -> nodeA.create(id, sale, List.of(ItemSpec.of("x", 1), ItemSpec.of("x", 1))));
    fails(
        INVALID,
        () -> nodeA.create(id, sale, List.of(ItemSpec.of("x", 1).withProbability(BigDecimal.ONE))));
    fails(NOT_FOUND, b::get);
    open(10);
  }

  @Test
  void savingAFormOpenedBeforeFourSalesLeavesTheCountsAlone() {
    open(10);
    Campaign form = a.get();
    assertThat(Crowd.buyers("u", 4, "phone", b).claims()).hasSize(4);
    Campaign saved =
        a.edit(form.revision(), old -> form.settings().toBuilder().name("new").build(), NONE);
    assertThat(saved.settings().name()).isEqualTo("new");
    assertPhones(6, 0, 4);
    fails(STALE, () -> b.edit(form.revision(), old -> old.toBuilder().name("newer").build(), NONE));
    assertThat(b.get().settings().name()).isEqualTo("new");
  }

  @Test
  void onlyEditsRaiseTheRevision() {
    open(10);
    granted(buy("ann"));
    a.adjust(AdjustmentRequest.delta("phone", 1, "k"));
    a.pause(NONE);
    assertThat(a.resume(NONE).revision()).isEqualTo(1);
    assertThat(a.edit(settings -> settings.toBuilder().name("new").build(), NONE).revision())
        .isEqualTo(2);
    a.addItems(List.of(ItemSpec.of("case", 1)), NONE);
    assertThat(b.get().revision()).isEqualTo(3);
    a.editItem("case", spec -> spec.withName("Case"), NONE);
    assertThat(b.get().revision()).isEqualTo(4);
  }

  @Test
  void editsMadeTogetherAreAllKept() {
    open(Settings.sale().userLimit(1), 10);
    Crowd crowd =
        Crowd.ofThreads(
            4,
            i ->
                either(i)
                    .edit(old -> old.toBuilder().userLimit(old.userLimit() + 1).build(), NONE)
                    .revision());
    assertThat(crowd.answers()).containsExactlyInAnyOrder(2L, 3L, 4L, 5L);
    assertThat(a.get().settings().userLimit()).isEqualTo(5);
  }

  @Test
  void anEditThatIsRefusedOrThrowsChangesNothing() {
    open(10);
    fails(INVALID, () -> a.edit(old -> Settings.draw().build(), NONE));
    fails(INVALID, () -> a.edit(old -> old.toBuilder().userLimit(0).build(), NONE));
    assertThatThrownBy(() -> a.edit(old -> old.toBuilder().name(old.name().trim()).build(), NONE))
        .isInstanceOf(NullPointerException.class);
    assertThat(b.get().revision()).isEqualTo(1);
    granted(buy("ann"));
  }

  @Test
  void pausingAndResumingTwiceChangeNothingMore() {
    open(10);
    granted(b.claim(phone("first")));
    assertThat(a.pause(NONE).state()).isEqualTo(CampaignState.PAUSED);
    assertThat(a.pause(NONE).state()).isEqualTo(CampaignState.PAUSED);
    refused(PAUSED, b.claim(phone("ann")));
    assertThat(a.availability().state()).isEqualTo(CampaignState.PAUSED);
    assertThat(a.resume(NONE).state()).isEqualTo(CampaignState.OPEN);
    a.resume(NONE);
    granted(buy("ann"));
    eventually(() -> granted(b.claim(phone("bob"))));
    assertThat(types(a)).containsOnlyOnce("campaign.paused", "campaign.resumed");
  }

  @Test
  void noGrantIsSequencedAfterAPause() {
    open(1_000_000);
    AtomicInteger turn = new AtomicInteger(1);
    AtomicInteger wave = new AtomicInteger();
    Repeating.during(
        () -> {
          while (turn.get() < 12) Crowd.buyers("w" + wave.incrementAndGet(), 50, "phone", a, b);
        },
        5,
        () -> {
          int now = turn.getAndIncrement();
          Campaign unused =
              now % 2 == 0 ? either(now / 2).pause(NONE) : either(now / 2).resume(NONE);
        });
    String history = String.join(" ", types(a));
    assertThat(history)
        .contains("claim.confirmed", "campaign.paused")
        .doesNotContain("campaign.paused claim.");
  }

  @Test
  void theEndIsFinal() {
    open(10);
    a.pause(NONE);
    long version = a.end(NONE).version();
    assertThat(b.end(NONE).state()).isEqualTo(CampaignState.ENDED);
    fails(ENDED, () -> b.resume(NONE));
    fails(ENDED, () -> b.pause(NONE));
    fails(ENDED, () -> b.edit(old -> old.toBuilder().name("again").build(), NONE));
    fails(ENDED, () -> b.adjust(AdjustmentRequest.delta("phone", 1, "k")));
    fails(ENDED, () -> b.addItems(List.of(ItemSpec.of("case", 1)), NONE));
    fails(ENDED, () -> b.editItem("phone", spec -> spec.withName("Phone"), NONE));
    assertThat(b.get().version()).isEqualTo(version);
  }

  @Test
  void anEndReachedByTheClockCannotBeEditedAway() {
    open(10);
    Await.pass(Soon.end(a, 100));
    assertThat(b.get().state()).isEqualTo(CampaignState.ENDED);
    fails(ENDED, () -> b.edit(old -> old.toBuilder().endsAt(null).build(), NONE));
    refused(ENDED, buy("ann"));
  }

  @Test
  void onlyAnEndedCampaignWithNoOpenHoldsIsDeletedAndItsIdStaysTaken() {
    open(Settings.sale(), 5_000);
    assertThat(Crowd.buyers("u", 2_500, "phone", a, b).claims()).hasSize(2_500);
    a.adjust(AdjustmentRequest.delta("phone", 1, "k"));
    holdFor(LONG_HOLD);
    Claim held = granted(buy("ann"));
    fails(NOT_ENDED, a::delete);
    a.end(NONE);
    fails(IN_USE, a::delete);
    cancelled(a.cancel(held.id()));
    a.delete();
    skipAudit();

    fails(GONE, b::get);
    fails(GONE, a::availability);
    fails(GONE, b::delete);
    fails(GONE, b::audit);
    fails(GONE, () -> buy("ann"));
    fails(GONE, () -> b.confirm(held.id()));
    fails(GONE, () -> b.claims(Query.all()));
    fails(GONE, () -> b.events(0, 10));
    fails(GONE, () -> nodeB.create(id, Settings.sale().build(), PHONES));
    eventually(() -> fails(GONE, () -> b.claim(phone("bob"))));
    assertThat(everyPage(nodeB::campaigns, Query.all()))
        .extracting(Campaign::id)
        .doesNotContain(id);
    eventually(() -> assertThat(rig.rowsOf(id)).isZero());
  }

  @Test
  void aPostponedSaleTakesItsSessionsAlongOnEveryNode() {
    Instant start = Instant.parse("2999-01-01T10:00:00Z");
    Instant later = start.plus(Duration.ofDays(1));
    ItemSpec[] sessions = new ItemSpec[100];
    Arrays.setAll(sessions, i -> ItemSpec.of("s" + i, 1).withEndsAt(start.plusSeconds(60)));
    open(Settings.sale().startsAt(start), sessions);
    b.availability();
    EditRequest postpone = EditRequest.of(old -> old.toBuilder().startsAt(later).build());

    fails(Code.INVALID, () -> a.edit(postpone));
    a.edit(postpone.withShiftItems(true));
    a.edit(postpone.withShiftItems(true));

    assertThat(b.get().items())
        .allMatch(item -> later.plusSeconds(60).equals(item.spec().endsAt()));
    Await.until("the view has them", () -> b.availability().items().equals(a.get().items()));
    List<Event> feed = Answers.feed(b);
    assertThat(feed).hasSize(102);
    assertThat(((Campaign) feed.get(0).data()).items().get(99).spec()).isEqualTo(sessions[99]);
    assertThat(((Campaign) feed.get(101).data()).items()).isEqualTo(b.get().items());
  }
}
