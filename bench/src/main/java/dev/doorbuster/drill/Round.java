package dev.doorbuster.drill;

import dev.doorbuster.drill.fault.Fault;
import dev.doorbuster.drill.fault.Fleet;
import dev.doorbuster.drill.history.History;
import dev.doorbuster.drill.history.Ledger;
import dev.doorbuster.drill.history.Recorder;
import dev.doorbuster.drill.ledger.LedgerReader;
import dev.doorbuster.drill.load.Api;
import dev.doorbuster.drill.load.Campaigns;
import dev.doorbuster.drill.load.LastCrowd;
import dev.doorbuster.drill.load.MixedLoad;
import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.NodeProcess;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One fleet from start to end: load, faults, the last crowd, and the ledger that is left. */
final class Round {
  private static final Duration RECOVERY_LIMIT = Duration.ofSeconds(60);

  /** The history, and why the round was cut short, if it was. */
  record Result(History history, @Nullable Throwable failure) {}

  private final Fleet fleet;
  private final Random random;
  private final Recorder recorder = new Recorder();
  private final Api api;

  Round(Fleet fleet, Random random) {
    this.fleet = fleet;
    this.random = random;
    api = new Api(fleet.nodes().stream().map(NodeProcess::url).toList(), recorder);
  }

  /** Runs the steps in turn. The faults of one step happen together. */
  Result run(Iterable<List<Fault>> steps) {
    Campaigns.ALL.forEach(api::create);
    Throwable failure = null;
    try (MixedLoad load = new MixedLoad(api, random)) {
      if (fleet.clocksSkewed()) {
        recorder.fault("node: clocks skewed", () -> inject(steps));
      } else {
        inject(steps);
      }
    } catch (RuntimeException | AssertionError e) {
      failure = e; // What was recorded up to here may well say why.
    }
    if (failure == null) {
      LastCrowd.buyEverything(api, Campaigns.ALL);
    }
    List<Ledger> ledgers = LedgerReader.endAndRead(fleet.database(), Campaigns.ALL);
    return new Result(recorder.history(ledgers, List.of()), failure);
  }

  private void inject(Iterable<List<Fault>> steps) {
    awaitSales("the start");
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      for (List<Fault> step : steps) {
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
  }
}
