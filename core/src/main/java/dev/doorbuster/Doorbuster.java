package dev.doorbuster;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.access.AccessKeys;
import dev.doorbuster.internal.async.Ticker;
import dev.doorbuster.internal.engine.Engine;
import dev.doorbuster.internal.heap.HeapShare;
import dev.doorbuster.internal.recovery.Recovery;
import dev.doorbuster.internal.sql.Schemas;
import dev.doorbuster.limit.RateLimits;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executor;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * One node of the engine. It is thread-safe: make one for the application, and close it at the end.
 *
 * <p>Every call commits by itself, on the engine's own connections, outside any transaction of the
 * caller's. Every call but an audit returns within five seconds.
 */
public interface Doorbuster extends DoorbusterApi {
  /** Starts describing a node. */
  static Builder builder() {
    return new Builder();
  }

  /**
   * Returns the SQL that makes or upgrades the tables in mysql, mariadb, postgresql, sqlite, citus
   * or tidb.
   */
  static String schema(String dialect) {
    return Schemas.of(dialect, null);
  }

  /** For the dialect shardingsphere, returns the rule file of a ledger on so many servers. */
  static String schema(String dialect, int shards) {
    return Schemas.of(dialect, shards);
  }

  @Override
  LocalCampaign campaign(String id);

  /** Returns the visitors' side of a campaign's waiting room. It does no I/O. */
  WaitingRoom room(String id);

  /** Lists the campaigns whose id or name contains the text, in either case. */
  Page<Campaign> campaigns(String containing, Query query);

  /** Returns the rate limits whose policies this ledger keeps for all its nodes. */
  @Override
  RateLimits limits();

  /** Returns the keys of people and programs, and the log. The first call reads the keys. */
  @Override
  AccessKeys keys();

  /** Returns the ways to pass events on to other programs, as the server does. */
  Receivers receivers();

  /**
   * Declares that the ledger was restored on purpose, so that no node puts later commits back into
   * it. Call it before any node that ran earlier reaches the restored ledger. It pauses every
   * campaign that has not ended, can be repeated, and takes longer with more campaigns.
   */
  void restored();

  /**
   * Stops waiting for the nodes that have not reported since the database moved, and returns their
   * names. What they committed may be lost, so every campaign that has not ended is paused. It does
   * nothing if the ledger waits for nobody.
   */
  List<String> giveUp(Note note);

  /** Returns the state of the ledger and of Redis as this node last saw them, with no I/O. */
  @Override
  Status status();

  /**
   * Has the JVM compile a sale's hot path now, which takes under ten seconds, and again ahead of
   * each campaign's start. It sells on a throwaway ledger, for which {@code org.xerial:sqlite-jdbc}
   * must be on the class path. It can be called once.
   */
  void rehearse();

  /** Like {@link #rehearse()}, with work of your own, so that your own code is compiled too. */
  void rehearse(Rehearsal rehearsal);

  /** Answers the calls already accepted, then stops. The data source stays open. */
  @Override
  void close();

  /** The options of a node. */
  final class Builder {
    private @Nullable DataSource ledger;
    private @Nullable String redis;
    private @Nullable MeterRegistry meterRegistry;
    private @Nullable Executor callbackExecutor;
    private int ledgerThreads = 4;
    private int queueMax = 65_536;
    private boolean recovery = true;
    private @Nullable Duration failoverWait;
    private boolean allowLossyDatabase;

    private Builder() {}

    /** Sets the pool of the MySQL, MariaDB, PostgreSQL or SQLite database that keeps the ledger. */
    public Builder ledger(DataSource dataSource) {
      this.ledger = requireNonNull(dataSource);
      return this;
    }

    /** Sets the Redis for the gate and for rate limits. With none, each node counts alone. */
    public Builder redis(@Nullable String uri) {
      this.redis = uri;
      return this;
    }

    /** Sets where metrics go. */
    public Builder meterRegistry(MeterRegistry meterRegistry) {
      this.meterRegistry = requireNonNull(meterRegistry);
      return this;
    }

    /**
     * Sets where asynchronous answers complete. The default keeps slow callbacks from stalling
     * anything; {@code Runnable::run} is only for callbacks that never block.
     */
    public Builder callbackExecutor(Executor executor) {
      this.callbackExecutor = requireNonNull(executor);
      return this;
    }

    /** Sets how many campaigns can commit at once, each on a connection. The default is 4. */
    public Builder ledgerThreads(int threads) {
      this.ledgerThreads = (int) Inputs.range("ledgerThreads", threads, 1, 64);
      return this;
    }

    /** Sets how many calls may wait on one campaign; twice as many may wait on the node. */
    public Builder queueMax(int calls) {
      this.queueMax = (int) Inputs.range("queueMax", calls, 1, 10_000_000);
      return this;
    }

    /**
     * Sets how long a silent node is waited for after the database has moved. Set it only if
     * replication is synchronous: else that node's grants can be sold again. By default the wait
     * has no end.
     */
    public Builder failoverWait(Duration wait) {
      if (wait.isNegative() || wait.compareTo(Duration.ofMinutes(10)) > 0) {
        throw DoorbusterException.invalid("failoverWait", "must be from 0 to 10 minutes");
      }
      this.failoverWait = wait;
      return this;
    }

    /**
     * Sets whether the node puts back commits that the database loses, or else pauses the campaign.
     * It does by default. Without that, units whose grants were lost are sold again.
     */
    public Builder recovery(boolean enabled) {
      this.recovery = enabled;
      return this;
    }

    /** Sets whether to start on a database that does not flush on commit. It is for development. */
    public Builder allowLossyDatabase(boolean allowed) {
      this.allowLossyDatabase = allowed;
      return this;
    }

    /** Connects, brings the tables up to date, and starts the node. */
    public Doorbuster build() {
      if (ledger == null) {
        throw DoorbusterException.invalid("ledger", "is required: give the builder a DataSource");
      }
      return Engine.start(
          new Engine.Options(
              ledger,
              redis,
              meterRegistry,
              callbackExecutor,
              ledgerThreads,
              queueMax,
              HeapShare.heapBytes(),
              new Recovery.Options(recovery, failoverWait, allowLossyDatabase),
              Ticker.SYSTEM));
    }
  }
}
