package dev.doorbuster.internal.model;

import org.jspecify.annotations.Nullable;

/**
 * How far a raffle has come.
 *
 * @param entriesHash covers every entry and withdrawal so far, up to the close
 * @param closedSeq the sequence number of the close, or 0 before it
 * @param randomness the public value, or null before the draw
 * @param rankedSeq the entries up to this sequence number have their places in the line
 */
public record RaffleProgress(
    String entriesHash, long closedSeq, @Nullable String randomness, long rankedSeq) {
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
