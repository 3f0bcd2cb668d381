package dev.doorbuster.internal.ledger;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.doorbuster.internal.async.Threads;
import dev.doorbuster.internal.async.Ticker;
import dev.doorbuster.internal.heap.HeapShare;
import dev.doorbuster.internal.sql.Database;
import dev.doorbuster.internal.store.RecentHolds;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The threads that commit batches. Queues are served in turn, a batch each. The worker that went
 * idle last is woken first, since it may still have a connection.
 */
public final class LedgerScheduler implements AutoCloseable {
  private static final long CLOSE_WAIT_MILLIS = 3000;

  private final Deque<CampaignQueue> ready = new ArrayDeque<>();
  private final Deque<Thread> idle = new ArrayDeque<>();
  private final List<Thread> threads = new ArrayList<>();

  /** Queues whose lock is stuck may keep only so many workers waiting. */
  private final int stuckMax;

  final RecentHolds.Slots recentHolds = new RecentHolds.Slots(HeapShare.RECENT_HOLDS.bytes());
  private final Ticker ticker;

  /** It has no queue: while its thread is busy, a worker does the job itself. */
  private final ExecutorService answers =
      new ThreadPoolExecutor(
          0,
          1,
          10,
          SECONDS,
          new SynchronousQueue<>(),
          Threads.named("answers"),
          (job, busy) -> job.run());

  private int stuckServed;
  private volatile boolean closed;

  LedgerScheduler(int workers, Ticker ticker) {
    this.ticker = ticker;
    this.stuckMax = Math.max(1, workers / 2);
  }

  public static LedgerScheduler start(Database database, int workers, CommitListener commits) {
    int count = database.dialect().oneWriter() ? 1 : workers;
    LedgerScheduler scheduler = new LedgerScheduler(count, database.ticker());
    var factory = Threads.named("ledger");
    for (int i = 0; i < count; i++) {
      scheduler.threads.add(factory.newThread(new LedgerWorker(scheduler, database, commits)));
    }
    scheduler.threads.forEach(Thread::start);
    return scheduler;
  }

  void offer(CampaignQueue queue) {
    Thread worker;
    synchronized (this) {
      ready.addLast(queue);
      worker = idle.pollFirst();
    }
    LockSupport.unpark(worker);
  }

  /** Hands a queue back after a turn. Its worker looks for the next at once, so none is woken. */
  synchronized void served(CampaignQueue queue, boolean wasStuck) {
    stuckServed -= wasStuck ? 1 : 0;
    if (queue.endTurn()) {
      ready.addLast(queue);
    }
  }

  /** Returns the next queue, or null after entering the calling worker as idle. */
  @Nullable CampaignQueue next() {
    CampaignQueue found = null;
    Thread helper = null;
    synchronized (this) {
      idle.remove(Thread.currentThread());
      for (Iterator<CampaignQueue> queues = ready.iterator(); found == null && queues.hasNext(); ) {
        CampaignQueue queue = queues.next();
        if (!queue.stuck || stuckServed < stuckMax) {
          queues.remove();
          stuckServed += queue.stuck ? 1 : 0;
          found = queue;
        }
      }
      if (found == null) {
        idle.addFirst(Thread.currentThread());
      } else if (!ready.isEmpty()) {
        helper = idle.pollFirst();
      }
    }
    LockSupport.unpark(helper);
    return found;
  }

  /** Tells whether any queue waits for a worker. */
  synchronized boolean othersWait() {
    return !ready.isEmpty();
  }

  /** Takes a job off a worker, so that the database need not wait for it. */
  void runBeside(Runnable job) {
    answers.execute(job);
  }

  boolean closed() {
    return closed;
  }

  @Override
  public void close() {
    closed = true;
    threads.forEach(LockSupport::unpark);
    long until = ticker.nanos() + MILLISECONDS.toNanos(CLOSE_WAIT_MILLIS);
    try {
      for (Thread thread : threads) {
        NANOSECONDS.timedJoin(thread, until - ticker.nanos());
      }
      answers.shutdown();
      var unused = answers.awaitTermination(until - ticker.nanos(), NANOSECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    threads.forEach(Thread::interrupt);
  }
}
