package dev.doorbuster.bench.measure;

import java.util.concurrent.CompletionStage;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Sends calls at a pace and counts their answers. */
@FunctionalInterface
public interface Load {
  /** Returns once every call that it sent has been answered. */
  Sample run(Pace pace) throws Exception;

  /** Keeps so many asynchronous calls in flight, and counts the answers that are expected. */
  static <T> Load async(
      int inFlight, Supplier<? extends CompletionStage<T>> call, Predicate<? super T> expected) {
    return new AsyncLoad<>(inFlight, call, expected);
  }

  /** Makes blocking calls from so many threads. */
  static Load blocking(int threads, Call call) {
    return new BlockingLoad(threads, call);
  }

  /** One blocking call. */
  @FunctionalInterface
  interface Call {
    /** Tells whether the answer was the expected one. */
    boolean make() throws Exception;
  }
}
