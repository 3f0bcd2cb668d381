package dev.doorbuster.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Replication of the binary log, by position. Commands are in MySQL's words. */
final class MysqlReplicator implements Replicator {
  private static final Pattern POSITION = Pattern.compile("^-- CHANGE .* TO (.*);");

  private final Database kind;
  private final List<String> extraArgs;
  private int servers;

  MysqlReplicator(Database kind, List<String> extraArgs) {
    this.extraArgs = extraArgs;
    this.kind = kind;
  }

  @Override
  public List<String> arguments() {
    List<String> arguments =
        new ArrayList<>(
            List.of("--server-id=" + ++servers, "--log-bin=binlog", "--relay-log=relay"));
    arguments.addAll(List.of("--binlog-format=ROW", "--sync-binlog=1"));
    if (kind == Database.MYSQL) {
      arguments.add("--plugin-load=semisync_source.so;semisync_replica.so");
      // With workers, having read the whole relay log would not mean having applied it.
      arguments.add("--replica-parallel-workers=0");
    }
    arguments.add(spell("--rpl_semi_sync_source_wait_point=AFTER_SYNC"));
    arguments.add(spell("--rpl_semi_sync_source_timeout=1000000000"));
    arguments.addAll(extraArgs);
    return arguments;
  }

  @Override
  public DatabaseServer replicaOf(TestDatabase primary, int linkPort, boolean fakeClock) {
    Path dump =
        Clients.dump(primary, kind == Database.MYSQL ? "--source-data=2" : "--master-data=2");
    DatabaseServer replica = new DatabaseServer(kind, arguments(), fakeClock, null);
    replica.fresh().load(dump);
    replica.setReadOnly(true);
    run(replica, "SET GLOBAL rpl_semi_sync_replica_enabled = 1");
    run(
        replica,
        "CHANGE REPLICATION SOURCE TO SOURCE_HOST = '%s', SOURCE_PORT = %d, SOURCE_USER = '%s',"
                .formatted(Ports.HOST, linkPort, Installation.ADMIN)
            + " SOURCE_PASSWORD = '%s', SOURCE_CONNECT_RETRY = 1, ".formatted(primary.password())
            + (kind == Database.MYSQL
                ? "GET_SOURCE_PUBLIC_KEY = 1, SOURCE_RETRY_COUNT = 100000, "
                : "MASTER_USE_GTID = no, ")
            + positionIn(dump));
    run(replica, "START REPLICA");
    return replica;
  }

  @Override
  public void makeSynchronous(DatabaseServer primary) {
    run(primary, "SET GLOBAL rpl_semi_sync_source_enabled = 1");
    Await.until(
        "a semi-synchronous replica",
        () -> show(primary, "STATUS LIKE 'rpl_semi_sync_source_clients'", "Value").equals("1"));
  }

  @Override
  public void awaitCaughtUp(DatabaseServer primary, DatabaseServer replica) {
    String status = kind == Database.MYSQL ? "BINARY LOG STATUS" : "MASTER STATUS";
    awaitApplied(replica, show(primary, status, "File"), show(primary, status, "Position"));
  }

  @Override
  public void promote(DatabaseServer replica) {
    // The relay log can end inside a transaction, so its last position may never be applied.
    Await.until(
        "the replica to apply what it has",
        () ->
            !show(replica, "REPLICA STATUS", "Replica_IO_Running").equals("Yes")
                && show(replica, "REPLICA STATUS", "Replica_SQL_Running_State")
                    .contains("has read all relay log"));
    run(replica, "STOP REPLICA");
    run(replica, "RESET REPLICA ALL");
    replica.setReadOnly(false);
  }

  private void awaitApplied(DatabaseServer replica, String file, String position) {
    String applied =
        spell("SELECT COALESCE(SOURCE_POS_WAIT('%s', %s, 1), -1)".formatted(file, position));
    Await.until("the replica to catch up", () -> replica.system().queryLong(applied) >= 0);
  }

  private static String positionIn(Path dump) {
    try (Stream<String> lines = Files.lines(dump, StandardCharsets.ISO_8859_1)) {
      return lines
          .map(POSITION::matcher)
          .filter(Matcher::matches)
          .map(found -> found.group(1))
          .filter(position -> position.contains("_LOG_POS"))
          .findFirst()
          .orElseThrow();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void run(DatabaseServer server, String sql) {
    server.system().execute(spell(sql));
  }

  private String show(DatabaseServer server, String what, String column) {
    try (Connection connection = server.system().connect();
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(spell("SHOW " + what))) {
      rows.next();
      return rows.getString(spell(column));
    } catch (SQLException e) {
      throw new IllegalStateException(what, e);
    }
  }

  private String spell(String text) {
    return kind == Database.MYSQL
        ? text
        : text.replace("REPLICATION SOURCE", "MASTER")
            .replace("SOURCE_", "MASTER_")
            .replace("_source_", "_master_")
            .replace("_replica_", "_slave_")
            .replace("Replica_", "Slave_");
  }
}
