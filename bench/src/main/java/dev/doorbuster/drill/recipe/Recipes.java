package dev.doorbuster.drill.recipe;

import dev.doorbuster.drill.check.Checker;
import dev.doorbuster.drill.check.Promise;
import dev.doorbuster.drill.check.Violation;
import dev.doorbuster.drill.history.Answer;
import dev.doorbuster.drill.history.Answer.Outcome;
import dev.doorbuster.drill.history.History;
import dev.doorbuster.drill.history.History.Quota;
import dev.doorbuster.drill.history.Ledger;
import dev.doorbuster.drill.history.Recorder;
import dev.doorbuster.drill.history.Request;
import dev.doorbuster.drill.history.Request.Op;
import dev.doorbuster.drill.recipe.RecipeShop.Recipe;
import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.DatabaseServer;
import dev.doorbuster.testkit.RedisServer;
import dev.doorbuster.testkit.TestDatabase;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Passes if the checker catches each recipe breaking its promise, and Doorbuster breaking none. */
public final class Recipes {
  private static final String DOORBUSTER = "Doorbuster";
  private static final int CROWD = 20;
  private static final int STEADY_CALLS = 35;
  private static final Duration STEADY_GAP = Duration.ofMillis(100);

  private final RedisServer redis;
  private final DatabaseServer databases;
  private boolean asExpected = true;

  private Recipes(RedisServer redis, DatabaseServer databases) {
    this.redis = redis;
    this.databases = databases;
  }

  public static boolean run(Database kind) {
    try (RedisServer redis = RedisServer.start();
        DatabaseServer databases = DatabaseServer.start(kind)) {
      Recipes recipes = new Recipes(redis, databases);
      recipes.allReadBeforeAnyWrites();
      recipes.wipeRace();
      recipes.burst();
      recipes.steadyCaller();
      System.out.println(
          recipes.asExpected
              ? "\nPASSED: the checker caught every recipe, and Doorbuster was exact"
              : "\nFAILED: see the lines marked UNEXPECTED");
      return recipes.asExpected;
    }
  }

  private void allReadBeforeAnyWrites() {
    System.out.println("Stock 5. " + CROWD + " buyers all read before any of them writes.");
    Consumer<Shop> schedule =
        shop ->
            IntStream.range(0, CROWD)
                .mapToObj(buyer -> shop.beginSlowly("buyer-" + buyer))
                .toList()
                .forEach(Runnable::run);
    sell(
        "GET, then DECR",
        stage -> new RecipeShop(Recipe.GET_THEN_DECR, stage),
        5,
        schedule,
        false,
        Promise.NEVER_OVERSOLD);
    sell(DOORBUSTER, DoorbusterShop::new, 5, schedule, false, null);
  }

  private void wipeRace() {
    System.out.println(
        "\nStock 1. A buys, B is slow, Redis is cleared, C asks, B finishes, D asks.");
    Consumer<Shop> schedule =
        shop -> {
          shop.buy("A");
          Runnable restOfB = shop.beginSlowly("B");
          shop.clearRedis();
          shop.buy("C");
          restOfB.run();
          shop.buy("D");
        };
    sell(
        "DECR, then INCR back",
        stage -> new RecipeShop(Recipe.DECR_THEN_INCR_BACK, stage),
        1,
        schedule,
        true,
        Promise.NEVER_OVERSOLD);
    sell(DOORBUSTER, DoorbusterShop::new, 1, schedule, true, null);
  }

  private void burst() {
    System.out.println("\n5 calls a day. " + CROWD + " calls all read before any of them writes.");
    Quota quota = new Quota("burst", 5, TimeUnit.DAYS.toMicros(1));
    Consumer<Supplier<Runnable>> schedule =
        calls -> Stream.generate(calls).limit(CROWD).toList().forEach(Runnable::run);
    limit("GET, then INCR", Throttle::readThenIncrement, quota, schedule, Promise.LIMIT_HOLDS);
    limit(DOORBUSTER, Throttle::doorbuster, quota, schedule, null);
  }

  private void steadyCaller() {
    System.out.println(
        "\n3 calls a second. " + STEADY_CALLS + " calls, " + STEADY_GAP.toMillis() + " ms apart.");
    Quota quota = new Quota("steady", 3, TimeUnit.SECONDS.toMicros(1));
    Consumer<Supplier<Runnable>> schedule =
        calls -> {
          for (int call = 0; call < STEADY_CALLS; call++) {
            calls.get().run();
            Await.pause(STEADY_GAP);
          }
        };
    limit(
        "INCR, and PEXPIRE every time",
        Throttle::renewingExpiry,
        quota,
        schedule,
        Promise.LIMIT_REOPENS);
    limit(DOORBUSTER, Throttle::doorbuster, quota, schedule, null);
  }

  private void sell(
      String name,
      Function<Stage, Shop> opening,
      long stock,
      Consumer<Shop> schedule,
      boolean narrated,
      @Nullable Promise breaks) {
    System.out.println("  " + name);
    redis.command("FLUSHALL");
    Recorder recorder = new Recorder();
    try (TestDatabase database = databases.fresh();
        Shop shop = opening.apply(new Stage(redis, database, stock, recorder, narrated))) {
      schedule.accept(shop);
      Ledger ledger = shop.ledger();
      judge(
          "sold " + ledger.claims().size() + " of " + stock,
          recorder.history(List.of(ledger), List.of()),
          breaks);
    }
  }

  private void limit(
      String name,
      BiFunction<RedisServer, Quota, Throttle> opening,
      Quota quota,
      Consumer<Supplier<Runnable>> schedule,
      @Nullable Promise breaks) {
    System.out.println("  " + name);
    redis.command("FLUSHALL");
    Recorder recorder = new Recorder();
    try (Throttle throttle = opening.apply(redis, quota)) {
      schedule.accept(
          () -> {
            Consumer<Answer> answered =
                recorder.begin(Request.of(Op.ACQUIRE, quota.policy(), recorder.newKey()), 0);
            Supplier<Boolean> rest = throttle.begin();
            return () ->
                answered.accept(
                    rest.get()
                        ? Answer.of(Outcome.DONE, "")
                        : Answer.of(Outcome.REFUSED, "rate_limited"));
          });
    }
    History history = recorder.history(List.of(), List.of(quota));
    long passed = history.calls().stream().filter(call -> call.answer().succeeded()).count();
    judge("let " + passed + " of " + history.calls().size() + " through", history, breaks);
  }

  private void judge(String result, History history, @Nullable Promise breaks) {
    List<Violation> violations = Checker.check(history);
    Optional<Violation> shown =
        violations.stream()
            .filter(violation -> breaks == null || violation.promise() == breaks)
            .reduce((earlier, later) -> later);
    boolean expected = shown.isPresent() == (breaks != null);
    asExpected &= expected;
    System.out.println(
        "    "
            + (expected ? "" : "UNEXPECTED: ")
            + result
            + "; "
            + shown.map(Violation::toString).orElse("no violation"));
  }
}
