package dev.doorbuster.bench.peer;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;

/** Makes set-up calls a wave at a time, since a client times out those that queue for long. */
final class Waves {
  private static final int SIZE = 1024;

  private Waves() {}

  static <T> void callEach(List<T> all, Function<T, CompletionStage<?>> call) {
    for (int from = 0; from < all.size(); from += SIZE) {
      all.subList(from, Math.min(from + SIZE, all.size())).stream()
          .map(one -> call.apply(one).toCompletableFuture())
          .toList()
          .forEach(CompletableFuture::join);
    }
  }
}
