package dev.doorbuster.bench.peer;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.doorbuster.bench.measure.Checks;
import dev.doorbuster.bench.measure.Contender;
import dev.doorbuster.bench.measure.Ids;
import dev.doorbuster.bench.measure.Load;
import dev.doorbuster.bench.measure.Pace;
import dev.doorbuster.bench.measure.Payments;
import dev.doorbuster.bench.measure.Sample;
import dev.doorbuster.bench.measure.Trial;
import dev.doorbuster.bench.stage.Resources;
import dev.doorbuster.bench.stage.Stage;
import dev.doorbuster.testkit.RedisServer;
import dev.doorbuster.testkit.TestDatabase;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.api.StatefulRedisConnection;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/**
 * The design that tutorials teach: Lua takes the unit and appends to a stream, the buyer is
 * answered, and a worker stores the orders later. A trial lasts until the last is stored.
 */
public final class Queue {
  public static final String NAME = "queue";

  private static final List<Integer> IN_FLIGHT = List.of(512, 4096);
  private static final long STOCK = 1_000_000_000;
  private static final long DONE = 0;

  private final Stage stage;
  private final TestDatabase database;
  private final Orders orders;
  private int items;

  public Queue(Stage stage) throws SQLException {
    this.stage = stage;
    database = stage.database();
    database.execute("CREATE TABLE stock (item INT PRIMARY KEY, num BIGINT NOT NULL)");
    orders = new Orders(database, 1);
  }

  /** Runs the contest's rival, in which each buyer also pays or cancels if it {@code holds}. */
  public Contender contender(boolean holds) {
    Connections redis = stage.own(new Connections(stage.redisUri(), 2, true));
    return Contender.tuned(
        NAME, "in flight", IN_FLIGHT, calls -> pace -> new Sale(redis).trial(holds, calls));
  }

  /** Kills a Redis under the crowd, and reports how many winners were never stored. */
  public void reportLostWinners() throws Exception {
    if (!stage.plan().includes(NAME)) {
      return;
    }
    try (RedisServer doomed = RedisServer.start();
        Connections redis = new Connections(doomed.uri(), 2, true)) {
      Sale sale = new Sale(redis);
      CompletableFuture<Void> worker = sale.worker.start();
      Duration time = stage.plan().roundTime();
      CompletableFuture<Void> killed =
          CompletableFuture.runAsync(
              doomed::kill, CompletableFuture.delayedExecutor(time.toMillis(), MILLISECONDS));
      Sample told =
          Load.async(IN_FLIGHT.get(0), () -> sale.call("take", Ids.random()), (Boolean won) -> won)
              .run(Pace.flatOut(Pace.Phase.WARM_UP, time.plusMillis(100)));
      killed.join();
      worker.exceptionally(redisIsGone -> null).join();
      long lost = Math.max(0, told.expected() - orders.count(sale.item));
      stage.report().add("lostWinners", NAME, (double) lost);
    }
  }

  private final class Sale {
    private final int item = ++items;
    private final StatefulRedisConnection<byte[], byte[]> redis;
    private final String sha;
    private final byte[] stock = bytes("queue:stock:" + item);
    private final byte[] buyers = bytes("queue:buyers:" + item);
    private final byte[] stream = bytes("queue:orders:" + item);
    private final QueueWorker worker;

    Sale(Connections connections) throws IOException {
      redis = connections.of(0);
      sha = redis.sync().scriptLoad(Resources.text(Queue.class, "queue.lua"));
      redis.sync().set(stock, bytes(Long.toString(STOCK)));
      database.execute("INSERT INTO stock VALUES (" + item + ", " + STOCK + ")");
      worker = new QueueWorker(connections.of(1).sync(), stream, orders, item);
    }

    Trial trial(boolean holds, int inFlight) {
      Payments payments = new Payments();
      Load buyers =
          holds
              ? payments.paidOnly(
                  Load.async(inFlight, () -> checkOut(payments), (Boolean done) -> done))
              : Load.async(inFlight, () -> call("take", Ids.random()), (Boolean won) -> won);
      return Trial.of(
              pace -> {
                CompletableFuture<Void> storing = worker.start();
                Sample told = buyers.run(pace);
                long lastAnswerNanos = System.nanoTime();
                worker.stopWhenEmpty();
                storing.join();
                long nanos = told.elapsedNanos() + System.nanoTime() - lastAnswerNanos;
                return new Sample(told.expected(), told.unexpected(), nanos, told.latencyNanos());
              })
          .checked(
              sample -> {
                long stored = orders.count(item);
                Checks.stored("the queue's orders", holds ? orders.paid(item) : stored, sample);
                long left = database.queryLong("SELECT num FROM stock WHERE item = " + item);
                Checks.equal("the queue's stock row", left, STOCK - stored);
                redis.sync().del(stock, this.buyers, stream);
              });
    }

    private CompletionStage<Boolean> checkOut(Payments payments) {
      String user = Ids.random();
      boolean pays = payments.nextPays();
      return call("take", user)
          .thenCompose(
              won ->
                  won
                      ? call(pays ? "pay" : "cancel", user)
                      : CompletableFuture.completedFuture(false))
          .thenApply(done -> payments.ended(pays, done));
    }

    CompletionStage<Boolean> call(String step, String user) {
      byte[][] keys = {stock, buyers, bytes("rate:" + user), stream};
      byte[] key = bytes(step.equals("take") ? ":" + Ids.random() : "");
      return redis
          .async()
          .<Long>evalsha(sha, ScriptOutputType.INTEGER, keys, bytes(step), bytes(user), key)
          .thenApply(code -> code == DONE);
    }
  }

  private static byte[] bytes(String text) {
    return text.getBytes(US_ASCII);
  }
}
