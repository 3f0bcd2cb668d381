package dev.doorbuster.internal.model;

import dev.doorbuster.Claim;
import dev.doorbuster.ClaimState;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A claim. Its times are milliseconds, and 0 where there is none. */
public record ClaimRecord(
    String campaign,
    long seq,
    String user,
    String key,
    @Nullable String reference,
    int itemNo,
    String item,
    int quantity,
    ClaimState state,
    long createdMillis,
    long expiresMillis,
    long confirmedMillis,
    long cancelledMillis)
    implements Claim {

  /** Returns the sequence number that a claim's id stands for, or 0 if it is no such id. */
  public static long seqOf(String id) {
    boolean digits = !id.isEmpty() && id.length() <= 18 && id.charAt(0) != '0';
    for (int i = 0; digits && i < id.length(); i++) {
      digits = id.charAt(i) >= '0' && id.charAt(i) <= '9';
    }
    return digits ? Long.parseLong(id) : 0;
  }

  @Override
  public String id() {
    return Long.toString(seq);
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
    return state == ClaimState.HELD || state == ClaimState.CONFIRMED ? quantity : 0;
  }

  public boolean due(long now) {
    return state == ClaimState.HELD && expiresMillis <= now;
  }

  /** A hold is expired at its time, whether or not that has been written yet. */
  public ClaimRecord asOf(long now) {
    return due(now) ? with(ClaimState.EXPIRED, 0, 0) : this;
  }

  public ClaimRecord asMade() {
    return expiresMillis == 0
        ? with(ClaimState.CONFIRMED, createdMillis, 0)
        : with(ClaimState.HELD, 0, 0);
  }

  public ClaimRecord with(ClaimState changed, long confirmed, long cancelled) {
    return new ClaimRecord(
        campaign,
        seq,
        user,
        key,
        reference,
        itemNo,
        item,
        quantity,
        changed,
        createdMillis,
        expiresMillis,
        confirmed,
        cancelled);
  }

  private static @Nullable Instant instant(long millis) {
    return millis == 0 ? null : Instant.ofEpochMilli(millis);
  }
}
