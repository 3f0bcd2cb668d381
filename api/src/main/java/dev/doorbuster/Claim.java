package dev.doorbuster;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Units granted to a user. */
public interface Claim {
  /** Returns the id, unique within the campaign. */
  String id();

  /** Returns the campaign's id. */
  String campaign();

  /** Returns the user. */
  String user();

  /** Returns the idempotency key that made it. */
  String key();

  /** Returns the caller's own text, if any. */
  @Nullable String reference();

  /** Returns the item's id. */
  String item();

  /** Returns the number of units. */
  int quantity();

  /** Returns the state. */
  ClaimState state();

  /** Returns when it was granted. */
  Instant createdAt();

  /** Returns when its hold runs or ran out; null if it never was held. */
  @Nullable Instant expiresAt();

  /** Returns when it was confirmed, if it was. */
  @Nullable Instant confirmedAt();

  /** Returns when it was cancelled, if it was. */
  @Nullable Instant cancelledAt();

  /** Returns how many of its units have been refunded. */
  int refunded();

  /** Returns the id of the basket that it is a line of, if any. */
  @Nullable String basket();

  /** Returns the id of the entry that it was offered to, if any. */
  @Nullable String entry();

  /**
   * Returns one code for each unit, once a claim on an item with codes has been confirmed. A refund
   * leaves them as they are. The claim in an event has none.
   */
  List<String> codes();
}
