package dev.doorbuster.internal.rules;

import dev.doorbuster.ClaimState;
import dev.doorbuster.EntryState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A claim or an entry as a lost commit left it: enough to make it again. */
public sealed interface KeptRow {
  LedgerRow.Origin origin();

  String item();

  /** How a claim came about. The order is stored. */
  enum Source {
    ORDER,
    OFFER,
    DRAW
  }

  /** Its times are 0 where it has none. */
  record OfClaim(
      LedgerRow.Origin origin,
      String item,
      int quantity,
      @Nullable String reference,
      Source source,
      ClaimState state,
      long expiresMillis,
      long confirmedMillis,
      int partRefunded,
      List<String> codes)
      implements KeptRow {}

  record OfEntry(
      LedgerRow.Origin origin,
      String item,
      int quantity,
      @Nullable String reference,
      EntryState state,
      int weight)
      implements KeptRow {}
}
