package dev.doorbuster.internal.sql;

import dev.doorbuster.DoorbusterException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** PostgreSQL whose campaigns' tables Citus has distributed. The ledger's own stay as they are. */
final class Citus extends Postgres {
  private static final String DISTRIBUTED =
      "SELECT CAST(CAST(logicalrelid AS regclass) AS text) AS name, colocationid,"
          + " column_to_column_name(logicalrelid, partkey) AS key"
          + " FROM pg_dist_partition WHERE partmethod = 'h'";

  static boolean spreadsLedger(Connection connection) throws SQLException {
    return any(connection, "SELECT 1 FROM pg_extension WHERE extname = 'citus'")
        && any(connection, "SELECT 1 FROM (" + DISTRIBUTED + ") t WHERE name LIKE 'doorbuster%'");
  }

  private static boolean any(Connection connection, String query) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(query)) {
      return rows.next();
    }
  }

  @Override
  public boolean spread() {
    return true;
  }

  @Override
  public boolean hasWorkers() {
    return true;
  }

  /** A subselect would send the statement to every shard. */
  @Override
  public String campaign(long campaignNo) {
    return "campaign_no = " + campaignNo;
  }

  /** The workers hold the locks, so they need the isolation level and the time-outs too. */
  @Override
  void begin(Session session, String isolation, List<String> settings) throws SQLException {
    session.send(Write.unguarded("SET LOCAL citus.propagate_set_commands = 'local'"));
    super.begin(session, isolation, settings);
  }

  @Override
  void checkLayout(Session session) throws SQLException {
    List<String> together =
        session.list(
            ("WITH t AS (" + DISTRIBUTED + ") SELECT name FROM t WHERE key = 'campaign_no'")
                + " AND colocationid = (SELECT colocationid FROM t WHERE name = 'doorbuster_campaign')",
            Row::text);
    for (String table : Migrations.tables(true)) {
      if (!together.contains(table)) {
        throw DoorbusterException.invalid(
            "ledger",
            "table %s is not distributed by campaign_no together with doorbuster_campaign: run the"
                + " output of `doorbuster schema --dialect citus`",
            table);
      }
    }
  }
}
