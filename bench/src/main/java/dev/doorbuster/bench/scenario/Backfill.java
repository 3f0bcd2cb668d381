package dev.doorbuster.bench.scenario;

import dev.doorbuster.bench.measure.Checks;
import dev.doorbuster.bench.measure.Ids;
import dev.doorbuster.bench.measure.Load;
import dev.doorbuster.bench.measure.Sample;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Gives a sale a long past, by SQL, since granting it would take minutes. The ledger must hold one
 * claim, which is copied for other users. The engine's own audit judges the result.
 *
 * <p>The users are spread evenly over the range of random ones, so later claims land all over the
 * index. They are written in order, which is what makes this quick.
 */
final class Backfill {
  private static final int ROWS_PER_STATEMENT = 50_000;
  private static final int WRITERS = 2;

  private final TestDatabase ledger;
  private final boolean postgres;
  private final long copies;
  private final long version;

  private Backfill(TestDatabase ledger, long copies) {
    this.ledger = ledger;
    this.postgres = ledger.kind() == Database.POSTGRESQL;
    this.copies = copies;
    this.version = ledger.queryLong("SELECT version FROM doorbuster_campaign");
  }

  static void copyTheOneClaim(TestDatabase ledger, long copies) throws Exception {
    new Backfill(ledger, copies).run();
  }

  private void run() throws Exception {
    ledger.execute(
        "CREATE TABLE model AS SELECT campaign_no, created_at, role, item_no, quantity, state"
            + " FROM doorbuster_claim");
    Checks.equal("claims to copy", ledger.queryLong("SELECT COUNT(*) FROM model"), 1);
    ledger.execute("CREATE TABLE salts (n BIGINT PRIMARY KEY, salt CHAR(16) NOT NULL)");
    ledger.execute(
        IntStream.range(0, ROWS_PER_STATEMENT)
            .mapToObj(n -> "(" + n + ",'" + Ids.random() + "')")
            .collect(Collectors.joining(",", "INSERT INTO salts VALUES ", "")));

    // Each writer has a range of its own, so that both append.
    long share = (copies + WRITERS - 1) / WRITERS;
    AtomicLong next = new AtomicLong();
    Sample written =
        Load.blocking(WRITERS, () -> write(next.getAndAdd(share), share))
            .run(Shop.untilDone(WRITERS));
    Checks.equal("writers that finished", written.expected(), WRITERS);

    ledger.execute(
        """
        UPDATE doorbuster_item SET sold = sold + %1$d, claims = claims + %1$d,
          confirmed_claims = confirmed_claims + %1$d, version = %2$d"""
            .formatted(copies, version + copies));
    ledger.execute("UPDATE doorbuster_campaign SET version = " + (version + copies));
    settle();
  }

  private boolean write(long first, long count) throws SQLException {
    long end = Math.min(copies, first + count);
    long stride = (1L << 48) / copies;
    try (Connection connection = ledger.connect();
        Statement statement = connection.createStatement()) {
      connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
      for (long from = first; from < end; from += ROWS_PER_STATEMENT) {
        String place = "(" + from + " + n) * " + stride;
        String digits = postgres ? "TO_HEX(" + place + ")" : "LOWER(HEX(" + place + "))";
        statement.executeUpdate(
            """
            INSERT INTO doorbuster_claim (campaign_no, seq, user_id, idem_key, created_at, role,
              item_no, quantity, state)
            SELECT campaign_no, %d + n, CONCAT(LPAD(%s, 12, '0'), LEFT(salt, 4)), salt, created_at,
              role, item_no, quantity, state
            FROM model CROSS JOIN salts WHERE n < %d"""
                .formatted(version + 1 + from, digits, end - from));
      }
    }
    return true;
  }

  /** Writes the new pages out now, or that work would slow down the contenders that run next. */
  private void settle() {
    if (postgres) {
      ledger.execute("VACUUM ANALYZE doorbuster_claim");
      ledger.execute("CHECKPOINT");
    } else {
      ledger.execute("ANALYZE TABLE doorbuster_claim");
      ledger.execute("FLUSH TABLES doorbuster_claim FOR EXPORT");
    }
  }
}
