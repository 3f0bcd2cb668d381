package dev.doorbuster.bench.peer;

import dev.doorbuster.bench.measure.Checks;
import dev.doorbuster.bench.measure.Ids;
import dev.doorbuster.bench.measure.Load;
import dev.doorbuster.bench.measure.Pace;
import dev.doorbuster.bench.measure.Payments;
import dev.doorbuster.bench.measure.Trial;
import dev.doorbuster.bench.stage.Stage;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.TestDatabase;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/**
 * One row for each unit, taken with {@code FOR UPDATE SKIP LOCKED}, so that buyers share no lock
 * and their commits share flushes. It is spared the rate limit, and so needs no Redis.
 */
public final class SkipLocked {
  public static final int THREADS_MAX = 128;

  private static final int UNITS_PER_INSERT = 10_000;

  private final TestDatabase database;
  private final Orders orders;

  /** Where the next buyer starts to look, so that nobody scans over locked and deleted rows. */
  private final AtomicLong hint = new AtomicLong();

  private long stocked;
  private double perSecondMax = 10_000;
  private int items;

  public SkipLocked(Stage stage) throws SQLException {
    database = stage.database();
    database.execute("CREATE TABLE unit (id BIGINT PRIMARY KEY)");
    orders = new Orders(database, THREADS_MAX);
  }

  /** Returns a trial in which every buyer gets a unit. The unit rows are made beforehand. */
  public Trial grants(int threads, Pace pace) {
    int item = ++items;
    return trial(item, pace, Load.blocking(threads, () -> take(item, Ids.random()) >= 0));
  }

  /** Returns a trial in which each buyer holds a unit, and then pays or cancels. */
  public Trial checkouts(int threads, int connections, Pace pace) {
    int item = ++items;
    Pool pool = new Pool(connections);
    Payments payments = new Payments();
    Load.Call checkOut =
        () -> {
          String user = Ids.random();
          long unit = take(item, user);
          boolean pays = payments.nextPays();
          return unit >= 0
              && payments.ended(pays, pays ? orders.pay(item, user) : cancel(item, user, unit));
        };
    return trial(item, pace, payments.paidOnly(Load.blocking(threads, () -> pool.call(checkOut))))
        .checked(sample -> Checks.stored("skip_locked's paid orders", orders.paid(item), sample));
  }

  private Trial trial(int item, Pace pace, Load load) {
    restock(hint.get() + (long) (2 * perSecondMax * pace.seconds()));
    long unitsBefore = units();
    // Should it be faster than foreseen, the trial ends with the last unit.
    long unitsAhead = stocked - hint.get();
    return Trial.of(given -> load.run(given.atMost(unitsAhead)))
        .checked(
            sample -> {
              long sold = orders.count(item);
              Checks.stored("skip_locked's orders", sold, sample);
              Checks.equal("skip_locked's units", units(), unitsBefore - sold);
              perSecondMax = Math.max(perSecondMax, sample.perSecond());
            });
  }

  /** Returns the unit that the user's new order took, or -1 if there was none. */
  private long take(int item, String user) throws SQLException {
    try (Connection connection = orders.begin();
        PreparedStatement delete = connection.prepareStatement("DELETE FROM unit WHERE id = ?")) {
      long unit = lockUnit(connection, hint.getAndIncrement());
      if (unit < 0 && (unit = lockUnit(connection, 0)) < 0) {
        return -1;
      }
      delete.setLong(1, unit);
      delete.executeUpdate();
      orders.insert(connection, item, user, Ids.random());
      connection.commit();
      return unit;
    }
  }

  private boolean cancel(int item, String user, long unit) throws SQLException {
    try (Connection connection = orders.begin();
        PreparedStatement giveBack = connection.prepareStatement("INSERT INTO unit VALUES (?)")) {
      if (!orders.cancel(connection, item, user)) {
        return false;
      }
      giveBack.setLong(1, unit);
      giveBack.executeUpdate();
      connection.commit();
      return true;
    }
  }

  private static long lockUnit(Connection connection, long from) throws SQLException {
    try (PreparedStatement select =
        connection.prepareStatement(
            "SELECT id FROM unit WHERE id >= ? ORDER BY id LIMIT 1 FOR UPDATE SKIP LOCKED")) {
      select.setLong(1, from);
      try (ResultSet row = select.executeQuery()) {
        return row.next() ? row.getLong(1) : -1;
      }
    }
  }

  private void restock(long upTo) {
    for (; stocked < upTo; stocked += UNITS_PER_INSERT) {
      database.execute(
          LongStream.range(stocked, stocked + UNITS_PER_INSERT)
              .mapToObj(Long::toString)
              .collect(Collectors.joining("),(", "INSERT INTO unit VALUES (", ")")));
    }
    database.execute(
        database.kind() == Database.POSTGRESQL ? "VACUUM ANALYZE unit" : "ANALYZE TABLE unit");
  }

  private long units() {
    return database.queryLong("SELECT COUNT(*) FROM unit");
  }
}
