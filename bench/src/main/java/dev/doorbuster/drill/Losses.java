package dev.doorbuster.drill;

import dev.doorbuster.drill.fault.Fault;
import dev.doorbuster.drill.fault.Fleet;
import dev.doorbuster.drill.load.Api;
import dev.doorbuster.drill.load.Stalls;
import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.NodeProcess;
import java.time.Duration;
import java.util.List;

/**
 * Failovers to a replica that is behind, with something more. All of them lose nothing.
 *
 * @param campaigns how many lose commits at once
 * @param away for how long a node is gone
 */
record Losses(int campaigns, Duration away) {
  static final Losses FULL = new Losses(1_500, Duration.ofMinutes(1));

  /** Its node is still away for longer than the others take to strike one off in calm times. */
  static final Losses BRIEF = new Losses(30, Duration.ofSeconds(11));

  private static final int CREATIONS = 5;

  List<Fault> of(Fleet fleet, Api api) {
    return List.of(
        new Fault(
            "database: commits lost in many campaigns, and creations", () -> inMany(fleet, api)),
        new Fault(
            "database: failover with a node away, and one that starts meanwhile",
            () -> withNodeAway(fleet, api)));
  }

  private void inMany(Fleet fleet, Api api) {
    Stalls old = new Stalls(api, campaigns);
    Stalls young = new Stalls(api, CREATIONS);
    fleet.failOverBehind(
        old::create,
        () -> {
          old.sellOut();
          young.create();
          young.sellOut();
        });
    young.expectStillSoldOut();
    old.expectStillSoldOut();
  }

  private void withNodeAway(Fleet fleet, Api api) {
    NodeProcess absent = fleet.nodes().get(2);
    NodeProcess deployed = fleet.nodes().get(1);
    fleet.failOverBehind(() -> {}, absent::freeze);
    long backNanos = System.nanoTime() + away.toNanos();
    try {
      Await.until("all but one node to report", () -> api.silentNodes() == 1);
      deployed.terminate();
      Fleet.restart(deployed);
      Await.pause(Duration.ofNanos(Math.max(0, backNanos - System.nanoTime())));
      Await.until("the ledger to wait for that node still", () -> api.silentNodes() == 1);
    } finally {
      absent.thaw();
    }
  }
}
