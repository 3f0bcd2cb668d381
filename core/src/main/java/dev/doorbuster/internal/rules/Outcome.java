package dev.doorbuster.internal.rules;

import dev.doorbuster.internal.model.Refusal;
import java.util.function.Function;

/** What came of a request. */
public sealed interface Outcome<T> {
  /** It changed the draft. */
  record Done<T>(T value) implements Outcome<T> {}

  /** An earlier request had done it. */
  record Repeated<T>(T value) implements Outcome<T> {}

  record Refused<T>(Refusal refusal) implements Outcome<T> {}

  /** Makes a caller's answer from a value, and whether it is a repeat. */
  interface Acceptance<T, R> {
    R of(T value, boolean repeated);
  }

  default <R> R answer(Acceptance<T, R> accepted, Function<Refusal, R> refused) {
    if (this instanceof Done<T> done) {
      return accepted.of(done.value, false);
    }
    return this instanceof Repeated<T> repeated
        ? accepted.of(repeated.value, true)
        : refused.apply(((Refused<T>) this).refusal);
  }
}
