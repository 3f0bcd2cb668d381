package dev.doorbuster.internal.model;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.FieldMap;
import dev.doorbuster.FieldSource;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How far a raffle has come.
 *
 * @param entriesHash covers every entry and withdrawal so far, up to the close
 * @param closedSeq the sequence number of the close, or 0 before it
 * @param randomness the public value, or null before the draw
 * @param rankedSeq the entries up to this sequence number have their places on the waiting list
 */
public record RaffleProgress(
    String entriesHash, long closedSeq, @Nullable String randomness, long rankedSeq)
    implements FeatureState {

  /** Returns null for a campaign with no raffle. */
  public static @Nullable RaffleProgress read(FieldSource stored) {
    String entriesHash = stored.text("entriesHash");
    return entriesHash == null
        ? null
        : new RaffleProgress(
            entriesHash,
            requireNonNull(stored.whole("closedSeq")),
            stored.text("randomness"),
            requireNonNull(stored.whole("rankedSeq")));
  }

  @Override
  public Map<String, Object> fields() {
    return new FieldMap()
        .put("entriesHash", entriesHash)
        .put("closedSeq", closedSeq)
        .put("randomness", randomness)
        .put("rankedSeq", rankedSeq)
        .build();
  }

  public boolean closed() {
    return closedSeq != 0;
  }

  public boolean drawn() {
    return randomness != null;
  }

  public boolean ranked() {
    return drawn() && rankedSeq >= closedSeq;
  }

  /** Tells whether the entry with a sequence number takes part in the shuffle. */
  public boolean shuffles(long seq) {
    return !closed() || seq < closedSeq;
  }
}
