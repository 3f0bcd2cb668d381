package dev.doorbuster.bench.peer;

import com.zaxxer.hikari.HikariDataSource;
import dev.doorbuster.bench.measure.Checks;
import dev.doorbuster.bench.measure.Contender;
import dev.doorbuster.bench.measure.Ids;
import dev.doorbuster.bench.measure.Load;
import dev.doorbuster.bench.measure.Trial;
import dev.doorbuster.bench.stage.Stage;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.TestDatabase;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/** The ceiling: the row that a grant writes, inserted in batches with no lock, read or rule. */
public final class BareInsert {
  private static final int ROWS = 1000;
  private static final List<Integer> WRITERS = List.of(1, 2, 4);
  private static final String INSERT =
      "INSERT INTO bare_claim (campaign_no, seq, user_id, idem_key, created_at, role, item_no,"
          + " quantity, state) VALUES ";
  private static final String ROW = "(?, ?, ?, ?, ?, 1, 0, 1, 1)";
  private static final int PARAMETERS_PER_ROW = 5;
  private static final String MULTI_ROW = INSERT + String.join(",", Collections.nCopies(ROWS, ROW));

  private final TestDatabase ledger;
  private final HikariDataSource pool;
  private int campaigns;

  /** Copies the table of claims, with its indexes, from a database that holds a ledger. */
  public BareInsert(TestDatabase ledger) {
    this.ledger = ledger;
    pool = ledger.dataSource(Collections.max(WRITERS));
    pool.setMinimumIdle(Collections.max(WRITERS));
    pool.setAutoCommit(false);
    if (ledger.kind() == Database.POSTGRESQL) {
      ledger.execute("CREATE TABLE bare_claim (LIKE doorbuster_claim INCLUDING ALL)");
      pool.addDataSourceProperty("prepareThreshold", "1");
    } else {
      ledger.execute("CREATE TABLE bare_claim LIKE doorbuster_claim");
      pool.addDataSourceProperty("useServerPrepStmts", "true");
    }
    Stage.filled(pool);
  }

  /** Returns it with each number of writers, and on MariaDB also with the bulk protocol. */
  public Contender contender(String name) {
    Map<String, Trial.Setup> settings = new LinkedHashMap<>();
    for (int writers : WRITERS) {
      String label = writers + " × " + ROWS + " rows";
      settings.put(label, pace -> trial(writers, false));
      if (ledger.kind() == Database.MARIADB) {
        settings.put(label + " in bulk", pace -> trial(writers, true));
      }
    }
    return new Contender(name, settings, false);
  }

  private Trial trial(int writers, boolean bulk) {
    int campaign = ++campaigns;
    AtomicLong seq = new AtomicLong();
    Load batches = Load.blocking(writers, () -> insert(campaign, seq.getAndAdd(ROWS), bulk));
    String count = "SELECT COUNT(*) FROM bare_claim WHERE campaign_no = " + campaign;
    return Trial.of(pace -> batches.run(pace).times(ROWS))
        .checked(sample -> Checks.stored("bare rows", ledger.queryLong(count), sample));
  }

  private boolean insert(int campaign, long firstSeq, boolean bulk) throws SQLException {
    long now = System.currentTimeMillis();
    try (Connection connection = pool.getConnection();
        PreparedStatement insert = connection.prepareStatement(bulk ? INSERT + ROW : MULTI_ROW)) {
      for (int row = 0; row < ROWS; row++) {
        int at = bulk ? 0 : row * PARAMETERS_PER_ROW;
        insert.setInt(at + 1, campaign);
        insert.setLong(at + 2, firstSeq + row);
        insert.setString(at + 3, Ids.random());
        insert.setString(at + 4, Ids.random());
        insert.setLong(at + 5, now);
        if (bulk) {
          insert.addBatch();
        }
      }
      if (bulk) {
        insert.executeBatch();
      } else {
        insert.executeUpdate();
      }
      connection.commit();
      return true;
    }
  }
}
