package dev.doorbuster.drill.load;

import dev.doorbuster.drill.history.Request;
import dev.doorbuster.drill.history.Terms;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;

/** Shoppers and an operator, who all act on the same beat so that their calls collide. */
public final class MixedLoad implements AutoCloseable {
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<CompletableFuture<Void>> callers = new ArrayList<>();
  private final long beatNanos;
  private final Operator operator;
  private volatile boolean stopping;

  public MixedLoad(Api api, List<Terms> campaigns, int shoppers, Duration beat, Random seeds) {
    beatNanos = beat.toNanos();
    AtomicReference<Request> latest = new AtomicReference<>();
    for (int i = 0; i < shoppers; i++) {
      start(
          new Shopper(api, campaigns, new Random(seeds.nextLong()), i % api.nodes(), latest)::step);
    }
    operator = new Operator(api, campaigns, new Random(seeds.nextLong()));
    start(operator::step);
    start(new LoneBuyer(api)::step);
  }

  /** Leaves every campaign open, and the shoppers to themselves. */
  public void dismissOperator() {
    operator.leave();
  }

  /** Waits for the calls under way, and throws if a caller failed. */
  @Override
  public void close() {
    stopping = true;
    threads.shutdown();
    callers.forEach(CompletableFuture::join);
  }

  private void start(Runnable step) {
    callers.add(CompletableFuture.runAsync(() -> repeat(step), threads));
  }

  private void repeat(Runnable step) {
    while (!stopping) {
      step.run();
      LockSupport.parkNanos(beatNanos - Math.floorMod(System.nanoTime(), beatNanos));
    }
  }
}
