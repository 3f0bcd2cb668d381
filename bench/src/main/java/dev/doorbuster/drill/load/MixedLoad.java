package dev.doorbuster.drill.load;

import dev.doorbuster.drill.history.Request;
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
  private static final int SHOPPERS = 18;
  private static final long BEAT_NANOS = Duration.ofMillis(120).toNanos();

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<CompletableFuture<Void>> callers = new ArrayList<>();
  private volatile boolean stopping;

  public MixedLoad(Api api, Random seeds) {
    AtomicReference<Request> latest = new AtomicReference<>();
    for (int i = 0; i < SHOPPERS; i++) {
      start(new Shopper(api, new Random(seeds.nextLong()), i % api.nodes(), latest)::step);
    }
    start(new Operator(api, new Random(seeds.nextLong()))::step);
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
      LockSupport.parkNanos(BEAT_NANOS - Math.floorMod(System.nanoTime(), BEAT_NANOS));
    }
  }
}
