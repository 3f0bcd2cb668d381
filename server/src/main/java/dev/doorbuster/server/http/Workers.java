package dev.doorbuster.server.http;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Threads for calls that block, behind a bounded queue that rejects the excess. */
public final class Workers implements Executor, AutoCloseable {
  private final ThreadPoolExecutor pool;

  public Workers(String name, int threads, int queueMax, MeterRegistry meters) {
    AtomicInteger count = new AtomicInteger();
    pool =
        new ThreadPoolExecutor(
            threads,
            threads,
            1,
            TimeUnit.MINUTES,
            new ArrayBlockingQueue<>(queueMax),
            job -> {
              Thread thread = new Thread(job, "doorbuster-" + name + "-" + count.incrementAndGet());
              thread.setDaemon(true);
              return thread;
            });
    pool.allowCoreThreadTimeOut(true);
    Gauge.builder("doorbuster.http.queued", () -> pool.getQueue().size())
        .description("Requests waiting for a thread")
        .tag("pool", name)
        .register(meters);
  }

  @Override
  public void execute(Runnable job) {
    pool.execute(job);
  }

  /** Interrupts what still runs. By now its connections are closed. */
  @Override
  public void close() {
    pool.shutdownNow();
  }
}
