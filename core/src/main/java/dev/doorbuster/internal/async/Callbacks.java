package dev.doorbuster.internal.async;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs callers' callbacks away from the engine's threads.
 *
 * <p>One thread drains the queue, so a batch of answers costs one wake-up. While callbacks wait, a
 * watcher adds a thread whenever the head of the queue has waited too long, so that a slow callback
 * holds up neither the engine nor other callers. The JDK's pools do one or the other: they wake a
 * thread for each task, or grow only when their queue is full.
 */
public final class Callbacks implements Executor, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Callbacks.class);
  private static final int THREADS_MAX = 256;
  private static final int BACKLOG_MAX = 262_144;
  private static final long WATCH_NANOS = TimeUnit.MILLISECONDS.toNanos(10);
  private static final int PROGRESS_MIN = 32;

  private final Queue<Runnable> queue = new ConcurrentLinkedQueue<>();
  private final AtomicInteger backlog = new AtomicInteger();
  private final AtomicInteger drainers = new AtomicInteger();
  private final LongAdder done = new LongAdder();
  private final AtomicBoolean watched = new AtomicBoolean();
  private final ExecutorService threads = Executors.newCachedThreadPool(Threads.named("callback"));

  /** Tells whether so many callbacks are waiting that new calls should be turned away. */
  public boolean full() {
    return backlog.get() >= BACKLOG_MAX;
  }

  @Override
  public void execute(Runnable callback) {
    backlog.incrementAndGet();
    queue.add(callback);
    if (drainers.get() == 0 && drainers.compareAndSet(0, 1)) {
      start(this::drain);
    } else if (!watched.get() && watched.compareAndSet(false, true)) {
      start(this::watch);
    }
  }

  private void start(Runnable job) {
    try {
      threads.execute(job);
    } catch (RejectedExecutionException closed) {
      // An answer that comes after the close is still owed to its caller.
      Threads.named("callback").newThread(job).start();
    }
  }

  private void drain() {
    do {
      for (Runnable callback = queue.poll(); callback != null; callback = queue.poll()) {
        backlog.decrementAndGet();
        done.increment();
        try {
          callback.run();
        } catch (RuntimeException e) {
          LOG.warn("A callback failed", e);
        }
      }
      drainers.decrementAndGet();
    } while (!queue.isEmpty() && drainers.compareAndSet(0, 1));
  }

  private void watch() {
    do {
      while (!queue.isEmpty()) {
        long before = done.sum();
        Runnable head = queue.peek();
        LockSupport.parkNanos(WATCH_NANOS);
        boolean slow =
            done.sum() - before < PROGRESS_MIN
                && (queue.peek() == head || backlog.get() > PROGRESS_MIN);
        if (slow && !queue.isEmpty() && drainers.get() < THREADS_MAX) {
          drainers.incrementAndGet();
          start(this::drain);
        }
      }
      watched.set(false);
    } while (!queue.isEmpty() && watched.compareAndSet(false, true));
  }

  /** Lets the waiting callbacks run, and the threads end after them. */
  @Override
  public void close() {
    threads.shutdown();
  }
}
