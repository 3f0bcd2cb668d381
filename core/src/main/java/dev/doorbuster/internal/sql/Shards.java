package dev.doorbuster.internal.sql;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.doorbuster.internal.async.Threads;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Knows which shards are down, so that calls to them fail at once and leave the threads to the
 * others. A ledger on one server is one shard, which is not watched here.
 */
public final class Shards {
  public static final int COUNT_MAX = 256;

  /** The shard that also has the ledger's own tables. */
  static final int HOME = 0;

  private static final Logger LOG = LoggerFactory.getLogger(Shards.class);
  private static final Pattern HOME_TABLE =
      Pattern.compile("\\b(" + String.join("|", Migrations.tables(false)) + ")\\b");
  private static final int PERIOD_MILLIS = 250;
  private static final int TIMEOUT_MILLIS = 2000;

  private final Database database;
  private final int count;
  private final Map<Integer, String> causes = new ConcurrentHashMap<>();
  private final ScheduledThreadPoolExecutor probes;

  Shards(Database database) {
    this.database = database;
    this.count = database.dialect().shards();
    this.probes = new ScheduledThreadPoolExecutor(count, Threads.named("shard"));
  }

  void watch() {
    for (int each = 0; each < count && count > 1; each++) {
      int shard = each;
      var unused =
          probes.scheduleWithFixedDelay(() -> probe(shard), 0, PERIOD_MILLIS, MILLISECONDS);
    }
  }

  /** Returns the shard that a campaign is on. */
  public int of(long campaignNo) {
    return (int) (campaignNo % count);
  }

  /** Returns the numbers of the shards that do not answer, or take no writes. */
  public List<Integer> down() {
    return causes.keySet().stream().sorted().toList();
  }

  boolean up(int shard) {
    return !causes.containsKey(shard);
  }

  int firstUp() {
    return IntStream.range(0, count).filter(this::up).findFirst().orElse(HOME);
  }

  void requireUp(int shard) throws SQLException {
    String cause = causes.get(shard);
    if (cause != null) {
      throw new SQLException("shard " + shard + " is down: " + cause, "HY000");
    }
  }

  void requireTablesOf(String sql) throws SQLException {
    if (!up(HOME) && HOME_TABLE.matcher(sql).find()) {
      requireUp(HOME);
    }
  }

  private void probe(int shard) {
    long started = database.ticker().nanos();
    // Only a shard that was up gets more tries: its pool may hold dead or read-only connections.
    for (int retries = up(shard) ? Database.RECONNECTS_MAX : 0; ; retries--) {
      try (Session session = database.borrowAny(TIMEOUT_MILLIS, false)) {
        session.enterShard(shard);
        if (Mysql.readOnly(session, database.dialect().onShard(shard))) {
          session.discard();
          throw new SQLException("it is read-only");
        }
        database.heard();
        if (causes.remove(shard) != null) {
          LOG.info("Shard {} is back", shard);
        }
        return;
      } catch (SQLException | RuntimeException e) {
        database.noteOutage(shard);
        if (retries == 0
            || database.ticker().nanos() - started > MILLISECONDS.toNanos(TIMEOUT_MILLIS)) {
          String cause = SqlErrors.describe(e);
          if (causes.put(shard, cause) == null && !probes.isShutdown()) {
            LOG.warn("Shard {} is down, going on with the others: {}", shard, cause);
          }
          return;
        }
      }
    }
  }

  void close() {
    probes.shutdown();
  }
}
