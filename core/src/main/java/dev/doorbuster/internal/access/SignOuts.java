package dev.doorbuster.internal.access;

import dev.doorbuster.DoorbusterException;
import dev.doorbuster.internal.sql.Database;
import dev.doorbuster.internal.sql.Rows;
import dev.doorbuster.internal.sql.Session;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.LoggerFactory;

/**
 * The sessions that were ended before their time. One counts on this node at once, and is written
 * as soon as the database takes it. Beyond the most that are kept, all older sessions end too.
 */
final class SignOuts {
  static final int KEPT_MAX = 2_000;

  private record Ended(long expiresAt, String id) {}

  private final Database database;
  private final TreeSet<Ended> ended =
      new TreeSet<>(Comparator.comparingLong(Ended::expiresAt).thenComparing(Ended::id));
  private final Set<Ended> unwritten = ConcurrentHashMap.newKeySet();

  SignOuts(Database database) {
    this.database = database;
  }

  void add(String id, long expiresAt) {
    Ended session = new Ended(expiresAt, id);
    synchronized (this) {
      unwritten.add(session);
      keep(session);
    }
    flush();
  }

  synchronized boolean contains(String id, long expiresAt) {
    return ended.contains(new Ended(expiresAt, id))
        || (ended.size() == KEPT_MAX && expiresAt <= ended.first().expiresAt);
  }

  private synchronized void keep(Ended session) {
    ended.add(session);
    if (ended.size() > KEPT_MAX) {
      unwritten.remove(ended.pollFirst());
    }
  }

  /** Takes over what other nodes have written. */
  void read(Session session) throws SQLException {
    session.query(
        "SELECT id, expires_at FROM doorbuster_sign_out",
        row -> keep(new Ended(row.number("expires_at"), row.text("id"))));
  }

  void flush() {
    Set<Ended> batch = Set.copyOf(unwritten);
    if (batch.isEmpty()) {
      return;
    }
    long needed = neededFrom();
    try {
      database.writeIdempotently(
          session -> {
            KeyTable.lock(session);
            Rows rows = new Rows("doorbuster_sign_out");
            batch.forEach(each -> rows.add().set("id", each.id).set("expires_at", each.expiresAt));
            session.insert(
                rows,
                session.dialect().onDuplicate("id")
                    + ("expires_at = " + session.dialect().proposed("expires_at")));
            session.update("DELETE FROM doorbuster_sign_out WHERE expires_at < " + needed);
            KeyTable.changed(session);
            return true;
          });
      unwritten.removeAll(batch);
    } catch (DoorbusterException e) {
      LoggerFactory.getLogger(SignOuts.class).debug("Sign-outs go on waiting", e);
    }
  }

  private synchronized long neededFrom() {
    return Math.max(
        database.wallClock().millis(), ended.size() == KEPT_MAX ? ended.first().expiresAt : 0);
  }
}
