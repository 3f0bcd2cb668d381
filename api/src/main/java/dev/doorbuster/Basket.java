package dev.doorbuster;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Claims on several items that were granted together, and are confirmed or run out together. */
public interface Basket {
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

  /** Returns the state of the lines that were not cancelled, or cancelled if all were. */
  ClaimState state();

  /** Returns when its holds run or ran out; null if it never was held. */
  @Nullable Instant expiresAt();

  /** Returns its lines, oldest first. Those that a change took out are there, as cancelled. */
  List<Claim> claims();
}
