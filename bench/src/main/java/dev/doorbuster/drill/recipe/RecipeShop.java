package dev.doorbuster.drill.recipe;

import dev.doorbuster.drill.history.Answer;
import dev.doorbuster.drill.history.Answer.Outcome;
import dev.doorbuster.drill.history.Change;
import dev.doorbuster.drill.history.Grant;
import dev.doorbuster.drill.history.Ledger;
import dev.doorbuster.drill.history.Ledger.Counts;
import dev.doorbuster.drill.history.Request;
import dev.doorbuster.testkit.RedisConnection;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A shop that keeps a running total in Redis, and writes an order for each winner to SQL. */
final class RecipeShop implements Shop {
  private static final String KEY = "stock";

  enum Recipe {
    /** {@code GET}, test in the application, {@code DECR}. */
    GET_THEN_DECR,
    /** {@code DECR}, and {@code INCR} back when below zero. */
    DECR_THEN_INCR_BACK
  }

  private final Recipe recipe;
  private final Stage stage;
  private final RedisConnection redis;

  RecipeShop(Recipe recipe, Stage stage) {
    this.recipe = recipe;
    this.stage = stage;
    redis = stage.redis().connect();
    stage
        .database()
        .execute(
            "CREATE TABLE orders (id INT PRIMARY KEY, buyer VARCHAR(64), order_key VARCHAR(64), at_micros BIGINT)");
  }

  @Override
  public void buy(String user) {
    beginSlowly(user).run();
  }

  @Override
  public Runnable beginSlowly(String user) {
    Request request = stage.request(user);
    Consumer<Answer> answered = stage.recorder().begin(request, 0);
    if (redis.command("EXISTS", KEY).equals("0")) {
      send(user, "SETNX", KEY, "" + (stage.stock() - orderCount()));
    }
    boolean won =
        switch (recipe) {
          case GET_THEN_DECR -> send(user, "GET", KEY) > 0;
          case DECR_THEN_INCR_BACK -> send(user, "DECR", KEY) >= 0;
        };
    return () -> {
      if (won && recipe == Recipe.GET_THEN_DECR) {
        send(user, "DECR", KEY);
      } else if (!won && recipe == Recipe.DECR_THEN_INCR_BACK) {
        send(user, "INCR", KEY);
      }
      stage.narrate(user + (won ? " buys a unit" : " is told sold_out"));
      answered.accept(won ? order(request) : Answer.of(Outcome.REFUSED, "sold_out"));
    };
  }

  @Override
  public void clearRedis() {
    send("a stock edit", "DEL", KEY);
  }

  @Override
  public Ledger ledger() {
    List<Change> changes = new ArrayList<>();
    List<Grant> claims = new ArrayList<>();
    try (Connection connection = stage.database().connect();
        PreparedStatement select =
            connection.prepareStatement(
                "SELECT id, buyer, order_key, at_micros FROM orders ORDER BY id");
        ResultSet rows = select.executeQuery()) {
      while (rows.next()) {
        Grant claim = grant(rows.getLong(1), rows.getString(2), rows.getString(3));
        claims.add(claim);
        changes.add(
            new Change(
                rows.getLong(1),
                "claim.confirmed",
                rows.getLong(4),
                claim.key(),
                claim,
                null,
                "",
                0));
      }
    } catch (SQLException e) {
      throw new IllegalStateException("could not read the orders", e);
    }
    Map<String, Counts> counts = Map.of(Stage.ITEM, new Counts(stage.stock(), 0, claims.size()));
    return new Ledger(stage.terms(), changes, claims, counts, "", List.of());
  }

  @Override
  public void close() {
    redis.close();
  }

  private Answer order(Request request) {
    long id = orderCount() + 1;
    try (Connection connection = stage.database().connect();
        PreparedStatement insert =
            connection.prepareStatement("INSERT INTO orders VALUES (?, ?, ?, ?)")) {
      insert.setLong(1, id);
      insert.setString(2, request.user());
      insert.setString(3, request.key());
      insert.setLong(4, stage.recorder().nowMicros());
      insert.executeUpdate();
    } catch (SQLException e) {
      throw new IllegalStateException("could not write an order", e);
    }
    return new Answer(Outcome.DONE, "", grant(id, request.user(), request.key()), null);
  }

  private long orderCount() {
    return stage.database().queryLong("SELECT COUNT(*) FROM orders");
  }

  private long send(String who, String... command) {
    String reply = redis.command(command);
    stage.narrate(who + ": " + String.join(" ", command) + " -> " + reply);
    return Long.parseLong(reply);
  }

  private static Grant grant(long id, String user, String key) {
    return new Grant("" + id, user, key, Stage.ITEM, 1, Grant.CONFIRMED, 0);
  }
}
