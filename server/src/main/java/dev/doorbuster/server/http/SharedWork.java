package dev.doorbuster.server.http;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/**
 * Lets many requests for one thing share the work of answering. A key has at most one run under
 * way. Requests that come meanwhile share the next, so none gets an answer older than itself.
 */
public final class SharedWork {
  private record Turn(Supplier<Response> work, CompletableFuture<Response> answer) {}

  private final Executor threads;
  private final Map<String, Turn> waiting = new HashMap<>();
  private final Set<String> started = new HashSet<>();

  public SharedWork(Executor threads) {
    this.threads = threads;
  }

  /** Answers within five seconds, with this work or that of a later request for the key. */
  public synchronized CompletionStage<Response> join(String key, Supplier<Response> work) {
    Turn earlier = waiting.get(key);
    Turn turn =
        new Turn(work, earlier == null || earlier.answer.isDone() ? newAnswer() : earlier.answer);
    waiting.put(key, turn);
    if (started.add(key)) {
      start(key);
    }
    return turn.answer;
  }

  private static CompletableFuture<Response> newAnswer() {
    return new CompletableFuture<Response>()
        .completeOnTimeout(
            Problems.of(Code.UNAVAILABLE, "the ledger has not answered in time"),
            RouteTable.DEADLINE_MILLIS,
            MILLISECONDS);
  }

  private synchronized void start(String key) {
    try {
      RouteTable.submit(threads, () -> run(key));
    } catch (DoorbusterException full) {
      started.remove(key);
      take(key).answer.completeExceptionally(full);
    }
  }

  private synchronized Turn take(String key) {
    return requireNonNull(waiting.remove(key));
  }

  private void run(String key) {
    Turn turn = take(key);
    try {
      if (!turn.answer.isDone()) {
        turn.answer.complete(turn.work.get());
      }
    } catch (RuntimeException e) {
      turn.answer.completeExceptionally(e);
    } finally {
      startNext(key);
    }
  }

  private synchronized void startNext(String key) {
    if (waiting.containsKey(key)) {
      start(key);
    } else {
      started.remove(key);
    }
  }
}
