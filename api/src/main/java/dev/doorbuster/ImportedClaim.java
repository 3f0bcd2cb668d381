package dev.doorbuster;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A claim that was granted before Doorbuster. It is known by its user, key and item.
 *
 * @param row names it in a refusal, such as its row in a file
 * @param refunded how many of its units have been refunded
 * @param createdAt when it was granted; null for the time of the import
 * @param expiresAt when a hold runs out; null for the campaign's hold, from the import
 * @param inBasket whether it is a line of the basket with its user and key
 */
public record ImportedClaim(
    long row,
    String user,
    String item,
    String key,
    long quantity,
    ClaimState state,
    long refunded,
    @Nullable String reference,
    @Nullable Instant createdAt,
    @Nullable Instant expiresAt,
    boolean inBasket) {
  /** Checks the values. */
  public ImportedClaim {
    Inputs.text("user", user);
    Inputs.item("item", item);
    Inputs.key(key);
    Inputs.quantity("quantity", quantity);
    Inputs.range(
        "refunded",
        refunded,
        0,
        switch (state) {
          case HELD, EXPIRED -> 0;
          case CONFIRMED -> quantity - 1;
          case CANCELLED -> quantity;
        });
    Inputs.reference(reference);
    createdAt = Inputs.time("createdAt", createdAt);
    expiresAt = Inputs.time("expiresAt", expiresAt);
  }

  /** Makes a claim that is in no basket. */
  public ImportedClaim(
      long row,
      String user,
      String item,
      String key,
      long quantity,
      ClaimState state,
      long refunded,
      @Nullable String reference,
      @Nullable Instant createdAt,
      @Nullable Instant expiresAt) {
    this(row, user, item, key, quantity, state, refunded, reference, createdAt, expiresAt, false);
  }

  /** Returns a confirmed claim. */
  public static ImportedClaim of(long row, String user, String item, String key, long quantity) {
    return new ImportedClaim(
        row, user, item, key, quantity, ClaimState.CONFIRMED, 0, null, null, null);
  }
}
