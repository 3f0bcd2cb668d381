package dev.doorbuster;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A page of what one user has in all campaigns. It can be short, or empty, and still have a next.
 */
public interface UserRecords {
  /** Returns the claims, wins included. */
  List<Claim> claims();

  /** Returns the draws. */
  List<Draw> draws();

  /** Returns the entries. */
  List<Entry> entries();

  /** Returns the ids of the campaigns in which the user was given chances, and has not drawn. */
  List<String> onlyChancesIn();

  /** Returns the cursor for {@link Query#withAfter}, or null at the end. */
  @Nullable String next();
}
