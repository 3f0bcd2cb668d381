package dev.doorbuster.internal.sql;

import dev.doorbuster.internal.async.Ticker;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The recent changes to the ledger's own tables, such as keys and policies, that this node has made
 * or seen. Each can run again, and does when the database may have lost it.
 */
public final class Redo {
  private static final int CHANGES_MAX = 1000;

  private record Change(long order, Database.Work<?> work, long nanos) {}

  private final Ticker ticker;
  private final Map<String, Change> changes = new LinkedHashMap<>();

  Redo(Ticker ticker) {
    this.ticker = ticker;
  }

  /** Keeps the latest change of a subject. Its work must leave a later one in the ledger alone. */
  public synchronized void remember(String subject, long order, Database.Work<?> work) {
    if (order > order(subject)) {
      changes.remove(subject);
      changes.put(subject, new Change(order, work, ticker.nanos()));
    }
    if (changes.size() > CHANGES_MAX) {
      changes.remove(changes.keySet().iterator().next());
    }
  }

  /** Returns the order of the change that is kept for a subject, or 0. */
  public synchronized long order(String subject) {
    Change change = changes.get(subject);
    return change == null ? 0 : change.order;
  }

  public void run(Session session) throws SQLException {
    List<Change> all;
    synchronized (this) {
      all = List.copyOf(changes.values());
    }
    if (!all.isEmpty()) {
      session.number("SELECT id FROM doorbuster_meta" + session.dialect().forUpdate());
    }
    for (Change change : all) {
      change.work.run(session);
    }
  }

  public synchronized void forgetOlderThan(long ageNanos) {
    changes.values().removeIf(change -> ticker.nanos() - change.nanos >= ageNanos);
  }
}
