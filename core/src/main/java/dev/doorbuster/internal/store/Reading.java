package dev.doorbuster.internal.store;

import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.LoadedRows;
import dev.doorbuster.internal.rules.Lookup;
import dev.doorbuster.internal.rules.Needs;
import dev.doorbuster.internal.sql.Row;
import dev.doorbuster.internal.sql.RowFilter;
import dev.doorbuster.internal.sql.Session;
import java.sql.SQLException;
import java.util.List;

/** One round of reading for a draft, as the tables see it. */
public record Reading(
    Session session,
    Draft draft,
    Needs needs,
    LoadedRows loaded,
    RecentHolds holds,
    WaitlistHeads heads) {
  /** Returns the campaign as the ledger has it. */
  public Snapshot campaign() {
    return draft.before();
  }

  /** Returns a clause that picks the campaign's rows. */
  public String where() {
    return " WHERE " + session.dialect().campaign(campaign().no());
  }

  /** Runs a query, given up to its WHERE, for those of the campaign's rows that a filter picks. */
  void query(String select, RowFilter filter, Row.Handler handler) throws SQLException {
    if (filter.size() > 0) {
      session.queryEach(select + where() + " AND", filter, handler);
    }
  }

  /** Takes the lookups of one type on. Each finds nothing, unless a value is then loaded for it. */
  public <L extends Lookup<?>> List<L> take(Class<L> type) {
    if (needs.lookups().isEmpty()) {
      return List.of();
    }
    List<L> taken = needs.lookups().stream().filter(type::isInstance).map(type::cast).toList();
    for (Lookup<?> lookup : taken) {
      needs.lookups().remove(lookup);
      loaded.put(lookup, null);
    }
    return taken;
  }

  /** Tells whether a user who has been loaded has totals, and so may have many rows. */
  boolean hasTotals(String user) {
    return loaded.user(user).totals() != null;
  }
}
