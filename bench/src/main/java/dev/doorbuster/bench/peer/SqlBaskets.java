package dev.doorbuster.bench.peer;

import dev.doorbuster.bench.measure.Checks;
import dev.doorbuster.bench.measure.Ids;
import dev.doorbuster.bench.measure.Load;
import dev.doorbuster.bench.measure.Trial;
import dev.doorbuster.bench.stage.Stage;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.TestDatabase;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A basket in one transaction: the order, its lines, the user's count under the limit, and last one
 * guarded update that locks its items in their order. It is spared the rate limit.
 */
public final class SqlBaskets {
  public static final int THREADS_MAX = 64;

  private static final long STOCK = 1_000_000_000;

  private final TestDatabase database;
  private final Orders orders;
  private final int items;
  private final IntPredicate tagged;
  private final String countTagged;
  private final List<String> insertLines = new ArrayList<>();
  private final List<String> takeStock = new ArrayList<>();
  private int events;

  public SqlBaskets(Stage stage, int items, int linesMax, IntPredicate tagged, int limit)
      throws SQLException {
    this.items = items;
    this.tagged = tagged;
    database = stage.database();
    boolean postgres = database.kind() == Database.POSTGRESQL;
    String text = postgres ? "VARCHAR(128)" : "VARBINARY(128)";
    database.execute("CREATE TABLE stock (item INT PRIMARY KEY, num BIGINT NOT NULL)");
    database.execute(
        "CREATE TABLE line (user_id %s, item INT, quantity INT, PRIMARY KEY (user_id, item))"
            .formatted(text));
    // The constraint is the guard, so that one statement counts and tests.
    database.execute(
        "CREATE TABLE allowance (user_id %s PRIMARY KEY, used INT CHECK (used <= %d))"
            .formatted(text, limit));
    countTagged =
        "INSERT INTO allowance VALUES (?, ?) "
            + (postgres
                ? "ON CONFLICT (user_id) DO UPDATE SET used = allowance.used + EXCLUDED.used"
                : "ON DUPLICATE KEY UPDATE used = used + VALUES(used)");
    for (int lines = 1; lines <= linesMax; lines++) {
      insertLines.add("INSERT INTO line VALUES " + repeated("(?, ?, 1)", lines));
      String chosen = "item IN (" + repeated("?", lines) + ")";
      // InnoDB locks in the key's order by itself.
      takeStock.add(
          "UPDATE stock SET num = num - 1 WHERE num > 0 AND "
              + (postgres
                  ? "item IN (SELECT item FROM stock WHERE " + chosen + " ORDER BY item FOR UPDATE)"
                  : chosen));
    }
    database.execute(
        IntStream.range(0, items)
            .mapToObj(item -> "(" + item + ", " + STOCK + ")")
            .collect(Collectors.joining(",", "INSERT INTO stock VALUES ", "")));
    database.execute(postgres ? "ANALYZE stock" : "ANALYZE TABLE stock");
    orders = new Orders(database, THREADS_MAX);
  }

  /** Returns a trial in which each new buyer holds a basket, of items in order, and pays. */
  public Trial trial(int threads, Supplier<int[]> baskets) {
    int event = ++events;
    for (String table : List.of("line", "allowance")) {
      database.execute("TRUNCATE TABLE " + table);
    }
    database.execute("UPDATE stock SET num = " + STOCK);
    return Trial.of(Load.blocking(threads, () -> buy(event, baskets.get())))
        .checked(
            sample -> {
              Checks.stored("sql's paid baskets", orders.paid(event), sample);
              Checks.equal(
                  "sql's units taken",
                  STOCK * items - database.queryLong("SELECT SUM(num) FROM stock"),
                  database.queryLong("SELECT COUNT(*) FROM line"));
            });
  }

  private boolean buy(int event, int[] basket) throws SQLException {
    String user = Ids.random();
    try (Connection connection = orders.begin();
        PreparedStatement lines = connection.prepareStatement(insertLines.get(basket.length - 1));
        PreparedStatement take = connection.prepareStatement(takeStock.get(basket.length - 1))) {
      orders.insert(connection, event, user, Ids.random());
      int limited = 0;
      for (int i = 0; i < basket.length; i++) {
        lines.setString(2 * i + 1, user);
        lines.setInt(2 * i + 2, basket[i]);
        take.setInt(i + 1, basket[i]);
        limited += tagged.test(basket[i]) ? 1 : 0;
      }
      lines.executeUpdate();
      if (limited > 0) {
        try (PreparedStatement count = connection.prepareStatement(countTagged)) {
          count.setString(1, user);
          count.setInt(2, limited);
          count.executeUpdate();
        }
      }
      if (take.executeUpdate() < basket.length) {
        return false;
      }
      connection.commit();
    }
    return orders.pay(event, user);
  }

  private static String repeated(String part, int times) {
    return String.join(", ", Collections.nCopies(times, part));
  }
}
