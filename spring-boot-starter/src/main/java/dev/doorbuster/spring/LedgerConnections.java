package dev.doorbuster.spring;

import com.zaxxer.hikari.HikariDataSource;
import dev.doorbuster.DoorbusterException;
import javax.sql.DataSource;
import org.springframework.jdbc.datasource.DelegatingDataSource;
import org.springframework.jdbc.datasource.LazyConnectionDataSourceProxy;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.util.ClassUtils;

/**
 * Where the engine gets its connections.
 *
 * <p>A caller inside a transaction holds a connection while it waits for its claim. A crowd of them
 * would hold the whole pool, and leave the engine none to answer with. So the application's pool is
 * copied where we know how.
 */
record LedgerConnections(DataSource dataSource, Runnable closer) implements AutoCloseable {
  private static final boolean HIKARI = has("com.zaxxer.hikari.HikariDataSource");
  private static final boolean SPRING_JDBC =
      has("org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy");

  /** Copies a HikariCP pool at the given size. Any other source, or a size of 0, is shared. */
  static LedgerConnections from(DataSource source, int poolSize) {
    if (poolSize < 0) {
      throw DoorbusterException.invalid("doorbuster.ledger.pool-size", poolSize + " is negative");
    }
    DataSource plain = SPRING_JDBC ? Transactions.leave(source) : source;
    return HIKARI && poolSize > 0 ? Hikari.copy(plain, poolSize) : shared(plain);
  }

  private static LedgerConnections shared(DataSource source) {
    return new LedgerConnections(source, () -> {});
  }

  private static boolean has(String className) {
    return ClassUtils.isPresent(className, LedgerConnections.class.getClassLoader());
  }

  @Override
  public void close() {
    closer.run();
  }

  private static final class Transactions {
    /**
     * The first proxy would hand the engine the caller's connection, and with it its transaction.
     * The second hides the pool that is to be copied.
     */
    static DataSource leave(DataSource source) {
      DataSource target =
          source instanceof TransactionAwareDataSourceProxy
                  || source instanceof LazyConnectionDataSourceProxy
              ? ((DelegatingDataSource) source).getTargetDataSource()
              : null;
      return target == null ? source : leave(target);
    }
  }

  private static final class Hikari {
    private static final long CONNECTION_WAIT_MILLIS = 2_000;

    static LedgerConnections copy(DataSource source, int poolSize) {
      // A subclass may override how it connects, which a copy of its settings would lose.
      if (source.getClass() != HikariDataSource.class) {
        return shared(source);
      }
      HikariDataSource pool = new HikariDataSource();
      ((HikariDataSource) source).copyStateTo(pool);
      pool.setPoolName("doorbuster");
      pool.setMaximumPoolSize(poolSize);
      pool.setMinimumIdle(poolSize);
      pool.setAutoCommit(true);
      pool.setConnectionTimeout(Math.min(pool.getConnectionTimeout(), CONNECTION_WAIT_MILLIS));
      return new LedgerConnections(pool, pool::close);
    }
  }
}
