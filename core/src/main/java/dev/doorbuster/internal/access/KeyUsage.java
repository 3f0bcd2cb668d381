package dev.doorbuster.internal.access;

import dev.doorbuster.DoorbusterException;
import dev.doorbuster.internal.sql.Database;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.LoggerFactory;

/** When each key was last used: noted in memory, and written about once a minute for each. */
final class KeyUsage {
  private static final long PRECISION_MILLIS = 50_000;
  private static final int BATCH_MAX = 100;

  private final Database database;
  private final Map<String, Long> noted = new ConcurrentHashMap<>();
  private final Map<String, Long> unwritten = new ConcurrentHashMap<>();

  KeyUsage(Database database) {
    this.database = database;
  }

  void note(String name, long now) {
    Long last = noted.get(name);
    if (last == null || now - last > PRECISION_MILLIS) {
      noted.put(name, now);
      unwritten.put(name, now);
    }
  }

  /** Writes a batch of what was noted. It stays if the write fails. */
  void flush() {
    long now = database.wallClock().millis();
    noted.values().removeIf(at -> Math.abs(now - at) > PRECISION_MILLIS);
    // In order of name, so that two nodes cannot deadlock.
    Map<String, Long> batch = new TreeMap<>();
    unwritten.entrySet().stream()
        .limit(BATCH_MAX)
        .forEach(use -> batch.put(use.getKey(), use.getValue()));
    if (batch.isEmpty()) {
      return;
    }
    try {
      database.writeIdempotently(
          session -> {
            for (Map.Entry<String, Long> use : batch.entrySet()) {
              KeyTable.used(session, use.getKey(), use.getValue());
            }
            return true;
          });
      batch.forEach(unwritten::remove);
    } catch (DoorbusterException e) {
      LoggerFactory.getLogger(KeyUsage.class).debug("The keys' times of use go on waiting", e);
    }
  }
}
