package dev.doorbuster.drill.overload;

import dev.doorbuster.Audit;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Settings;
import dev.doorbuster.drill.overload.Tally.End;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.DatabaseServer;
import dev.doorbuster.testkit.FaultProxy;
import dev.doorbuster.testkit.NodeProcess;
import dev.doorbuster.testkit.RedisServer;
import dev.doorbuster.testkit.TestDatabase;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/**
 * Measures what a node can sell, offers it ten times that, and looks at it afterwards. Its database
 * is made distant: at full speed, no sender on the same machine could reach ten times its rate.
 */
public final class Overload {
  private static final String CAMPAIGN = "flood";
  private static final String ITEM = "ticket";
  private static final List<String> SMALL_JVM = List.of("-Xmx256m", "-XX:+ExitOnOutOfMemoryError");
  private static final Duration DATABASE_DELAY = Duration.ofMillis(140);
  private static final int FACTOR = 10;

  /** One full batch to commit and one to wait. */
  private static final int STEADY_CONNECTIONS = 4_096;

  /** More than a node with this heap accepts. */
  private static final int FLOOD_CONNECTIONS = 15_000;

  private static final Duration STEADY_TIME = Duration.ofSeconds(10);
  private static final Duration FLOOD_TIME = Duration.ofMinutes(1);

  private final List<Tally> tallies = new ArrayList<>();
  private final Flood flood;
  private boolean passed = true;

  private Overload(Flood flood) {
    this.flood = flood;
  }

  public static boolean run(Database kind) throws IOException {
    try (RedisServer redis = RedisServer.start();
        DatabaseServer server = DatabaseServer.start(kind);
        TestDatabase database = server.fresh();
        FaultProxy link = FaultProxy.start();
        NodeProcess node =
            NodeProcess.start(
                SMALL_JVM,
                database.through(link).withMariaDbDriver().flags("--redis", redis.uri()))) {
      onLedger(
          database,
          ledger ->
              ledger.create(
                  CAMPAIGN, Settings.sale().build(), List.of(ItemSpec.of(ITEM, 1_000_000_000))));
      Overload overload = new Overload(new Flood(node.port(), CAMPAIGN, ITEM));
      overload.steadyRate(); // Warms the node up.
      link.delayReplies(DATABASE_DELAY);
      overload.swamp();
      overload.expect(
          "the node is running", node.isAlive() && !node.log().contains("OutOfMemoryError"));
      overload.checkLedger(onLedger(database, ledger -> ledger.campaign(CAMPAIGN).audit()));
      System.out.println(overload.passed ? "\nPASSED" : "\nFAILED. The node's log:\n" + node.log());
      return overload.passed;
    }
  }

  private void swamp() throws IOException {
    double before = steadyRate();
    System.out.printf(
        Locale.ROOT,
        "Sustainable: %,.0f grants a second. Offering %d times that.%n",
        before,
        FACTOR);
    Tally swamped = send(before * FACTOR, FLOOD_CONNECTIONS, FLOOD_TIME);
    double offered = (double) swamped.count(End.values()) / FLOOD_TIME.toSeconds();
    double during = (double) swamped.count(End.GRANTED) / FLOOD_TIME.toSeconds();
    swamped.print();
    Tally calm = send(before / 2, STEADY_CONNECTIONS, STEADY_TIME);
    double after = (double) calm.count(End.GRANTED) / STEADY_TIME.toSeconds();
    System.out.printf(
        Locale.ROOT,
        "Offered %,.0f a second and granted %,.0f; afterwards, granted %,.0f and failed %,d.%n%n",
        offered,
        during,
        after,
        calm.count(End.values()) - calm.count(End.GRANTED));

    expect("the sender kept up", offered > 0.95 * FACTOR * before);
    expect("the excess got 503", swamped.count(End.UNAVAILABLE) > 0 && total(End.UNEXPECTED) == 0);
    expect("every claim was answered", total(End.CUT, End.UNANSWERED) == 0);
    expect("sales went on at half the rate or more", during >= before / 2);
    expect(
        "afterwards, at half the rate, every claim is granted",
        calm.count(End.GRANTED) == calm.count(End.values()) && after > 0.95 * before / 2);
  }

  private void checkLedger(Audit audit) {
    long unacknowledged = audit.items().get(0).sold() - total(End.GRANTED);
    expect(
        "the ledger balances, and holds every grant and no claim that was turned away",
        audit.balanced()
            && unacknowledged >= 0
            && unacknowledged <= total(End.OUTCOME_UNKNOWN, End.CUT, End.UNANSWERED));
  }

  /** Sends each claim as soon as a connection is free, and returns the grants per second. */
  private double steadyRate() throws IOException {
    long startNanos = System.nanoTime();
    Tally tally = send(Integer.MAX_VALUE, STEADY_CONNECTIONS, STEADY_TIME);
    return tally.count(End.GRANTED) * 1e9 / (System.nanoTime() - startNanos);
  }

  private Tally send(double perSecond, int connectionsMax, Duration length) throws IOException {
    Tally tally = flood.run(perSecond, connectionsMax, length);
    tallies.add(tally);
    return tally;
  }

  private long total(End... ends) {
    return tallies.stream().mapToLong(tally -> tally.count(ends)).sum();
  }

  private void expect(String what, boolean holds) {
    System.out.println((holds ? "  yes  " : "  NO   ") + what);
    passed &= holds;
  }

  private static <T> T onLedger(TestDatabase database, Function<Doorbuster, T> work) {
    try (Doorbuster doorbuster = Doorbuster.builder().ledger(database.dataSource()).build()) {
      return work.apply(doorbuster);
    }
  }
}
