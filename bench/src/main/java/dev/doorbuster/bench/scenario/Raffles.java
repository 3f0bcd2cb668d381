package dev.doorbuster.bench.scenario;

import dev.doorbuster.AdjustmentRequest;
import dev.doorbuster.Entered;
import dev.doorbuster.EntryState;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Raffle;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.bench.measure.Checks;
import dev.doorbuster.bench.measure.Contender;
import dev.doorbuster.bench.measure.Ids;
import dev.doorbuster.bench.measure.Load;
import dev.doorbuster.bench.measure.Pace;
import dev.doorbuster.bench.measure.Report;
import dev.doorbuster.bench.measure.Trial;
import dev.doorbuster.bench.stage.Stage;
import dev.doorbuster.testkit.Await;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;

/** A raffle of a million entries: taking them, ranking them, and the cost of so long a line. */
final class Raffles {
  private static final int ENTRIES = 1_000_000;
  private static final int WINNERS = 10_000;
  private static final int SHORT_LINE = 100;
  private static final int IN_FLIGHT = 4096;
  private static final int IDS_KEPT = 1_000;
  private static final Duration RANKING_LIMIT = Duration.ofMinutes(10);

  /** Offers outlast the run, so that only the benchmark moves the line. */
  private static final Settings LINE =
      Shop.WITH_HOLDS.toBuilder().hold(Duration.ofHours(12)).waitlist(true).build();

  private final Stage stage;
  private final Shop shop;

  /** A sale, and some of the entries that joined its line. */
  private record Line(Sale sale, List<String> entries) {}

  private Raffles(Stage stage) throws SQLException {
    this.stage = stage;
    shop = Shop.start(stage);
  }

  static void run(Stage stage) throws Exception {
    Raffles on = new Raffles(stage);
    Line million = on.drawLargeRaffle();
    stage
        .contest()
        .run(
            Contender.tuned(
                    Shop.DOORBUSTER, "in flight", Shop.IN_FLIGHT, n -> pace -> on.entries(n))
                .untimed(),
            on.shop.grants("grants").untimed(),
            alone("position_short", pace -> positions(on.shortLine())),
            alone("position_long", pace -> positions(million)),
            alone("serve_short", pace -> servings(on.shortLine().sale())),
            alone("serve_long", pace -> servings(million.sale())));
    Checks.equal("units sold in the raffle", Shop.audited(million.sale()), 0);
    Report report = stage.report();
    report.atLeast(
        "entries over grants", report.rate(Shop.DOORBUSTER) / report.rate("grants"), 0.5);
    report.atMost(
        "seconds from the close to the last offer", report.median("seconds", Shop.DOORBUSTER), 60);
    for (String what : List.of("position", "serve")) {
      report.atLeast(
          what + "_long over " + what + "_short (1, less a fifth for noise)",
          report.rate(what + "_long") / report.rate(what + "_short"),
          0.8);
    }
  }

  private Line drawLargeRaffle() throws Exception {
    int entries = stage.plan().scaled(ENTRIES);
    int winners = stage.plan().scaled(WINNERS);
    // The close is fixed from the first entry on, so a trial has to say how long they will take.
    Pace trial = Pace.flatOut(Pace.Phase.WARM_UP, stage.plan().roundTime());
    var unused = entries(IN_FLIGHT).load().run(trial);
    double perSecond = entries(IN_FLIGHT).load().run(trial).perSecond();
    Instant close = Instant.now().plusSeconds(5 + (long) (2 * entries / perSecond));
    Line line = filled(raffle(close, winners), entries);
    Sale neighbour = shop.open(Shop.PLENTY);
    Await.pause(Duration.between(Instant.now(), close).abs());

    long startNanos = System.nanoTime();
    long slowestNanos = 0;
    while (Shop.held(line.sale()) < winners) {
      long sentNanos = System.nanoTime();
      Checks.between(
          "seconds of ranking",
          (sentNanos - startNanos) / 1_000_000_000,
          0,
          RANKING_LIMIT.toSeconds());
      if (!Shop.isNewGrant(neighbour.claim(Shop.newBuyer()))) {
        throw new IllegalStateException("another campaign refused a buyer during the ranking");
      }
      slowestNanos = Math.max(slowestNanos, System.nanoTime() - sentNanos);
      Await.pause(Duration.ofMillis(20));
    }
    stage.report().add("seconds", Shop.DOORBUSTER, (System.nanoTime() - startNanos) / 1e9);
    stage.report().add("neighbourMillisWorst", Shop.DOORBUSTER, slowestNanos / 1e6);
    Checks.equal("entries left waiting", waiting(line.sale()), entries - winners);
    return line;
  }

