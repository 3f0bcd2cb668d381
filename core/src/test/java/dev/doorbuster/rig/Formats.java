package dev.doorbuster.rig;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.Doorbuster;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.Scratch;
import dev.doorbuster.testkit.TestDatabase;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Ledgers of an earlier format, and the shape that a migration must give them. */
public final class Formats {
  private static final Map<Ledger, List<String>> NEW_SHAPES = new ConcurrentHashMap<>();

  private Formats() {}

  /** Makes the tables of format 1, with the campaigns "sale", "wheel" and the deleted "old". */
  public static void fillFormatOne(TestDatabase database) {
    makeFormatOne(database);
    text("/ledgers/1.sql").lines().skip(1).forEach(database::execute);
  }

  public static void makeFormatOne(TestDatabase database) {
    String folder =
        switch (database.kind()) {
          case SQLITE -> "sqlite";
          case MARIADB, MYSQL -> "mysql";
          case POSTGRESQL -> "postgresql";
        };
    runScript(database, text("/dev/doorbuster/migrations/" + folder + "/1.sql"));
  }

  /** Runs the printed schema as far as format 2. */
  public static void upgradeToTwo(TestDatabase database) {
    String script = Doorbuster.schema(database.kind().name().toLowerCase(Locale.ROOT));
    runScript(database, script.substring(0, script.indexOf("-- Each backfill")));
  }

  /** Drops Doorbuster's tables, and makes them anew from the printed schema. */
  public static TestDatabase remake(TestDatabase database, String dialect) {
    String script = Doorbuster.schema(dialect);
    Pattern.compile("CREATE TABLE IF NOT EXISTS (\\w+)")
        .matcher(script)
        .results()
        .forEach(table -> database.execute("DROP TABLE IF EXISTS " + table.group(1)));
    try (Connection connection = database.connect();
        Statement statement = connection.createStatement()) {
      for (String sql : Pattern.compile(";\\s*\n").splitAsStream(script).toList()) {
        statement.execute(sql);
      }
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
    return database;
  }

  /** Runs a script as an administrator would, stopping at the first error. */
  public static void runScript(TestDatabase database, String script) {
    if (database.kind() == Database.SQLITE) {
      Stream.of(script.split(";\\s*\n")).forEach(database::execute);
      return;
    }
    try {
      database.load(Files.writeString(Scratch.folder("script").resolve("script.sql"), script));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the shape of a ledger that a node has made from nothing. */
  public static List<String> newShape(Ledger ledger) {
    return NEW_SHAPES.computeIfAbsent(
        ledger,
        unused -> {
          try (TestDatabase database = ledger.fresh()) {
            Doorbuster.builder().ledger(database.dataSource()).build().close();
            return shapeOf(database);
          }
        });
  }

  /** Returns a line for each column of each table, and of each index. */
  public static List<String> shapeOf(TestDatabase database) {
    try (Connection connection = database.connect()) {
      DatabaseMetaData meta = connection.getMetaData();
      String catalog = connection.getCatalog();
      List<String> shape = new ArrayList<>();
      for (String table :
          lines(
              meta.getTables(catalog, null, "doorbuster%", new String[] {"TABLE"}), "TABLE_NAME")) {
        shape.addAll(
            lines(
                meta.getColumns(catalog, null, table, "%"),
                "TABLE_NAME",
                "COLUMN_NAME",
                "TYPE_NAME",
                "COLUMN_SIZE",
                "NULLABLE",
                "COLUMN_DEF"));
        shape.addAll(
            lines(
                meta.getIndexInfo(catalog, null, table, false, true),
                "TABLE_NAME",
                "INDEX_NAME",
                "NON_UNIQUE",
                "ORDINAL_POSITION",
                "COLUMN_NAME"));
      }
      return shape;
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  private static List<String> lines(ResultSet rows, String... columns) throws SQLException {
    try (rows) {
      List<String> lines = new ArrayList<>();
      while (rows.next()) {
        List<String> values = new ArrayList<>();
        for (String column : columns) {
          values.add(rows.getString(column));
        }
        lines.add(String.join(" ", values));
      }
      return lines.stream().sorted().toList();
    }
  }

  private static String text(String resource) {
    try (InputStream in = Formats.class.getResourceAsStream(resource)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
