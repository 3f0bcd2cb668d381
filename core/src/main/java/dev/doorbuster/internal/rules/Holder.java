package dev.doorbuster.internal.rules;

import dev.doorbuster.Limit;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Whom units are counted against: a user, and the hashes of the identities that limits name. */
public record Holder(String user, Map<String, String> identities) {
  /** Returns whom a limit counts for, or null if that identity was not given. */
  public @Nullable String under(Limit limit) {
    return limit.per().equals(Limit.USER) ? user : identities.get(limit.per());
  }
}
