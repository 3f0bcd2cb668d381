package dev.doorbuster.internal.sql;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.doorbuster.Inputs;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Keeps a migration from changing the tables under nodes of format 2. */
final class OlderNodes {
  /** They sign the roll every two seconds. */
  private static final long WATCH_NANOS = SECONDS.toNanos(5);

  /** A node's line on their roll: its name, the last call that it answered, and its beat. */
  private static final Pattern SIGNATURE = Pattern.compile("\\[\"(\\p{XDigit}+)\",\\d+,(\\d+)]");

  private OlderNodes() {}

  /**
   * Returns why the tables cannot be upgraded now, or null. A node that was killed is no reason.
   */
  static @Nullable String obstacle(Session session) throws SQLException {
    Map<String, String> first = beats(session);
    long started = session.ticker().nanos();
    while (!first.isEmpty() && session.ticker().nanos() - started < WATCH_NANOS) {
      LockSupport.parkNanos(WATCH_NANOS / 25);
      Map<String, String> now = beats(session);
      first.keySet().retainAll(now.keySet());
      for (Map.Entry<String, String> node : now.entrySet()) {
        if (!node.getValue().equals(first.get(node.getKey()))) {
          return "the node "
              + node.getKey()
              + " of an older release is running: stop all nodes first";
        }
      }
    }
    // What was handed in for a repair is written for the old tables.
    String repaired =
        session.one("SELECT id FROM doorbuster_campaign WHERE recovery = 1", Row::text);
    session.rollback();
    return repaired == null
        ? null
        : "lost commits of campaign "
            + Inputs.quote(repaired)
            + " are being put back: let a node of the older release finish that first";
  }

  private static Map<String, String> beats(Session session) throws SQLException {
    Map<String, String> beats = new HashMap<>();
    session.query(
        "SELECT state FROM doorbuster_roll",
        row ->
            SIGNATURE
                .matcher(row.text())
                .results()
                .forEach(node -> beats.put(node.group(1), node.group(2))));
    session.rollback();
    return beats;
  }
}
