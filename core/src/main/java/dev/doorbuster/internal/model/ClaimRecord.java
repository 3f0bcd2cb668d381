package dev.doorbuster.internal.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.Claim;
import dev.doorbuster.ClaimState;
import java.time.Instant;
import java.util.HexFormat;
import java.util.zip.CRC32;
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

  /** Returns where to look for the claim with an id, or 0 if it is no such id. */
  public static long seqOf(String id) {
    return seq(id.substring(0, Math.max(0, id.indexOf('-'))));
  }

  /** Parses a sequence number; 0 if the text is none. */
  public static long seq(String text) {
    boolean digits = !text.isEmpty() && text.length() <= 18 && text.charAt(0) != '0';
    for (int i = 0; digits && i < text.length(); i++) {
      digits = text.charAt(i) >= '0' && text.charAt(i) <= '9';
    }
    return digits ? Long.parseLong(text) : 0;
  }

  /**
   * The sequence number and a check on whose claim it is. The number alone would name another
   * buyer's claim in another campaign, or after a restore. Shops store ids: this never changes.
   */
  @Override
  public String id() {
    CRC32 check = new CRC32();
    check.update((campaign + "\n" + user + "\n" + key).getBytes(UTF_8));
    return seq + "-" + HexFormat.of().toHexDigits((int) check.getValue());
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