  private Sale raffle(Instant close, long units) {
    Raffle raffle = new Raffle(close.truncatedTo(ChronoUnit.MILLIS), null);
    return shop.open(
        LINE.toBuilder().raffle(raffle).build(), List.of(ItemSpec.of(Shop.ITEM, units)));
  }

  private Line shortLine() throws Exception {
    return filled(shop.open(LINE, List.of(ItemSpec.of(Shop.ITEM, 0))), SHORT_LINE);
  }

  private Trial entries(int inFlight) {
    Sale sale = raffle(Instant.now().plus(Duration.ofDays(1)), WINNERS);
    return Trial.of(
            Load.async(
                inFlight, () -> sale.enterAsync(Shop.newBuyer(), 1), Entered.class::isInstance))
        .checked(sample -> Checks.stored("entries", waiting(sale), sample))
        .checked(sample -> shop.checkRedis());
  }

  private static Line filled(Sale sale, int entries) throws Exception {
    Queue<String> kept = new ConcurrentLinkedQueue<>();
    AtomicLong made = new AtomicLong();
    long every = Math.max(1, entries / IDS_KEPT);
    Load load =
        Load.async(
            Math.min(entries, IN_FLIGHT),
            () -> sale.enterAsync(Shop.newBuyer(), 1),
            result ->
                result instanceof Entered entered
                    && (made.getAndIncrement() % every != 0 || kept.add(entered.entry().id())));
    Checks.equal("entries taken", load.run(Shop.untilDone(entries)).expected(), entries);
    return new Line(sale, List.copyOf(kept));
  }

  private static Trial positions(Line line) {
    Sale sale = line.sale();
    List<String> waiting =
        line.entries().stream()
            .filter(id -> sale.findEntry(id).orElseThrow().state() == EntryState.WAITING)
            .limit(SHORT_LINE)
            .toList();
    return Trial.of(
        Load.blocking(
            1,
            () -> {
              String id = waiting.get(ThreadLocalRandom.current().nextInt(waiting.size()));
              return sale.findEntry(id).orElseThrow().position() != null;
            }));
  }

  /** One joins at the back, a unit is added, and the head gets it: the line keeps its length. */
  private static Trial servings(Sale sale) {
    long length = waiting(sale);
    Load load =
        Load.blocking(
            1,
            () -> {
              boolean joined = sale.enter(Shop.newBuyer()) instanceof Entered;
              sale.adjust(AdjustmentRequest.delta(Shop.ITEM, 1, Ids.random()));
              long giveUpNanos = System.nanoTime() + Duration.ofSeconds(5).toNanos();
              while (waiting(sale) > length) {
                if (System.nanoTime() - giveUpNanos > 0) {
                  return false;
                }
              }
              return joined;
            });
    return Trial.of(load).checked(sample -> Checks.equal("entries waiting", waiting(sale), length));
  }

  private static long waiting(Sale sale) {
    return sale.get().items().get(0).waiting();
  }

  private static Contender alone(String name, Trial.Setup setup) {
    return Contender.of(name, "1 thread", setup).untimed();
  }
}
