package dev.doorbuster.client;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.client.Call.Kind;
import dev.doorbuster.internal.json.JsonInput;
import java.time.Duration;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;

/** Repeats a call until it is decided or its time is up, as docs/clients.md lays down. */
final class Transport {
  /** After this long, a try can no longer reach a commit. */
  private static final long SETTLE_NANOS = SECONDS.toNanos(15);

  private static final long BACKOFF_FIRST_NANOS = MILLISECONDS.toNanos(100);
  private static final long BACKOFF_MAX_NANOS = SECONDS.toNanos(2);
  private static final long LENGTHY_NANOS = Duration.ofMinutes(10).toNanos();
  private static final int CONNECTIONS_MAX = 512;
  private static final int CALLS_MAX = 65_536;

  private final Nodes nodes;
  private final long deadlineNanos;
  private final long attemptNanos;
  private final Executor threads;
  private final Semaphore calls = new Semaphore(CALLS_MAX);
  private final Semaphore connections = new Semaphore(CONNECTIONS_MAX);
  private final Queue<Exchange> queued = new ConcurrentLinkedQueue<>();

  /**
   * For each change with a lost try, when that is settled. It serves the caller's own repeat too.
   */
  private final Map<String, Long> doubts = new ConcurrentHashMap<>();

  private volatile boolean closed;

  Transport(Nodes nodes, Duration deadline, Duration attempt, Executor threads) {
    this.nodes = nodes;
    this.deadlineNanos = deadline.toNanos();
    this.attemptNanos = attempt.toNanos();
    this.threads = threads;
  }

  /** Gives a success or a final refusal. Else it fails with unavailable or outcome_unknown. */
  CompletableFuture<Reply> send(Call call) {
    Exchange exchange = new Exchange(call);
    if (closed || !calls.tryAcquire()) {
      return CompletableFuture.failedFuture(
          new DoorbusterException(
              Code.UNAVAILABLE,
              closed ? "the client is closed" : CALLS_MAX + " calls are waiting in this client"));
    }
    exchange.enqueue();
    return exchange.result;
  }

  /** Returns how long one try may take. */
  long tryMillis() {
    return NANOSECONDS.toMillis(Math.min(attemptNanos, deadlineNanos));
  }

  Reply reply(Call call) {
    return await(send(call));
  }

  /** Returns the body of a success, and throws anything else. */
  JsonInput read(Call call) {
    return reply(call).orThrow();
  }

  static <T> T await(CompletionStage<T> stage) {
    try {
      return stage.toCompletableFuture().get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new DoorbusterException(Code.OUTCOME_UNKNOWN, "the caller was interrupted");
    }
  }

  void close() {
    closed = true;
  }

  private void drain() {
    while (!queued.isEmpty() && connections.tryAcquire()) {
      Exchange next = queued.poll();
      if (next == null || !next.attempt()) {
        connections.release();
      }
    }
  }

  private void after(long nanos, Runnable task) {
    CompletableFuture.delayedExecutor(nanos, NANOSECONDS, threads).execute(task);
  }

  /** One call, through all its tries. One thread at a time works on it. */
  private final class Exchange {
    final CompletableFuture<Reply> result = new CompletableFuture<>();
    private final Call call;
    private final byte[] body;
    private final String identity;
    private final long endNanos;
    private int attempts;
    private boolean inDoubt;
    private String why = "all " + CONNECTIONS_MAX + " connections of this client were busy";

    Exchange(Call call) {
      this.call = call;
      this.body = call.body();
      this.identity = call.identity();
      this.endNanos = System.nanoTime() + (call.lengthy ? LENGTHY_NANOS : deadlineNanos);
    }

    void enqueue() {
      queued.add(this);
      drain();
    }

    /** Tells whether it has taken a connection. */
    boolean attempt() {
      long sentNanos = System.nanoTime();
      long leftNanos = endNanos - sentNanos;
      if (leftNanos <= 0) {
        giveUp();
        return false;
      }
      attempts++;
      var unused =
          nodes
              .ask(call, body, call.lengthy ? leftNanos : Math.min(leftNanos, attemptNanos))
              .thenAccept(
                  reply -> {
                    connections.release();
                    drain();
                    judge(reply, sentNanos);
                  });
      return true;
    }

    private void judge(Reply reply, long sentNanos) {
      if (reply.ok()) {
        finish(reply);
        return;
      }
      boolean commits = call.kind == Kind.REPEATABLE || call.kind == Kind.ONCE;
      if (commits && reply.failed() && reply.code() != Code.UNAVAILABLE) {
        doubt(sentNanos + SETTLE_NANOS);
      }
      long settledNanos = doubts.getOrDefault(identity, sentNanos);
      boolean unsettled = settledNanos - sentNanos > 0;
      inDoubt |= unsettled;
      why = reply.detail();

      if (reply.failed() || (inDoubt && reply.status() == 429)) {
        again(MILLISECONDS.toNanos(reply.body().whole("retryAfterMs", 0)));
      } else if (!inDoubt) {
        finish(reply);
      } else {
        why = "an earlier try was lost, and now " + why;
        if (call.kind == Kind.ONCE || reply.status() == 401 || reply.status() == 403) {
          giveUp();
        } else if (unsettled) {
          again(Math.max(0, settledNanos - System.nanoTime()));
        } else {
          finish(reply);
        }
      }
    }

    private void doubt(long settledNanos) {
      Long latest = doubts.merge(identity, settledNanos, (a, b) -> a - b > 0 ? a : b);
      // It is kept while a try that was sent before its end can still be out.
      after(latest - System.nanoTime() + attemptNanos, () -> doubts.remove(identity, latest));
    }

    private void again(long dueNanos) {
      boolean hurried = call.kind == Kind.HURRIED;
      long backoffNanos =
          Math.min(BACKOFF_MAX_NANOS, BACKOFF_FIRST_NANOS << Math.min(attempts - 1, 10));
      long waitNanos = hurried ? 0 : dueNanos + ThreadLocalRandom.current().nextLong(backoffNanos);
      if (closed
          || (hurried && attempts > nodes.count())
          || waitNanos >= endNanos - System.nanoTime()) {
        giveUp();
      } else {
        after(waitNanos, this::enqueue);
      }
    }

    private void finish(Reply reply) {
      calls.release();
      result.complete(reply);
    }

    private void giveUp() {
      calls.release();
      Code code = inDoubt ? Code.OUTCOME_UNKNOWN : Code.UNAVAILABLE;
      // Elsewhere, since the caller's callbacks must not hold up the queue.
      threads.execute(() -> result.completeExceptionally(new DoorbusterException(code, why)));
    }
  }
}
