package dev.doorbuster.internal.recovery;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.internal.sql.Database;
import dev.doorbuster.internal.sql.Server;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.sql.SqlErrors;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Knows the server that holds a shard, and whether anything may be sold on it. */
final class ServerWatch {
  private static final Logger LOG = LoggerFactory.getLogger(ServerWatch.class);
  private static final long RECENT_NANOS = SECONDS.toNanos(30);

  /** A failover leaves a server for good, though old connections may lead there a few times. */
  private static final int RETURNS_MAX = 6;

  private final Database database;
  private final int shard;
  private final boolean allowsLossy;
  private final Map<String, Long> leftNanos = new HashMap<>();
  private final Deque<Long> returnNanos = new ArrayDeque<>();
  private String current = "";
  private volatile @Nullable Server server;
  private volatile @Nullable DoorbusterException lossy;
  private volatile @Nullable DoorbusterException several;

  ServerWatch(Database database, int shard, boolean allowsLossy) {
    this.database = database;
    this.shard = shard;
    this.allowsLossy = allowsLossy;
  }

  @Nullable Server last() {
    return server;
  }

  /** Describes the server of that name, which a session has reached. */
  Server at(Session session, String name, boolean afresh) throws SQLException {
    Server known = server;
    boolean same = known != null && known.name().equals(name);
    if (known != null && same && !afresh) {
      return known;
    }
    Server found = Server.describe(session, shard, name);
    // Settings that change under a running sale do not stop it: its next restart counts as a move.
    boolean refused = found.lossy() && !allowsLossy && (!same || lossy != null);
    if (found.lossy() && !(same && requireNonNull(known).lossy())) {
      LOG.warn(
          "The database does not flush on commit ({}): {}",
          String.join("; ", found.risks()),
          refused ? "nothing is sold on it" : "a crash can lose grants");
    }
    lossy =
        refused
            ? SqlErrors.unavailable(new SQLException(Server.refusal(found.risks()).getMessage()))
            : null;
    server = found;
    return found;
  }

  /** Notes the server that the roll was read from, or that a node has written to. */
  synchronized void met(String name) {
    long nanos = database.ticker().nanos();
    leftNanos.values().removeIf(left -> nanos - left > RECENT_NANOS);
    returnNanos.removeIf(returned -> nanos - returned > RECENT_NANOS);
    if (!name.equals(current)) {
      leftNanos.put(current, nanos);
      current = name;
      if (leftNanos.remove(name) != null) {
        returnNanos.addLast(nanos);
      }
    }
    if (returnNanos.size() > RETURNS_MAX) {
      returnNanos.removeFirst();
    }
    if (returnNanos.isEmpty()) {
      several = null;
    } else if (returnNanos.size() == RETURNS_MAX && several == null) {
      several =
          DoorbusterException.of(
              Code.UNAVAILABLE,
              "the ledger's address keeps leading to several servers: send all nodes to one primary at a time");
      LOG.error(
          "Nothing is sold, as {}. They are {} and {}",
          several.getMessage(),
          name,
          leftNanos.keySet());
    }
  }

  /** Returns why nothing may be sold here, or null. */
  @Nullable DoorbusterException fault() {
    return several != null ? several : lossy;
  }
}
