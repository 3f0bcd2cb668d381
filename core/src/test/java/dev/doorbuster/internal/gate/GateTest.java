package dev.doorbuster.internal.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.BasketRequest;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Note;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.async.Deadline;
import dev.doorbuster.internal.async.Ticker;
import dev.doorbuster.internal.call.Call;
import dev.doorbuster.internal.ledger.CampaignQueue;
import dev.doorbuster.internal.ledger.LedgerScheduler;
import dev.doorbuster.internal.limit.LocalCounters;
import dev.doorbuster.internal.limit.RefusedKeys;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.model.TimedSnapshot;
import dev.doorbuster.internal.recovery.Recovery;
import dev.doorbuster.internal.redis.RedisLink;
import dev.doorbuster.internal.rules.Command;
import dev.doorbuster.internal.rules.campaign.Lifecycle;
import dev.doorbuster.internal.rules.stock.Order;
import dev.doorbuster.internal.sql.Database;
import dev.doorbuster.internal.view.View;
import dev.doorbuster.rig.Await;
import dev.doorbuster.rig.Ledger;
import dev.doorbuster.rig.Rig;
import dev.doorbuster.testkit.RedisServer;
import dev.doorbuster.testkit.TestDatabase;
import io.micrometer.core.instrument.DistributionSummary;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The gate on a real Redis, before a ledger that never decides, while time stands still. */
class GateTest {
  @AutoClose private final RedisLink link = RedisLink.open(Rig.patient(RedisServer.shared().uri()));
  @AutoClose private final TestDatabase ledger = Ledger.SQLITE.fresh();
  @AutoClose private final Database database = Database.open(ledger.dataSource(1), () -> 0);

  @AutoClose("shutdownNow")
  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();

  private final DistributionSummary asked = new SimpleMeterRegistry().summary("asked");
  private final View view = new View("c", new AtomicLong(1 << 20), seen -> true);
  private CampaignQueue queue;
  private Gate gate;

  @BeforeEach
  void open() {
    LedgerScheduler stopped =
        LedgerScheduler.start(database, 1, (calls, ranAhead, expired) -> asked.record(calls));
    stopped.close();
    queue =
        new CampaignQueue(
            view,
            stopped,
            new Recovery(
                database,
                new Recovery.Options(false, null, false),
                new SimpleMeterRegistry(),
                (action, subject, detail, note) -> {},
                id -> {}),
            call -> {});
    List<ItemSpec> items =
        List.of(ItemSpec.of("phone", 3), ItemSpec.of("case", 1), ItemSpec.of("sticker", 3000));
    Snapshot campaign =
        Lifecycle.create(1, "c", Settings.sale().build(), null, items, Note.none(), 1, 1).after();
    view.publish(new TimedSnapshot(campaign, 0, 1));
    GateServices shared =
        new GateServices(
            link,
            UUID.randomUUID().toString(),
            () -> 0,
            timer,
            asked,
            new LocalCounters(Ticker.SYSTEM),
            new RefusedKeys(Ticker.SYSTEM));
    gate = new Gate(shared, view, 1, () -> {}, queue);
    Await.until("Redis is up", link::up);
  }

  @Test
  void admitsAsManyRequestsAsThereAreUnitsAndParksTheRestUntilOneComesBack() {
    List<Call<?>> calls =
        IntStream.range(0, 5)
            .<Call<?>>mapToObj(i -> enter(Order.of(ClaimRequest.of("u" + i, "phone", "k"))))
            .toList();
    assertAdmitted(3);

    calls.get(0).fail(Deadline.late());

    assertAdmitted(4);
  }

  @Test
  void aBasketReservesAllItsLinesOrNone() {
    Call<?> holder = enter(Order.of(ClaimRequest.of("ann", "case", "k")));
    enter(
        Order.of(
            BasketRequest.of(
                "bob",
                List.of(new BasketRequest.Line("phone", 3), new BasketRequest.Line("case", 1)),
                "k")));
    assertAdmitted(1);
    Call<?> rival = enter(Order.of(ClaimRequest.of("cy", "phone", "k").withQuantity(3)));
    assertAdmitted(2);

    holder.fail(Deadline.late());
    rival.fail(Deadline.late());

    Await.until("the basket is admitted", () -> queue.size() == 3);
    enter(Order.of(ClaimRequest.of("dan", "phone", "k")));
    assertAdmitted(3);
  }

  @Test
  void aThousandthOfTheStockNeedsNoRedisAndCountsOnceMoreIsWanted() {
    for (int i = 0; i < 3; i++) {
      enter(Order.of(ClaimRequest.of("u" + i, "sticker", "k")));
    }
    assertThat(queue.size()).isEqualTo(3);
    assertThat(asked.count()).isZero();

    for (int i = 3; i < 3001; i++) {
      enter(Order.of(ClaimRequest.of("u" + i, "sticker", "k")));
    }
    assertAdmitted(3000);
  }

  private void assertAdmitted(int calls) {
    Await.until("they are admitted", () -> queue.size() >= calls);
    long before = asked.count();
    Await.until("the parked ones have asked again", () -> asked.count() >= before + 3);
    assertThat(queue.size()).isEqualTo(calls);
  }

  private Call<?> enter(Command<?> command) {
    Call<?> call = new Call<>(command, 0, null, (done, answer) -> {});
    gate.enter(call, 0, true);
    return call;
  }
}
