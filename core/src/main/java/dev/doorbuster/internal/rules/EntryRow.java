package dev.doorbuster.internal.rules;

import dev.doorbuster.Limit;
import dev.doorbuster.internal.model.EntryRecord;
import java.util.List;

/** A row that holds an entry of a waiting list or a raffle. */
public record EntryRow(Origin origin, EntryRecord entry, List<Charge> charges)
    implements LedgerRow {
  @Override
  public long counted(Limit limit) {
    return entry.waiting() ? entry.quantity() : 0;
  }
}
