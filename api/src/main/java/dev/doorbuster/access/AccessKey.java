package dev.doorbuster.access;

import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A key, without its secret. */
public interface AccessKey {
  /** Returns the name, which no other key ever has. */
  String name();

  /** Returns what it may do. */
  KeyRole role();

  /** Returns what it may do beyond its role. */
  Set<Right> can();

  /** Returns the only campaigns that it sees and touches, or null for the whole ledger. */
  @Nullable Set<String> campaigns();

  /** Returns when it stops working. */
  @Nullable Instant expiresAt();

  /** Returns when it was made. */
  Instant createdAt();

  /** Returns the name of the key that made it. */
  @Nullable String createdBy();

  /** Returns when it was last used on any node, to within a minute. */
  @Nullable Instant lastUsedAt();
}
