package dev.doorbuster.drill;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.doorbuster.drill.fault.Fault;
import dev.doorbuster.drill.fault.Fleet;
import dev.doorbuster.drill.fault.Layout;
import dev.doorbuster.drill.history.History;
import dev.doorbuster.drill.history.Ledger;
import dev.doorbuster.drill.history.Loss;
import dev.doorbuster.drill.history.Recorder;
import dev.doorbuster.drill.history.Terms;
import dev.doorbuster.drill.ledger.LedgerReader;
import dev.doorbuster.drill.ledger.RoomReader;
import dev.doorbuster.drill.load.Api;
import dev.doorbuster.drill.load.Campaigns;
import dev.doorbuster.drill.load.LastCrowd;
import dev.doorbuster.drill.load.LoneBuyer;
import dev.doorbuster.drill.load.MixedLoad;
import dev.doorbuster.drill.load.RoomLoad;
import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.NodeProcess;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One fleet from start to end: load, faults, the last crowd, and the ledger that is left. */
final class Round {
  private static final Duration RECOVERY_LIMIT = Duration.ofSeconds(60);

  private static final int KILLED = 2;

  /** What follows the faults. */
  enum Ending {
    LAST_CROWD,
    /** A failover that the nodes cannot repair, since one of them dies in it. */
    LOST_COMMITS,
    AT_ONCE
  }

  /** The history, and why the round was cut short, if it was. */
  record Result(History history, @Nullable Throwable failure, long commitsAhead) {}

  private final Fleet fleet;
  private final Random random;
  private final Recorder recorder = new Recorder();
  private final Api api;
  private final int shoppers;
  private final Duration beat;
  private final List<Terms> campaigns;
  private long commitsAhead;
  private long behindMicros;
  private long movedMicros;

  Round(Fleet fleet, Random random, int shoppers, Duration beat) {
    this.shoppers = shoppers;
    this.beat = beat;
    this.fleet = fleet;
    this.random = random;
    api = new Api(fleet.nodes().stream().map(NodeProcess::url).toList(), recorder);
    campaigns = Campaigns.open(api);
    api.create(LoneBuyer.TERMS);
  }

  Api api() {
    return api;
  }

  /** Runs the steps in turn. The faults of one step happen together. */
  Result run(Iterator<List<Fault>> steps, Ending ending) {
    Throwable failure = null;
    RoomLoad room =
        new RoomLoad(
            api, fleet.nodes().stream().map(NodeProcess::url).toList(), fleet.roomUrls(), random);
    try (room;
        MixedLoad load = new MixedLoad(api, campaigns, shoppers, beat, random)) {
      if (fleet.clocksSkewed()) {
        recorder.fault("node: clocks skewed", () -> inject(steps));
      } else {
        inject(steps);
      }
      if (ending == Ending.LOST_COMMITS) {
        load.dismissOperator();
        recorder.fault(
            "database: failover to a replica seconds behind, and a node killed", this::loseCommits);
      }
    } catch (RuntimeException | AssertionError e) {
      failure = e; // What was recorded up to here may well say why.
    }
    List<Terms> all = Stream.concat(campaigns.stream(), Stream.of(LoneBuyer.TERMS)).toList();
    if (failure == null && ending == Ending.LAST_CROWD) {
      LastCrowd.buyEverything(api, all, fleet.plan().layout() == Layout.SYNCHRONOUS);
    }
    List<Ledger> ledgers = LedgerReader.endAndRead(fleet.database(), all);
    Loss loss =
        movedMicros == 0 ? null : new Loss(behindMicros, movedMicros, KILLED, loggedClaims());
    return new Result(
        recorder
            .history(ledgers, List.of())
            .endingIn(loss)
            .with(RoomReader.endAndRead(fleet.database(), room.handed())),
        failure,
        commitsAhead);
  }

  private void loseCommits() {
    fleet.failOverBehind(() -> behindMicros = recorder.nowMicros(), () -> fleet.kill(KILLED));
    movedMicros = recorder.nowMicros();
    Await.until("all but the dead node to report", RECOVERY_LIMIT, () -> api.silentNodes() == 1);
    api.giveUp();
    for (Terms terms : campaigns) {
      Await.until(
          "a pause of " + terms.campaign(),
          RECOVERY_LIMIT,
          () -> api.lostCommits(terms.campaign()));
    }
    // By then they have logged all that they cannot put back.
    for (int i = 0; i < KILLED; i++) {
      int node = i;
      Await.until(
          "node " + node + " to end its recovery", RECOVERY_LIMIT, () -> !api.recovering(node));
    }
  }

  private Set<String> loggedClaims() {
    ObjectMapper json = new ObjectMapper();
    Set<String> names = new HashSet<>();
    for (NodeProcess node : fleet.nodes()) {
      for (String line :
          node.log().lines().filter(each -> each.contains("{\"campaign\"")).toList()) {
        try {
          JsonNode claim = json.readTree(line.substring(line.indexOf('{')));
          names.add(
              Loss.name(
                  claim.path("campaign").asText(),
                  claim.path("key").asText(),
                  claim.path("item").asText()));
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
    }
    return names;
  }

  private void inject(Iterator<List<Fault>> steps) {
    awaitSales("the start");
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      while (steps.hasNext()) {
        List<Fault> step = steps.next();
        CompletableFuture.allOf(
                step.stream()
                    .map(
                        fault ->
                            CompletableFuture.runAsync(
                                () -> recorder.fault(fault.name(), fault.action()), threads))
                    .toArray(CompletableFuture<?>[]::new))
            .join();
        awaitSales(step.stream().map(Fault::name).collect(Collectors.joining(" and ")));
      }
    } finally {
      threads.shutdown();
    }
  }

  /** Every node must recover by itself; and a fault done to a fleet at rest would prove nothing. */
  private void awaitSales(String after) {
    long[] before = IntStream.range(0, api.nodes()).mapToLong(api::commits).toArray();
    for (int i = 0; i < api.nodes(); i++) {
      int node = i;
      Await.until(
          "node " + node + " to sell, with Redis up, after " + after,
          RECOVERY_LIMIT,
          () -> api.commits(node) > before[node] && api.ready(node));
    }
    Await.until(
        "node 0's meters",
        () -> {
          commitsAhead = Math.max(commitsAhead, api.commitsAhead());
          return true;
        });
  }
}
