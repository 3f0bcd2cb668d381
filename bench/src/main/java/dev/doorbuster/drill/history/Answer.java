package dev.doorbuster.drill.history;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a caller was told. */
public record Answer(
    Outcome outcome,
    String code,
    List<Grant> claims,
    List<Spin> draws,
    @Nullable Turn entry,
    List<String> withdrawn) {

  public enum Outcome {
    /** The call took effect. */
    DONE,
    /** An earlier call with this key had. */
    REPEATED,
    /** A rule said no. */
    REFUSED,
    /** 429 or {@code unavailable}: the call decided nothing and took nothing. */
    DECLINED,
    /** {@code outcome_unknown}. */
    UNKNOWN,
    /** No answer came. */
    LOST,
    /** An answer that the contract does not allow for a well-formed call, such as a 500. */
    UNEXPECTED
  }

  public Answer(
      Outcome outcome, String code, List<Grant> claims, List<Spin> draws, @Nullable Turn entry) {
    this(outcome, code, claims, draws, entry, List.of());
  }

  public Answer(Outcome outcome, String code, @Nullable Grant claim, @Nullable Spin draw) {
    this(outcome, code, Stream.ofNullable(claim).toList(), Stream.ofNullable(draw).toList(), null);
  }

  public static Answer of(Outcome outcome, String code) {
    return new Answer(outcome, code, null, null);
  }

  public boolean succeeded() {
    return outcome == Outcome.DONE || outcome == Outcome.REPEATED;
  }

  /** Tells whether the caller should try again, with the same key. */
  public boolean undecided() {
    return outcome == Outcome.DECLINED || outcome == Outcome.UNKNOWN || outcome == Outcome.LOST;
  }

  /** Tells whether the answer leaves room for this very call having changed the ledger. */
  public boolean mayHaveActed() {
    return outcome != Outcome.REPEATED && outcome != Outcome.REFUSED && outcome != Outcome.DECLINED;
  }
}
