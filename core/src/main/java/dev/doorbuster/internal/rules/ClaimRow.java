package dev.doorbuster.internal.rules;

import dev.doorbuster.ClaimState;
import dev.doorbuster.Limit;
import dev.doorbuster.internal.model.ClaimRecord;
import dev.doorbuster.internal.model.Records;
import java.util.List;
import java.util.stream.Stream;

/** A row that holds a claim. */
public sealed interface ClaimRow extends LedgerRow {
  /**
   * What can change in it.
   *
   * @param firstExpiry when a hold was to run out before it was extended; else 0
   * @param firstQuantity its quantity before that was changed; else 0
   * @param addedLines in a basket's first line, the rows that joined the basket later
   */
  record Standing(
      ClaimRecord claim,
      List<Charge> charges,
      long firstExpiry,
      int firstQuantity,
      List<Long> addedLines) {
    public Standing(ClaimRecord claim, List<Charge> charges) {
      this(claim, charges, 0, 0, List.of());
    }

    public Standing next(ClaimRecord changed, List<Charge> charges) {
      boolean firstExtension = firstExpiry == 0 && changed.expiresMillis() != claim.expiresMillis();
      boolean firstResize = firstQuantity == 0 && changed.quantity() != claim.quantity();
      return new Standing(
          changed,
          charges,
          firstExtension ? claim.expiresMillis() : firstExpiry,
          firstResize ? claim.quantity() : firstQuantity,
          addedLines);
    }

    public Standing plusLine(long seq) {
      return new Standing(
          claim,
          charges,
          firstExpiry,
          firstQuantity,
          Stream.concat(addedLines.stream(), Stream.of(seq)).toList());
    }

    /** Returns the claim as it stood when it was made, held or else confirmed. */
    private ClaimRecord asGranted() {
      long expires = firstExpiry == 0 ? claim.expiresMillis() : firstExpiry;
      ClaimRecord first = firstQuantity == 0 ? claim : claim.withQuantity(firstQuantity);
      return expires == 0
          ? first.with(ClaimState.CONFIRMED, 0, claim.createdMillis(), 0, 0)
          : first.with(ClaimState.HELD, expires, 0, 0, 0);
    }
  }

  /** A claim that was asked for, or offered to an entry. */
  record Ordered(Origin origin, Standing standing) implements ClaimRow {
    @Override
    public ClaimRow with(Origin origin, Standing changed) {
      return new Ordered(origin, changed);
    }
  }

  /** A draw that won. It takes one sequence number for the draw, and one for the claim. */
  record Won(Origin origin, Standing standing, Records.DrawRecord draw)
      implements ClaimRow, DrawRow {
    @Override
    public ClaimRow with(Origin origin, Standing changed) {
      return new Won(origin, changed, draw.with(changed.claim));
    }

    @Override
    public int seqs() {
      return 2;
    }
  }

  /** A claim from before Doorbuster, with when it was imported and how it stood then. */
  record Imported(Origin origin, Standing standing, long at, ClaimState state, int partRefunded)
      implements ClaimRow {
    @Override
    public ClaimRow with(Origin origin, Standing changed) {
      return new Imported(origin, changed, at, state, partRefunded);
    }

    @Override
    public ClaimRecord claimAsMade() {
      ClaimRecord granted = standing.asGranted();
      return granted.with(
          state,
          granted.expiresMillis(),
          granted.confirmedMillis(),
          state == ClaimState.CANCELLED ? at : 0,
          partRefunded);
    }
  }

  Standing standing();

  ClaimRow with(Origin origin, Standing changed);

  default ClaimRow with(Standing changed) {
    return with(origin(), changed);
  }

  default ClaimRecord claim() {
    return standing().claim;
  }

  /** Tells whether it joined its basket after that was made. */
  default boolean addedLater() {
    return claim().basketSeq() != 0 && seq() >= claim().basketSeq() + origin().groupSize();
  }

  /** Returns the claim as its first event showed it. */
  default ClaimRecord claimAsMade() {
    return standing().asGranted();
  }

  @Override
  default List<Charge> charges() {
    return standing().charges;
  }

  @Override
  default long counted(Limit limit) {
    ClaimRecord claim = claim();
    boolean neverTakenUp = claim.entrySeq() != 0 && claim.confirmedMillis() == 0;
    return limit.refill() || neverTakenUp ? claim.units() : claim.quantity();
  }
}
