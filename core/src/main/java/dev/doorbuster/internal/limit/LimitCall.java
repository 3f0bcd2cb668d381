package dev.doorbuster.internal.limit;

import dev.doorbuster.DoorbusterException;
import dev.doorbuster.limit.Decision;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** One caller's question, and the way to its answer. */
final class LimitCall {
  final String key;
  final int cost;
  final boolean spends;
  final CompletableFuture<Decision> answer = new CompletableFuture<>();

  private final Executor callbacks;

  LimitCall(String key, int cost, boolean spends, Executor callbacks) {
    this.key = key;
    this.cost = cost;
    this.spends = spends;
    this.callbacks = callbacks;
  }

  void answerLater(Decision decision) {
    callbacks.execute(() -> answer.complete(decision));
  }

  void failLater(DoorbusterException failure) {
    callbacks.execute(() -> answer.completeExceptionally(failure));
  }
}
