package dev.doorbuster.bench.peer;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.lettuce.core.StreamMessage;
import io.lettuce.core.XReadArgs;
import io.lettuce.core.XTrimArgs;
import io.lettuce.core.api.sync.RedisCommands;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;

/**
 * Stores what {@link Queue} has queued, a batch to a commit. An order that is paid within its batch
 * is inserted as paid, and one that is cancelled there is never written.
 */
final class QueueWorker {
  private static final int BATCH_MAX = 4096;
  private static final int KEYS_MAX = 500;
  private static final int WAIT_MILLIS = 5;

  private final RedisCommands<byte[], byte[]> redis;
  private final byte[] stream;
  private final Orders orders;
  private final int item;
  private volatile boolean stopping;

  QueueWorker(RedisCommands<byte[], byte[]> redis, byte[] stream, Orders orders, int item) {
    this.redis = redis;
    this.stream = stream;
    this.orders = orders;
    this.item = item;
  }

  CompletableFuture<Void> start() {
    return CompletableFuture.runAsync(this::run, task -> new Thread(task, "queue-worker").start());
  }

  void stopWhenEmpty() {
    stopping = true;
  }

  @SuppressWarnings("unchecked") // Lettuce takes the streams as generic varargs.
  private void run() {
    String last = "0";
    while (true) {
      boolean wasStopping = stopping;
      XReadArgs some = XReadArgs.Builder.count(BATCH_MAX);
      List<StreamMessage<byte[], byte[]>> steps =
          redis.xread(
              wasStopping ? some : some.block(WAIT_MILLIS),
              XReadArgs.StreamOffset.from(stream, last));
      if (!steps.isEmpty()) {
        store(steps);
        last = steps.get(steps.size() - 1).getId();
        redis.xtrim(stream, XTrimArgs.Builder.minId(last).approximateTrimming());
      }
      if (wasStopping && steps.size() < BATCH_MAX) {
        return;
      }
    }
  }

  private void store(List<StreamMessage<byte[], byte[]>> steps) {
    Map<String, String> keys = new LinkedHashMap<>();
    Set<String> paid = new HashSet<>();
    List<String> cancelled = new ArrayList<>();
    for (StreamMessage<byte[], byte[]> message : steps) {
      Map.Entry<byte[], byte[]> step = message.getBody().entrySet().iterator().next();
      String value = new String(step.getValue(), US_ASCII);
      switch (new String(step.getKey(), US_ASCII)) {
        case "take" ->
            keys.put(
                value.substring(0, value.indexOf(':')), value.substring(value.indexOf(':') + 1));
        case "pay" -> paid.add(value);
        default -> {
          if (keys.remove(value) == null) {
            cancelled.add(value);
          }
        }
      }
    }
    try (Connection connection = orders.begin();
        Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      if (!keys.isEmpty()) {
        long now = System.currentTimeMillis();
        StringJoiner rows = new StringJoiner(",", "INSERT INTO orders VALUES ", "");
        keys.forEach(
            (user, key) ->
                rows.add(
                    "("
                        + item
                        + ",'"
                        + user
                        + "','"
                        + key
                        + "',"
                        + now
                        + ","
                        + paid.remove(user)
                        + ")"));
        statement.addBatch(rows.toString());
      }
      forUsers(statement, "UPDATE orders SET paid = TRUE", List.copyOf(paid));
      forUsers(statement, "DELETE FROM orders", cancelled);
      statement.addBatch(
          "UPDATE stock SET num = num + "
              + (cancelled.size() - keys.size())
              + " WHERE item = "
              + item);
      statement.executeBatch();
      connection.commit();
    } catch (SQLException e) {
      throw new IllegalStateException("the queue's worker could not store a batch", e);
    }
  }

  /** The users are hex digits of the benchmark's own making. */
  private void forUsers(Statement statement, String sql, List<String> users) throws SQLException {
    for (int from = 0; from < users.size(); from += KEYS_MAX) {
      String some =
          String.join("','", users.subList(from, Math.min(users.size(), from + KEYS_MAX)));
      statement.addBatch(sql + " WHERE item = " + item + " AND user_id IN ('" + some + "')");
    }
  }
}
