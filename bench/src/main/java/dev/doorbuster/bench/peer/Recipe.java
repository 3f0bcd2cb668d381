package dev.doorbuster.bench.peer;

import dev.doorbuster.bench.measure.Checks;
import dev.doorbuster.bench.measure.Ids;
import dev.doorbuster.bench.measure.Load;
import dev.doorbuster.bench.measure.Payments;
import dev.doorbuster.bench.measure.Trial;
import dev.doorbuster.bench.stage.Stage;
import dev.doorbuster.testkit.TestDatabase;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * The usual safe recipe: a Lua script turns the losers away, and each winner commits an order and a
 * guarded decrement of the stock row.
 */
public final class Recipe {
  public static final int THREADS_MAX = 32;

  private final TestDatabase database;
  private final Orders orders;
  private final StockScript script;
  private int items;

  public Recipe(Stage stage) throws SQLException, IOException {
    database = stage.database();
    database.execute("CREATE TABLE stock (item INT PRIMARY KEY, num BIGINT NOT NULL)");
    orders = new Orders(database, THREADS_MAX);
    script = stage.own(new StockScript(stage.redisUri()));
  }

  /** Puts a new item on sale, with so many threads to write its winners' orders. */
  public Sale open(long stock, int threads) {
    int item = ++items;
    database.execute("INSERT INTO stock VALUES (" + item + ", " + stock + ")");
    return new Sale(item, stock, threads);
  }

  /** One item on sale. Each call comes from a new buyer, and answers with the script's code. */
  public final class Sale {
    private final int item;
    private final long stock;
    private final int threads;
    private final StockScript.Item gate;
    private final ExecutorService writers;

    private Sale(int item, long stock, int threads) {
      this.item = item;
      this.stock = stock;
      this.threads = threads;
      this.gate = script.open(item, stock);
      this.writers = Executors.newFixedThreadPool(threads);
    }

    /** Does everything on the caller's thread, which is quickest for a lone request. */
    public long buy() throws InterruptedException, ExecutionException, SQLException {
      String user = Ids.random();
      String key = Ids.random();
      long code = gate.take(user, key).get();
      return code == StockScript.WON ? commit(user, key) : code;
    }

    /** Pipelines the script, so that no loser waits for a winner's commit. */
    public CompletionStage<Long> buyAsync() {
      String user = Ids.random();
      String key = Ids.random();
      return gate.take(user, key)
          .thenCompose(
              code ->
                  code == StockScript.WON
                      ? onWriter(() -> commit(user, key))
                      : CompletableFuture.completedFuture(code));
    }

    /** Checks that Redis, the stock row and the orders agree, and returns the units sold. */
    public long closeAndAudit() {
      writers.shutdown();
      long sold = orders.count(item);
      long left = database.queryLong("SELECT num FROM stock WHERE item = " + item);
      Checks.equal("the recipe's stock row", left, stock - sold);
      Checks.equal("the recipe's stock in Redis", gate.left(), stock - sold);
      return sold;
    }

    /** Returns a trial in which each buyer holds a unit, and then pays or cancels. */
    public Trial checkouts() {
      Payments payments = new Payments();
      return checked(
          payments, Load.async(4 * THREADS_MAX, () -> checkOut(payments), (Boolean done) -> done));
    }

    private Trial checked(Payments payments, Load load) {
      return Trial.of(payments.paidOnly(load))
          .checked(
              sample -> {
                Checks.stored("the recipe's orders", closeAndAudit(), sample);
                Checks.stored("the recipe's paid orders", orders.paid(item), sample);
              });
    }

    /**
     * The same from blocking threads, of which this sale's {@code threads} may want its row at
     * once.
     */
    public Trial blockingCheckouts(int callers) {
      Payments payments = new Payments();
      Pool pool = new Pool(threads);
      return checked(payments, Load.blocking(callers, () -> checkOut(payments, pool)));
    }

    private boolean checkOut(Payments payments, Pool pool) throws Exception {
      String user = Ids.random();
      String key = Ids.random();
      boolean pays = payments.nextPays();
      return gate.take(user, key).get() == StockScript.WON
          && pool.call(() -> commit(user, key) == StockScript.WON)
          && payments.ended(
              pays,
              pays
                  ? orders.pay(item, user)
                  : pool.call(() -> cancel(user)) && gate.giveBack(user).get() == 1);
    }

    private CompletionStage<Boolean> checkOut(Payments payments) {
      String user = Ids.random();
      String key = Ids.random();
      boolean pays = payments.nextPays();
      return gate.take(user, key)
          .thenCompose(
              code ->
                  onWriter(
                      () ->
                          code == StockScript.WON
                              && commit(user, key) == StockScript.WON
                              && (pays ? orders.pay(item, user) : cancel(user))))
          .thenCompose(
              done ->
                  done && !pays
                      ? gate.giveBack(user).thenApply(units -> units == 1)
                      : CompletableFuture.completedFuture(payments.ended(pays, done)));
    }

    private boolean cancel(String user) throws SQLException {
      try (Connection connection = orders.begin();
          PreparedStatement giveBack =
              connection.prepareStatement("UPDATE stock SET num = num + 1 WHERE item = ?")) {
        if (!orders.cancel(connection, item, user)) {
          return false;
        }
        giveBack.setInt(1, item);
        giveBack.executeUpdate();
        connection.commit();
        return true;
      }
    }

    private <T> CompletableFuture<T> onWriter(Callable<T> work) {
      CompletableFuture<T> answer = new CompletableFuture<>();
      writers.execute(
          () -> {
            try {
              answer.complete(work.call());
            } catch (Exception e) {
              answer.completeExceptionally(e);
            }
          });
      return answer;
    }

    /** The order goes first, so that the hot row is locked for the commit alone. */
    private long commit(String user, String key) throws SQLException {
      try (Connection connection = orders.begin();
          PreparedStatement take =
              connection.prepareStatement(
                  "UPDATE stock SET num = num - 1 WHERE item = ? AND num > 0")) {
        orders.insert(connection, item, user, key);
        take.setInt(1, item);
        if (take.executeUpdate() == 0) {
          return StockScript.SOLD_OUT;
        }
        connection.commit();
        return StockScript.WON;
      }
    }
  }
}
