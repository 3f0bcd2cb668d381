package dev.doorbuster.internal.model;

import dev.doorbuster.Claim;
import dev.doorbuster.ClaimState;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A claim. Its times are milliseconds. They and the sequence numbers are 0 where there is none.
 *
 * @param partRefunded the units refunded while others were left
 * @param codes only in what a caller is shown
 */
public record ClaimRecord(
    String campaign,
    long seq,
    String user,
    String key,
    @Nullable String reference,
    int itemNo,
    String item,
    int quantity,
    long basketSeq,
    long entrySeq,
    long createdMillis,
    ClaimState state,
    long expiresMillis,
    long confirmedMillis,
    long cancelledMillis,
    int partRefunded,
    List<String> codes)
    implements Claim {
  @Override
  public String id() {
    return RowIds.of(RowIds.CLAIM, seq, campaign, user, key);
  }

  @Override
  public @Nullable String basket() {
    return basketSeq == 0 ? null : RowIds.of(RowIds.BASKET, basketSeq, campaign, user, key);
  }

  @Override
  public @Nullable String entry() {
    return entrySeq == 0 ? null : RowIds.of(RowIds.ENTRY, entrySeq, campaign, user, key);
  }

  @Override
  public int refunded() {
    return state == ClaimState.CANCELLED && confirmedMillis != 0 ? quantity : partRefunded;
  }

  @Override
  public Instant createdAt() {
    return Instant.ofEpochMilli(createdMillis);
  }

  @Override
  public @Nullable Instant expiresAt() {
    return instant(expiresMillis);
  }

  @Override
  public @Nullable Instant confirmedAt() {
    return instant(confirmedMillis);
  }

  @Override
  public @Nullable Instant cancelledAt() {
    return instant(cancelledMillis);
  }

  /** Returns the units that it keeps from others. */
  public int units() {
    return state == ClaimState.HELD || state == ClaimState.CONFIRMED ? quantity - partRefunded : 0;
  }

  public boolean due(long now) {
    return state == ClaimState.HELD && expiresMillis <= now;
  }

  /** A hold is expired at its time, whether or not that has been written yet. */
  public ClaimRecord asOf(long now) {
    return due(now) ? with(ClaimState.EXPIRED, 0, 0) : this;
  }

  public ClaimRecord with(ClaimState changed, long confirmed, long cancelled) {
    return with(changed, expiresMillis, confirmed, cancelled, partRefunded);
  }

  public ClaimRecord with(
      ClaimState changed, long expires, long confirmed, long cancelled, int refunded) {
    return copy(quantity, changed, expires, confirmed, cancelled, refunded, codes);
  }

  public ClaimRecord withQuantity(int changed) {
    return copy(
        changed, state, expiresMillis, confirmedMillis, cancelledMillis, partRefunded, codes);
  }

  public ClaimRecord withCodes(List<String> given) {
    return copy(
        quantity, state, expiresMillis, confirmedMillis, cancelledMillis, partRefunded, given);
  }

  private ClaimRecord copy(
      int units,
      ClaimState changed,
      long expires,
      long confirmed,
      long cancelled,
      int refunded,
      List<String> given) {
    return new ClaimRecord(
        campaign,
        seq,
        user,
        key,
        reference,
        itemNo,
        item,
        units,
        basketSeq,
        entrySeq,
        createdMillis,
        changed,
        expires,
        confirmed,
        cancelled,
        refunded,
        given);
  }

  /** Leaves the codes out, since a claim may be logged. */
  @Override
  public String toString() {
    return "Claim[%s of %s, user=%s, key=%s, item=%s, quantity=%s, state=%s, refunded=%s]"
        .formatted(id(), campaign, user, key, item, quantity, state, refunded());
  }

  private static @Nullable Instant instant(long millis) {
    return millis == 0 ? null : Instant.ofEpochMilli(millis);
  }
}
