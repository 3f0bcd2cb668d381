package dev.doorbuster.server.node;

import com.zaxxer.hikari.HikariDataSource;
import dev.doorbuster.Code;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.internal.json.Values;
import io.micrometer.core.instrument.MeterRegistry;
import java.nio.file.Files;

/** The library together with the pool that it runs on. */
public final class PooledEngine implements AutoCloseable {
  private final HikariDataSource pool;
  private final Doorbuster doorbuster;

  private PooledEngine(HikariDataSource pool, Doorbuster.Builder builder) {
    this.pool = pool;
    try {
      this.doorbuster = builder.ledger(pool).build();
    } catch (RuntimeException e) {
      pool.close();
      throw e;
    }
  }

  /** Opens a ledger for one command. That admits no crowd, so it leaves Redis alone. */
  public static PooledEngine forCommand(EngineOptions options) {
    // A mistyped --data must not pass an audit with a new, empty ledger.
    if (options.db == null && !Files.exists(options.sqliteFile())) {
      throw new DoorbusterException(
          Code.NOT_FOUND,
          "there is no ledger at " + options.sqliteFile() + ": give --data or --db");
    }
    return creatingLedger(options);
  }

  /** Like {@link #forCommand}, for a command that may come before the first start of a node. */
  public static PooledEngine creatingLedger(EngineOptions options) {
    return new PooledEngine(
        LedgerPool.open(options, null),
        Doorbuster.builder().allowLossyDatabase(options.allowLossyDatabase));
  }

  static PooledEngine forNode(NodeOptions options, MeterRegistry meters) {
    // The routes' callbacks only hand over to an event loop, so they need no thread of their own.
    Doorbuster.Builder builder =
        Doorbuster.builder()
            .redis(options.engine.redis)
            .recovery(!options.noRecovery)
            .allowLossyDatabase(options.engine.allowLossyDatabase)
            .meterRegistry(meters)
            .callbackExecutor(Runnable::run);
    if (options.failoverWait != null) {
      builder.failoverWait(Values.duration(options.failoverWait).orThrow("--failover-wait"));
    }
    return new PooledEngine(LedgerPool.open(options.engine, meters), builder);
  }

  public Doorbuster doorbuster() {
    return doorbuster;
  }

  @Override
  public void close() {
    try (pool) {
      doorbuster.close();
    }
  }
}
