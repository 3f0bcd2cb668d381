package dev.doorbuster.internal.delivery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.zaxxer.hikari.HikariDataSource;
import dev.doorbuster.AdjustmentRequest;
import dev.doorbuster.Backlog;
import dev.doorbuster.BasketAccepted;
import dev.doorbuster.BasketRequest;
import dev.doorbuster.BasketResult;
import dev.doorbuster.CampaignHandle;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.Code;
import dev.doorbuster.ConfirmRequest;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.DrawRequest;
import dev.doorbuster.Event;
import dev.doorbuster.EventFilter;
import dev.doorbuster.EventHandler;
import dev.doorbuster.Granted;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Lottery;
import dev.doorbuster.Note;
import dev.doorbuster.Query;
import dev.doorbuster.Receivers;
import dev.doorbuster.Room;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.Subscription;
import dev.doorbuster.internal.async.Threads;
import dev.doorbuster.internal.async.Ticker;
import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.TestDatabase;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SubscriptionTest {
  private static final Duration LONG = Duration.ofSeconds(20);
  private static final Duration SHORT_LEASE = Duration.ofSeconds(3);

  private final Deque<AutoCloseable> closing = new ArrayDeque<>();
  private final MeterRegistry registry = new SimpleMeterRegistry();
  private final Inbox inbox = new Inbox();
  private Duration toAcknowledge = Duration.ofHours(1);
  private TestDatabase database;
  private Doorbuster node;

  /** Keeps the batches that it is given. */
  private static final class Inbox implements EventHandler {
    final List<List<Event>> batches = new CopyOnWriteArrayList<>();

    @Override
    public void handle(List<Event> events) {
      batches.add(events);
    }

    List<Long> seqs(CampaignHandle campaign) {
      return batches.stream()
          .flatMap(List::stream)
          .filter(event -> event.campaign().equals(campaign.id()))
          .map(Event::seq)
          .toList();
    }
  }

  @AfterEach
  void stop() throws Exception {
    while (!closing.isEmpty()) {
      closing.pop().close();
    }
  }

  @Test
  void eventsFromBeforeAndAfterSubscribingComeOnceInOrderAndInBatches() {
    start(Database.SQLITE);
    Sale early = sale("early", 350);
    node.subscribe("shop", inbox);
    Sale late = sale("late", 150);
    claim(early, 20);
    awaitCaughtUp();

    assertThat(inbox.seqs(early)).isEqualTo(after(0, early));
    assertThat(inbox.seqs(late)).isEqualTo(after(0, late));
    assertThat(inbox.batches)
        .anyMatch(batch -> batch.size() == 100)
        .allSatisfy(
            batch ->
                assertThat(batch)
                    .hasSizeBetween(1, 100)
                    .extracting(Event::campaign)
                    .containsOnly(batch.get(0).campaign()));
  }

  @Test
  void anEventThatCarriesManyItemsGoesAlone() {
    start(Database.SQLITE);
    List<ItemSpec> items = IntStream.range(0, 300).mapToObj(i -> ItemSpec.of("i" + i, 1)).toList();
    node.create("wide", Settings.sale().build(), items);
    node.campaign("wide").pause(Note.none());
    node.subscribe("shop", inbox);
    awaitCaughtUp();
    assertThat(inbox.batches).map(List::size).containsExactly(1, 1);
  }

  @Test
  void aFailedBatchComesAgainUnchangedThoughMoreHasHappened() {
    start(Database.SQLITE);
    Sale sale = sale("sale", 2);
    EventHandler failingThrice =
        events -> {
          inbox.handle(events);
          switch (inbox.batches.size()) {
            case 1 -> {
              claim(sale, 1);
              throw new IOException("the warehouse is closed");
            }
            case 2 -> throw new NoClassDefFoundError("Warehouse");
            case 3 -> new CountDownLatch(1).await();
            default -> {}
          }
        };
    quick(database.dataSource(), LONG, Duration.ofSeconds(1))
        .push("shop", EventFilter.all(), Receivers.HANDLER, failingThrice);
    awaitCaughtUp();

    assertThat(inbox.seqs(sale))
        .containsExactly(1L, 2L, 3L, 1L, 2L, 3L, 1L, 2L, 3L, 1L, 2L, 3L, 4L);
    Await.until(() -> batches("failed") == 3 && batches("delivered") == 2);
  }

  @Test
  void campaignsWhoseRetriesHangDoNotHoldUpAnother() {
    start(Database.SQLITE);
    IntStream.range(0, 12).forEach(i -> sale("bad" + i, 0));
    List<String> failed = new CopyOnWriteArrayList<>();
    CountDownLatch hanging = new CountDownLatch(4);
    CountDownLatch over = new CountDownLatch(1);
    EventHandler handler =
        events -> {
          String campaign = events.get(0).campaign();
          if (campaign.equals("good")) {
            inbox.handle(events);
          } else if (failed.contains(campaign)) {
            hanging.countDown();
            over.await();
          } else {
            failed.add(campaign);
            throw new IOException("refused");
          }
        };
    quick(database.dataSource(), LONG, Duration.ofHours(1))
        .push("shop", EventFilter.all(), Receivers.HANDLER, handler);
    closing.push(over::countDown);
    Await.until(() -> failed.size() == 12 && hanging.getCount() == 0);
    // Time for every back-off to pass.
    Await.pause(Duration.ofMillis(200));

    Sale good = sale("good", 250);
    Await.until(() -> inbox.seqs(good).equals(after(0, good)));
  }

  @Test
  void theBackOffGrowsAndItAndATakeOverStayWithin30Seconds() {
    Pace pace = Pace.USUAL;
    assertThat(pace.backOffNanos(1)).isLessThan(pace.backOffNanos(2));
    for (int failures : new int[] {7, 64, Integer.MAX_VALUE}) {
      assertThat(pace.poll().plusNanos(pace.backOffNanos(failures)))
          .isBetween(Duration.ofSeconds(20), Duration.ofSeconds(30));
    }
    assertThat(pace.lease().plus(pace.lease().dividedBy(10))).isLessThan(Duration.ofSeconds(30));
  }

  @Test
  void namesAreCheckedAndEachIsOpenOnceOnANode() {
    start(Database.SQLITE);
    assertCode(Code.INVALID, () -> node.subscribe("a b", inbox));
    assertCode(Code.NOT_FOUND, () -> node.removeSubscription("shop"));
    Subscription subscription = node.subscribe("shop", inbox);
    assertCode(Code.ALREADY_EXISTS, () -> node.subscribe("shop", inbox));
    node.close();
    assertThat(subscription.delivering()).isFalse();
    assertCode(Code.UNAVAILABLE, () -> node.subscribe("other", inbox));
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource
  void aSubscriptionKeepsItsPlaceAndItsCampaignsUntilItIsRemoved(Database kind) {
    start(kind);
    Sale sale = sale("sale", 5);
    try (Subscription first = node.subscribe("shop", inbox)) {
      awaitCaughtUp();
      assertCode(Code.IN_USE, () -> node.removeSubscription("shop"));
    }
    claim(sale, 5);
    try (Subscription again = node.subscribe("shop", inbox)) {
      assertThat(again.delivering()).isTrue();
      awaitCaughtUp();
    }
    assertThat(inbox.seqs(sale)).isEqualTo(after(0, sale));

    Sale other = sale("other", 1);
    other.end(Note.none());
    assertCode(Code.IN_USE, other::delete);
    assertThat(node.subscriptions()).singleElement().matches(backlog -> !backlog.attended());
    node.removeSubscription("shop");
    assertThat(node.subscriptions()).isEmpty();
    other.delete();

    inbox.batches.clear();
    node.subscribe("shop", inbox);
    Inbox otherCase = new Inbox();
    node.subscribe("Shop", otherCase);
    sale.end(Note.none());
    awaitCaughtUp();
    assertThat(inbox.seqs(sale)).isEqualTo(after(0, sale)).isEqualTo(otherCase.seqs(sale));
    sale.delete();
    assertThat(node.subscriptions()).map(Backlog::events).containsExactly(0L, 0L);
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource
  void anotherNodeTakesOverFromOneThatIsCutOff(Database kind) {
    start(kind);
    Sale sale = sale("sale", 3);
    AtomicBoolean hang = new AtomicBoolean();
    AtomicInteger handling = new AtomicInteger();
    HikariDataSource pool = database.dataSource(3);
    Subscription first =
        quick(pool, SHORT_LEASE, Duration.ofHours(1))
            .push(
                "shop",
                EventFilter.all(),
                Receivers.HANDLER,
                events -> {
                  if (hang.get()) {
                    handling.incrementAndGet();
                    try {
                      new CountDownLatch(1).await();
                    } finally {
                      handling.decrementAndGet();
                    }
                  }
                });
    awaitCaughtUp();
    long delivered = sale.get().version();
    hang.set(true);
    claim(sale, 3);
    Await.until(() -> handling.get() == 1);

    AtomicBoolean overlapped = new AtomicBoolean();
    Subscription second =
        quick(database.dataSource(3), LONG.dividedBy(2), LONG)
            .push(
                "shop",
                EventFilter.all(),
                Receivers.HANDLER,
                events -> {
                  overlapped.compareAndSet(false, first.delivering());
                  inbox.handle(events);
                });
    pool.close();
    awaitCaughtUp();

    assertThat(inbox.seqs(sale)).isEqualTo(after(delivered, sale));
    assertThat(second.delivering()).isTrue();
    assertThat(overlapped).isFalse();
    Await.until("the first node's handler to be interrupted", () -> handling.get() == 0);
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource
  void ofNodesThatSubscribeAtOnceOneDelivers(Database kind) {
    start(kind);
    List<Subscriptions> nodes =
        IntStream.range(0, 3).mapToObj(i -> quick(database.dataSource(3), LONG, LONG)).toList();
    List<Subscription> all =
        nodes.parallelStream()
            .map(n -> n.push("shop", EventFilter.all(), Receivers.HANDLER, inbox))
            .toList();
    Sale sale = sale("sale", 300);
    awaitCaughtUp();

    assertThat(all).filteredOn(Subscription::delivering).hasSize(1);
    assertThat(inbox.seqs(sale)).isEqualTo(after(0, sale));
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource
  void theLagIsTheAgeOfTheNextEventOfAnyKind(Database kind) {
    start(kind);
    node.create(
        "wheel",
        Settings.draw().hold(Duration.ofHours(1)).build(),
        List.of(ItemSpec.of("mug", 1).withProbability(BigDecimal.ONE)));
    Lottery wheel = node.lottery("wheel");
    wheel.draw(DrawRequest.of("ann", "k"));
    wheel.draw(DrawRequest.of("bo", "k"));
    wheel.confirm(wheel.claims(Query.all()).items().get(0).id());
    assertAgeAtEachEvent(wheel, 5);
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource
  void theAgeIsFoundForAnEventThatSharesItsRow(Database kind) {
    start(kind);
    List<String> items = List.of("mug", "pen", "cap");
    node.create(
        "sale",
        Settings.sale().hold(Duration.ofHours(1)).build(),
        items.stream().map(item -> ItemSpec.of(item, 1)).toList());
    Sale sale = node.sale("sale");
    BasketResult held =
        sale.claimBasket(
            BasketRequest.of(
                "ann", items.stream().map(item -> new BasketRequest.Line(item, 1)).toList(), "k"));
    sale.confirmBasket(ConfirmRequest.of(((BasketAccepted) held).basket().id()));
    assertAgeAtEachEvent(sale, 7);
  }

  @Test
  void eachReceiverGetsWhatItWantsWhileAnotherHangs() {
    start(Database.SQLITE);
    CountDownLatch over = new CountDownLatch(1);
    closing.push(over::countDown);
    node.subscribe("stuck", events -> over.await());
    Inbox ends = new Inbox();
    Inbox named = new Inbox();
    node.subscribe("all", inbox);
    node.subscribe("ends", types("campaign.ended", "item.*"), ends);
    node.subscribe("named", EventFilter.all().withCampaigns(List.of("trial")), named);
    Sale real = sale("real", 600);
    node.create("trial", Settings.sale().test(true).build(), List.of());
    Sale trial = node.sale("trial");
    real.end(Note.none());
    trial.end(Note.none());
    Await.until(() -> waiting().equals(List.of(0L, 0L, 0L, 602L)));

    assertThat(inbox.seqs(real)).isEqualTo(after(0, real));
    assertThat(ends.batches).singleElement().isEqualTo(real.events(601, 1));
    assertThat(named.batches).flatMap(batch -> batch).isEqualTo(trial.events(0, 9));
    assertThat(inbox.seqs(trial)).isEmpty();
    assertCode(Code.IN_USE, real::delete);
    trial.delete();
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource
  void aReceiverThatIsAwayIsNotBehindOnEventsThatItDoesNotWant(Database kind) {
    start(kind);
    node.receivers().put("crm", types("item.adjusted"));
    Sale quiet = sale("quiet", 100);
    Sale sale = sale("sale", 30);
    assertThat(waiting()).containsExactly(0L);
    quiet.end(Note.none());
    quiet.delete();

    sale.adjust(AdjustmentRequest.delta("phone", 1, "k"));
    claim(sale, 30);
    sale.end(Note.none());
    Instant before = Instant.now();
    Backlog backlog = node.subscriptions().get(0);
    assertThat(backlog.events()).isOne();
    assertThat(sale.events(31, 1).get(0).at().plus(backlog.age()))
        .isBetween(before.minusMillis(2), Instant.now().plusMillis(2));
    assertCode(Code.IN_USE, sale::delete);

    Receivers.Batch batch = pull(node.receivers(), Duration.ZERO);
    assertThat(batch.events()).map(Event::seq).containsExactly(32L);
    node.receivers().acknowledge("crm", batch.receipt());
    sale.delete();
    node.receivers().acknowledge("crm", batch.receipt());
  }

  @Tag("slow")
  @Test
  void moreUnwantedEventsThanTheLagReadsArePassedOverWithNoPull() {
    start(Database.SQLITE);
    Sale sale = sale("sale", 400);
    claim(sale, 400);
    // They share what the lag reads, so each gets too little.
    IntStream.range(0, 40).forEach(i -> node.receivers().put("crm" + i, types("draw.*")));
    awaitCaughtUp();
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource
  void pullsOnSeveralNodesShareTheBatchesInOrder(Database kind) {
    start(kind);
    List<Receivers> nodes = List.of(node.receivers(), quick(database.dataSource(3), LONG, LONG));
    assertThat(nodes.get(0).put("crm", EventFilter.all())).isNull();
    List<Sale> sales = List.of(sale("a", 450), sale("b", 250), sale("c", 0));
    ExecutorService pullers = Executors.newFixedThreadPool(4);
    closing.push(pullers::shutdownNow);
    for (int i = 0; i < 4; i++) {
      Receivers from = nodes.get(i % 2);
      Receivers to = nodes.get(1 - i % 2);
      var unused =
          pullers.submit(
              () -> {
                while (true) {
                  Receivers.Batch batch = from.pull("crm", LONG).get();
                  if (batch.receipt() != null) {
                    inbox.handle(batch.events());
                    to.acknowledge("crm", batch.receipt());
                  }
                }
              });
    }
    claim(sales.get(2), 150);
    awaitCaughtUp();
    sales.forEach(sale -> assertThat(inbox.seqs(sale)).isEqualTo(after(0, sale)));
  }

  @Test
  void campaignsTakeTurnsAndEachWaitsForItsAcknowledgement() {
    start(Database.SQLITE);
    Receivers receivers = node.receivers();
    receivers.put("crm", EventFilter.all());
    sale("busy", 350);
    sale("small", 0);
    Receivers.Batch first = pull(receivers, Duration.ZERO);
    receivers.acknowledge("crm", first.receipt());
    assertThat(pull(receivers, Duration.ZERO).events()).map(Event::campaign).containsOnly("small");
    Receivers.Batch second = pull(receivers, Duration.ZERO);
    assertThat(second.events().get(0).seq()).isEqualTo(101);

    // A repeat must not count for the batch that is out now.
    receivers.acknowledge("crm", first.receipt());
    assertCode(Code.STALE, () -> receivers.acknowledge("crm", "1-200-abc"));
    assertThat(pull(receivers, Duration.ofMillis(50))).isEqualTo(Pulls.NOTHING);
    CompletableFuture<Receivers.Batch> abandoned = receivers.pull("crm", LONG);
    CompletableFuture<Receivers.Batch> next = receivers.pull("crm", LONG);
    abandoned.cancel(false);
    receivers.acknowledge("crm", second.receipt());
    assertThat(next.join().events().get(0).seq()).isEqualTo(201);
  }

  @Test
  void aPulledBatchComesAgainUnchangedAndALateAcknowledgementCounts() {
    start(Database.SQLITE);
    toAcknowledge = Duration.ofMillis(100);
    Receivers receivers = quick(database.dataSource(), SHORT_LEASE, LONG);
    receivers.put("crm", types("claim.*"));
    Sale sale = sale("sale", 2);
    Receivers.Batch first = pull(receivers, LONG);
    claim(sale, 1);
    assertThat(pull(receivers, LONG)).isEqualTo(first);
    assertThat(node.subscriptions().get(0).lastError()).contains("not acknowledged");
    Await.until(() -> gauge("events") == 3);

    receivers.acknowledge("crm", first.receipt());
    assertThat(node.subscriptions().get(0).lastError()).isNull();
    assertThat(pull(receivers, LONG).events()).map(Event::seq).containsExactly(4L);
    assertThat(List.of(batches("delivered"), batches("failed"))).containsOnly(1.0);
    node.removeSubscription("crm");
    assertCode(Code.NOT_FOUND, () -> pull(receivers, Duration.ZERO));
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource
  void aNodeWithAnotherReceiverDeliversNothingUntilItHasMoved(Database kind) {
    start(kind);
    Sale sale = sale("sale", 2);
    Inbox moved = new Inbox();
    quick(database.dataSource(3), LONG, LONG).push("shop", EventFilter.all(), "old", inbox).close();
    Subscription second =
        quick(database.dataSource(3), SHORT_LEASE, LONG)
            .push("shop", EventFilter.all(), "new", moved);
    assertThat(second.delivering()).isFalse();
    assertThat(node.subscriptions().get(0))
        .extracting(Backlog::receiver, Backlog::otherReceiver, Backlog::attended)
        .containsExactly("old", "new", false);
    assertCode(Code.ALREADY_EXISTS, () -> node.receivers().put("shop", EventFilter.all()));

    Subscription first =
        quick(database.dataSource(3), SHORT_LEASE, LONG)
            .push("shop", EventFilter.all(), "old", inbox);
    awaitCaughtUp();
    assertThat(node.receivers().move("shop", "new")).isTrue();
    Await.until(() -> second.delivering() && !first.delivering());
    claim(sale, 2);
    awaitCaughtUp();
    assertThat(inbox.seqs(sale)).containsOnly(1L, 2L, 3L);
    assertThat(moved.seqs(sale)).containsExactly(4L, 5L);
  }

  @Test
  void anAdmissionIsWantedOrPassedOverLikeAnyEvent() {
    start(Database.SQLITE);
    node.receivers().put("crm", types("visitor.*"));
    node.receivers().put("other", types("claim.*"));
    Settings settings = Settings.sale().room(Room.perMinute(6_000)).build();
    node.create("sale", settings, List.of(ItemSpec.of("phone", 1)));
    assertThat(node.room("sale").visit(null, null).toCompletableFuture().join().pass()).isNotNull();
    node.sale("sale").end(Note.none());
    assertThat(waiting()).containsExactly(1L, 0L);
    assertCode(Code.IN_USE, node.sale("sale")::delete);
    node.removeSubscription("crm");
    node.sale("sale").delete();
  }

  @Test
  void theLagAndAFilterPassOverAJumpInTheSequence() {
    start(Database.SQLITE);
    node.receivers().put("all", EventFilter.all());
    node.receivers().put("crm", types("claim.*"));
    Sale sale = sale("sale", 1);
    node.restored();
    sale.resume(Note.none());
    claim(sale, 1);
    List<Event> events = sale.events(0, 100);
    Event last = events.get(events.size() - 1);
    assertThat(last.seq()).isGreaterThan(1_000_000);
    assertThat(waiting()).containsExactly((long) events.size(), 2L);

    Receivers.Batch batch = pull(node.receivers(), Duration.ZERO);
    assertThat(batch.events()).containsExactly(events.get(1), last);
    node.receivers().acknowledge("crm", batch.receipt());
    node.receivers().move("all", Receivers.HANDLER);
    node.subscribe("all", inbox);
    awaitCaughtUp();
    assertThat(inbox.batches).flatMap(each -> each).isEqualTo(events);
  }

  private static EventFilter types(String... types) {
    return EventFilter.all().withTypes(List.of(types));
  }

  private static Receivers.Batch pull(Receivers receivers, Duration wait) {
    return Threads.await(receivers.pull("crm", wait));
  }

  private List<Long> waiting() {
    return node.subscriptions().stream().map(Backlog::events).toList();
  }

  private void assertAgeAtEachEvent(CampaignHandle campaign, int count) {
    List<Event> events = campaign.events(0, 100);
    // Handing over one event at a time stops the cursor at each, even inside a win.
    AtomicLong allowed = new AtomicLong();
    Feed singly = (id, after, limit) -> campaign.events(after, 1);
    subscriptions(database.dataSource(), singly, LONG.dividedBy(2), LONG)
        .push(
            "shop",
            EventFilter.all(),
            Receivers.HANDLER,
            batch -> {
              if (batch.get(0).seq() > allowed.get()) {
                throw new IOException("not yet");
              }
            });
    Await.until(() -> gauge("events") == count && gauge("seconds") > 0);
    for (Event next : events) {
      Await.until(() -> node.subscriptions().get(0).events() == events.size() - allowed.get());
      Instant before = Instant.now();
      Backlog backlog = node.subscriptions().get(0);
      assertThat(next.at().plus(backlog.age()))
          .isBetween(before.minusMillis(2), Instant.now().plusMillis(2));
      assertThat(backlog.campaign()).isEqualTo(campaign.id());
      allowed.incrementAndGet();
    }
    Await.until(() -> gauge("events") == 0 && gauge("seconds") == 0);
  }

  private void start(Database kind) {
    database = own(kind.fresh());
    node = own(Doorbuster.builder().ledger(database.dataSource()).build());
  }

  /** Returns another node's subscriptions, which poll and retry within milliseconds. */
  private Subscriptions quick(DataSource pool, Duration lease, Duration handlerMax) {
    Feed feed = (campaign, after, limit) -> node.campaign(campaign).events(after, limit);
    return subscriptions(pool, feed, lease, handlerMax);
  }

  private Subscriptions subscriptions(
      DataSource pool, Feed feed, Duration lease, Duration handlerMax) {
    Duration moment = Duration.ofMillis(20);
    return own(
        new Subscriptions(
            own(dev.doorbuster.internal.sql.Database.open(pool, Ticker.SYSTEM)),
            feed,
            registry,
            new Pace(moment, lease, moment, moment.multipliedBy(2), handlerMax, toAcknowledge)));
  }

  private <T extends AutoCloseable> T own(T part) {
    closing.push(part);
    return part;
  }

  private Sale sale(String id, int claims) {
    node.create(id, Settings.sale().build(), List.of(ItemSpec.of("phone", 10_000)));
    claim(node.sale(id), claims);
    return node.sale(id);
  }

  private static void claim(Sale sale, int claims) {
    String key = "after-" + sale.get().version();
    IntStream.range(0, claims)
        .mapToObj(i -> sale.claimAsync(ClaimRequest.of("u" + i, "phone", key)))
        .toList()
        .forEach(
            stage -> assertThat(stage.toCompletableFuture().join()).isInstanceOf(Granted.class));
  }

  private void awaitCaughtUp() {
    Await.until(() -> node.subscriptions().stream().allMatch(backlog -> backlog.events() == 0));
  }

  private static List<Long> after(long seq, CampaignHandle campaign) {
    return LongStream.rangeClosed(seq + 1, campaign.get().version()).boxed().toList();
  }

  private double batches(String result) {
    return registry
        .find("doorbuster.subscription.batches")
        .tag("result", result)
        .counters()
        .stream()
        .mapToDouble(Counter::count)
        .sum();
  }

  private double gauge(String unit) {
    return registry.find("doorbuster.subscription.lag." + unit).gauges().stream()
        .mapToDouble(Gauge::value)
        .sum();
  }

  private static void assertCode(Code code, Runnable call) {
    assertThatExceptionOfType(DoorbusterException.class)
        .isThrownBy(call::run)
        .extracting(DoorbusterException::code)
        .isEqualTo(code);
  }
}
