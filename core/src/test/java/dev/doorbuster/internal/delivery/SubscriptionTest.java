package dev.doorbuster.internal.delivery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.zaxxer.hikari.HikariDataSource;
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
import dev.doorbuster.EventHandler;
import dev.doorbuster.Granted;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Lottery;
import dev.doorbuster.Note;
import dev.doorbuster.Query;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.Subscription;
import dev.doorbuster.internal.async.Ticker;
import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.TestDatabase;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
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
    quick(database.dataSource(), LONG, Duration.ofSeconds(1)).subscribe("shop", failingThrice);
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
    quick(database.dataSource(), LONG, Duration.ofHours(1)).subscribe("shop", handler);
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
            .subscribe(
                "shop",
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
            .subscribe(
                "shop",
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
    List<Subscription> all = nodes.parallelStream().map(n -> n.subscribe("shop", inbox)).toList();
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

  private void assertAgeAtEachEvent(CampaignHandle campaign, int count) {
    List<Event> events = campaign.events(0, 100);
    // Handing over one event at a time stops the cursor at each, even inside a win.
    AtomicLong allowed = new AtomicLong();
    Feed singly = (id, after, limit) -> campaign.events(after, 1);
    subscriptions(database.dataSource(), singly, LONG.dividedBy(2), LONG)
        .subscribe(
            "shop",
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
            new Pace(moment, lease, moment, moment.multipliedBy(2), handlerMax)));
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
    return registry.get("doorbuster.subscription.batches").tag("result", result).counter().count();
  }

  private double gauge(String unit) {
    return registry.get("doorbuster.subscription.lag." + unit).gauge().value();
  }

  private static void assertCode(Code code, Runnable call) {
    assertThatExceptionOfType(DoorbusterException.class)
        .isThrownBy(call::run)
        .extracting(DoorbusterException::code)
        .isEqualTo(code);
  }
}
