package dev.doorbuster.internal.model;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a campaign's row holds beyond format 1. Times are {@link Snapshot#NEVER} where none is set.
 *
 * @param reader the oldest format whose nodes may serve the campaign
 * @param listedAt the last event of the campaign that was stored without its items, or 0
 * @param offersAt no entry can be served before this
 * @param deleteAt when its deletion is next tried
 * @param blankDraws how many draws were made while nothing could be won, as of the last edit of the
 *     odds; -1 if one could win
 */
public record Extras(
    int reader,
    long listedAt,
    long offersAt,
    long deleteAt,
    long blankDraws,
    Scopes scopes,
    @Nullable RaffleProgress raffle) {
  /** The format whose rules this release knows. */
  public static final int READER = 2;

  public static final Extras NONE = new Extras(1);

  /**
   * What the counters of limits are filed under.
   *
   * @param numbers by limit; one that is removed and added again gets a new number
   * @param salt the key under which identities are hashed
   */
  public record Scopes(Map<String, Long> numbers, @Nullable Seed salt) {
    public static final Scopes NONE = new Scopes(Map.of(), null);
  }

  public Extras(int reader) {
    this(reader, 0, Snapshot.NEVER, Snapshot.NEVER, 0, Scopes.NONE, null);
  }

  public Extras withReader(int reader) {
    return new Extras(reader, listedAt, offersAt, deleteAt, blankDraws, scopes, raffle);
  }

  public Extras withListedAt(long listedAt) {
    return new Extras(reader, listedAt, offersAt, deleteAt, blankDraws, scopes, raffle);
  }

  public Extras withOffersAt(long offersAt) {
    return new Extras(reader, listedAt, offersAt, deleteAt, blankDraws, scopes, raffle);
  }

  public Extras withDeleteAt(long deleteAt) {
    return new Extras(reader, listedAt, offersAt, deleteAt, blankDraws, scopes, raffle);
  }

  public Extras withBlankDraws(long blankDraws) {
    return new Extras(reader, listedAt, offersAt, deleteAt, blankDraws, scopes, raffle);
  }

  public Extras with(Scopes scopes) {
    return new Extras(reader, listedAt, offersAt, deleteAt, blankDraws, scopes, raffle);
  }

  public Extras with(RaffleProgress raffle) {
    return new Extras(reader, listedAt, offersAt, deleteAt, blankDraws, scopes, raffle);
  }
}
