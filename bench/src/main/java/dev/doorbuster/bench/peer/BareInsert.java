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
import java.sql.Statement;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** The ceiling: the row that a grant writes, inserted in batches with no lock, read or rule. */
public final class BareInsert {
  private static final int ROWS = 1000;
  private static final List<Integer> WRITERS = List.of(1, 2, 4);
  private static final String INSERT =
      "INSERT INTO bare_claim (campaign_no, seq, user_id, idem_key, created_at, role, item_no,"
          + " quantity, state) ";
  private static final String ROW = "(?, ?, ?, ?, ?, 1, 0, 1, 1)";
  private static final int PARAMETERS_PER_ROW = 5;
  private static final String MULTI_ROW =
      INSERT + "VALUES " + String.join(",", Collections.nCopies(ROWS, ROW));
  private static final String FROM_ARRAYS =
      INSERT
          + "SELECT ?, ? + n, buyer, request, ?, 1, 0, 1, 1"
          + " FROM UNNEST(?::text[], ?::text[]) WITH ORDINALITY AS given (buyer, request, n)";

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

  /** Returns it with each number of writers, and each way to send rows that suits the database. */
  public Contender contender(String name) {
    Map<String, Sender> senders = new LinkedHashMap<>();
    switch (ledger.kind()) {
      case MARIADB -> senders.put("in bulk", BareInsert::inBulk);
      case POSTGRESQL -> senders.put("as arrays", BareInsert::asArrays);
      default -> senders.put("prepared", BareInsert::prepared);
    }
    senders.put("as text", BareInsert::asText);
    Map<String, Trial.Setup> settings = new LinkedHashMap<>();
    for (int writers : WRITERS) {
      senders.forEach(
          (way, sender) ->
              settings.put(
                  writers + " × " + ROWS + " rows " + way, pace -> trial(writers, sender)));
    }
    return new Contender(name, settings, false);
  }

  private Trial trial(int writers, Sender sender) {
    int campaign = ++campaigns;
    AtomicLong seq = new AtomicLong();
    Load batches =
        Load.blocking(
            writers,
            () -> {
              try (Connection connection = pool.getConnection()) {
                sender.send(connection, campaign, seq.getAndAdd(ROWS), System.currentTimeMillis());
                connection.commit();
                return true;
              }
            });
    String count = "SELECT COUNT(*) FROM bare_claim WHERE campaign_no = " + campaign;
    return Trial.of(pace -> batches.run(pace).times(ROWS))
        .checked(sample -> Checks.stored("bare rows", ledger.queryLong(count), sample));
  }

  private static void inBulk(Connection connection, int campaign, long seq, long now)
      throws SQLException {
    try (PreparedStatement insert = connection.prepareStatement(INSERT + "VALUES " + ROW)) {
      for (int row = 0; row < ROWS; row++) {
        bind(insert, 0, campaign, seq + row, now);
        insert.addBatch();
      }
      insert.executeBatch();
    }
  }

  private static void prepared(Connection connection, int campaign, long seq, long now)
      throws SQLException {
    try (PreparedStatement insert = connection.prepareStatement(MULTI_ROW)) {
      for (int row = 0; row < ROWS; row++) {
        bind(insert, row * PARAMETERS_PER_ROW, campaign, seq + row, now);
      }
      insert.executeUpdate();
    }
  }

  private static void asArrays(Connection connection, int campaign, long seq, long now)
      throws SQLException {
    try (PreparedStatement insert = connection.prepareStatement(FROM_ARRAYS)) {
      insert.setInt(1, campaign);
      insert.setLong(2, seq - 1);
      insert.setLong(3, now);
      insert.setObject(4, Stream.generate(Ids::random).limit(ROWS).toArray(String[]::new));
      insert.setObject(5, Stream.generate(Ids::random).limit(ROWS).toArray(String[]::new));
      insert.executeUpdate();
    }
  }

  private static void asText(Connection connection, int campaign, long seq, long now)
      throws SQLException {
    StringBuilder sql = new StringBuilder(ROWS * 80).append(INSERT).append("VALUES ");
    for (int row = 0; row < ROWS; row++) {
      sql.append(row == 0 ? "(" : ",(").append(campaign).append(',').append(seq + row);
      sql.append(",'").append(Ids.random()).append("','").append(Ids.random()).append("',");
      sql.append(now).append(",1,0,1,1)");
    }
    try (Statement insert = connection.createStatement()) {
      insert.setEscapeProcessing(false);
      insert.executeUpdate(sql.toString());
    }
  }

  private static void bind(PreparedStatement insert, int after, int campaign, long seq, long now)
      throws SQLException {
    insert.setInt(after + 1, campaign);
    insert.setLong(after + 2, seq);
    insert.setString(after + 3, Ids.random());
    insert.setString(after + 4, Ids.random());
    insert.setLong(after + 5, now);
  }

  /** Sends one batch of new rows, numbered from {@code seq}. */
  private interface Sender {
    void send(Connection connection, int campaign, long seq, long now) throws SQLException;
  }
}
