package dev.doorbuster.drill.fault;

import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.DatabaseServer;
import dev.doorbuster.testkit.Replication;
import dev.doorbuster.testkit.TestDatabase;
import java.time.Duration;
import java.util.List;

/** A database that moves to its replica, and whose clock steps. */
final class ReplicatedServers implements DatabaseSite {
  private static final Duration BEHIND = Duration.ofSeconds(2);
  private static final Duration STEP = Duration.ofDays(1);

  private final Replication pair;
  private final boolean synchronous;
  private final Spells spells;
  private boolean needsReplica;

  ReplicatedServers(Database kind, Layout layout, Spells spells) {
    this.spells = spells;
    synchronous = layout == Layout.SYNCHRONOUS;
    pair =
        synchronous
            ? Replication.startWithClock(kind, Replication.Mode.SYNCHRONOUS)
            : Replication.start(kind, Replication.Mode.ASYNCHRONOUS);
  }

  @Override
  public TestDatabase database() {
    return pair.database();
  }

  @Override
  public List<Fault> faults() {
    return synchronous
        ? List.of(
            new Fault("database: failover to a synchronous replica", () -> move(pair::failOver)),
            new Fault("database: old primary read-only", () -> move(pair::switchOver)),
            new Fault("database: clock a day ahead", () -> step(STEP)),
            new Fault("database: clock a day behind", () -> step(STEP.negated())))
        : List.of(
            new Fault(
                "database: failover to a replica seconds behind", () -> moveBehind(pair::failOver)),
            new Fault(
                "database: old primary read-only, replica seconds behind",
                () -> moveBehind(pair::switchOver)));
  }

  /** Leaves the replica behind, and fails over, with something else done before each of those. */
  void failOverBehind(Runnable beforeFallingBehind, Runnable beforeMoving) {
    replaceOldPrimary();
    beforeFallingBehind.run();
    moveBehind(
        () -> {
          beforeMoving.run();
          pair.failOver();
        });
  }

  @Override
  public void close() {
    pair.close();
  }

  /** The old primary stays until the next move, so the nodes have to leave it by themselves. */
  private void move(Runnable promotion) {
    replaceOldPrimary();
    promotion.run();
    needsReplica = true;
  }

  private void moveBehind(Runnable promotion) {
    move(
        () -> {
          pair.holdBack();
          Await.pause(BEHIND);
          promotion.run();
        });
  }

  private void replaceOldPrimary() {
    if (needsReplica) {
      pair.replaceOldPrimary();
      needsReplica = false;
    }
  }

  private void step(Duration offset) {
    DatabaseServer primary = pair.primary();
    spells.lasting(() -> primary.setClock(offset), () -> primary.setClock(Duration.ZERO));
  }
}
