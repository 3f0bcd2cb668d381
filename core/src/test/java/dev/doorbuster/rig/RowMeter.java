package dev.doorbuster.rig;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.sqlite.ProgressHandler;
import org.sqlite.SQLiteConnection;

/**
 * Counts what the database itself reads for a node: rows and index entries, or in SQLite steps of
 * its virtual machine, by the ten. What a node does by the clock is counted apart.
 */
public final class RowMeter implements Tap {
  private static final String TIMERS = "doorbuster-(poll|keys|shard|recovery|report|events).*";
  private static final int SQLITE_STEPS = 10;
  private static final ThreadLocal<Loan> LOANS = new ThreadLocal<>();

  private static final class Loan {
    final Connection connection;
    final boolean timed = Thread.currentThread().getName().matches(TIMERS);
    long start = -1;
    long rows;

    Loan(Connection connection) {
      this.connection = connection;
    }
  }

  private final Ledger ledger;

  private final AtomicLong total = new AtomicLong();
  private final AtomicLong mostByTimer = new AtomicLong();
  private final AtomicInteger open = new AtomicInteger();

  public RowMeter(Ledger ledger) {
    this.ledger = ledger;
  }

  /** Returns how much was read for some calls, and for the work that they made due. */
  public long of(Runnable calls) {
    long before = settled();
    calls.run();
    return settled() - before;
  }

  /** Returns the most that one round of a timer read meanwhile. */
  public long ofTimers(Runnable wait) {
    mostByTimer.set(0);
    wait.run();
    return mostByTimer.get();
  }

  private long settled() {
    Await.until("the connections are back", () -> open.get() == 0);
    return total.get();
  }

  @Override
  public void borrowed(Connection connection) throws SQLException {
    Loan loan = new Loan(connection);
    LOANS.set(loan);
    open.addAndGet(loan.timed ? 0 : 1);
    if (ledger == Ledger.SQLITE) {
      ProgressHandler.setHandler(
          connection.unwrap(SQLiteConnection.class),
          SQLITE_STEPS,
          new ProgressHandler() {
            @Override
            protected int progress() {
              loan.rows++;
              return 0;
            }
          });
    } else if (ledger != Ledger.POSTGRESQL) {
      try (Statement statement = connection.createStatement()) {
        // Or the engine would pass over index entries without counting them.
        statement.execute("SET optimizer_switch = 'index_condition_pushdown=off'");
      }
      loan.start = count(connection);
    }
  }

  /** PostgreSQL's counts hold still only within a transaction, which must be set up first. */
  @Override
  public void running(String sql) throws SQLException {
    Loan loan = LOANS.get();
    if (ledger == Ledger.POSTGRESQL && loan.start < 0 && sql.contains("doorbuster_")) {
      loan.start = count(loan.connection);
    }
  }

  @Override
  public void ending(Connection connection) {
    Loan loan = LOANS.get();
    if (ledger == Ledger.POSTGRESQL && loan.start >= 0) {
      try {
        loan.rows += count(connection) - loan.start;
      } catch (SQLException aborted) {
        // A transaction that has failed takes no query. It is run again, and counted then.
      }
      loan.start = -1;
    }
  }

  @Override
  public void returning(Connection connection) throws SQLException {
    Loan loan = LOANS.get();
    if (ledger == Ledger.SQLITE) {
      ProgressHandler.clearHandler(connection.unwrap(SQLiteConnection.class));
    } else if (ledger != Ledger.POSTGRESQL) {
      loan.rows = count(connection) - loan.start;
    }
    if (loan.timed) {
      mostByTimer.accumulateAndGet(loan.rows, Math::max);
    } else {
      total.addAndGet(loan.rows);
      open.decrementAndGet();
    }
  }

  private long count(Connection connection) throws SQLException {
    String sql =
        ledger == Ledger.POSTGRESQL
            ? "SELECT 0, SUM(pg_stat_get_xact_tuples_returned(oid)) FROM pg_class"
                + " WHERE relname >= 'doorbuster' AND relname < 'doorbustes'"
            : "SHOW SESSION STATUS LIKE 'Handler_read%'";
    long rows = 0;
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      while (result.next()) {
        rows += result.getLong(2);
      }
    }
    return rows;
  }
}
