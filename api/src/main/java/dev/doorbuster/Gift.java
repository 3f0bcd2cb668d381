package dev.doorbuster;

import java.time.Instant;

/** Extra chances given to a user. */
public interface Gift {
  /** Returns the user. */
  String user();

  /** Returns the idempotency key that gave them. */
  String key();

  /** Returns how many were given. */
  int count();

  /** Returns when. */
  Instant createdAt();
}
