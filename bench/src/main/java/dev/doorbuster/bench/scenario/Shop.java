package dev.doorbuster.bench.scenario;

import dev.doorbuster.Audit;
import dev.doorbuster.CampaignHandle;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.ClaimResult;
import dev.doorbuster.Code;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.Granted;
import dev.doorbuster.Item;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Refused;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.Status;
import dev.doorbuster.bench.measure.Checks;
import dev.doorbuster.bench.measure.Contender;
import dev.doorbuster.bench.measure.Ids;
import dev.doorbuster.bench.measure.Load;
import dev.doorbuster.bench.measure.Pace;
import dev.doorbuster.bench.measure.Sample;
import dev.doorbuster.bench.measure.Trial;
import dev.doorbuster.bench.stage.Stage;
import dev.doorbuster.limit.Algorithm;
import dev.doorbuster.limit.Rule;
import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.TestDatabase;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** A Doorbuster engine with its default options, and the sale that the scenarios run on it. */
record Shop(Doorbuster engine, TestDatabase database) {
  static final String DOORBUSTER = "doorbuster";
  static final String ITEM = "hot";
  static final long PLENTY = 1_000_000_000;
  static final List<Integer> IN_FLIGHT = List.of(2048, 8192);
  static final Rule RATE_LIMIT = Rule.of(Algorithm.FIXED_WINDOW, 5, Duration.ofSeconds(1));
  static final Settings SALE = Settings.sale().userLimit(1).rateLimit(RATE_LIMIT).build();

  static final Duration HOLD = Duration.ofMinutes(15);
  static final Settings WITH_HOLDS = SALE.toBuilder().hold(HOLD).build();

  private static final int CONNECTIONS = 8;

  /** Starts an engine on a new database and the run's Redis. */
  static Shop start(Stage stage) throws SQLException {
    return start(stage, stage.database());
  }

  static Shop start(Stage stage, TestDatabase database) {
    return start(stage, database, stage.pool(database, CONNECTIONS), stage.redisUri());
  }

  static Shop start(Stage stage, TestDatabase database, DataSource pool, @Nullable String redis) {
    Doorbuster engine = stage.own(Doorbuster.builder().ledger(pool).redis(redis).build());
    Await.until("Redis to be reached", () -> engine.status().redis() != Status.Redis.DOWN);
    return new Shop(engine, database);
  }

  /** Opens a new sale of one item. */
  Sale open(long stock) {
    return open(List.of(ItemSpec.of(ITEM, stock)));
  }

  Sale open(List<ItemSpec> items) {
    return open(SALE, items);
  }

  Sale open(Settings settings, List<ItemSpec> items) {
    String id = "sale-" + Ids.random();
    engine.create(id, settings, items);
    return engine.sale(id);
  }

  /** Opens a sale, and sells all of it. */
  Sale soldOut(int stock) throws Exception {
    Sale sale = open(stock);
    Sample sample =
        Load.async(Math.min(stock, 1024), () -> sale.claimAsync(newBuyer()), Shop::isNewGrant)
            .run(untilDone(stock));
    Checks.equal("grants before sell-out", sample.expected(), stock);
    return sale;
  }

  /** Returns the contender that grants one hot item, from a new sale in each trial. */
  Contender grants(String name) {
    return grants(name, IN_FLIGHT);
  }

  Contender grants(String name, List<Integer> callsInFlight) {
    return Contender.tuned(
        name,
        "in flight",
        callsInFlight,
        inFlight ->
            pace ->
                grants(
                    sale ->
                        Load.async(inFlight, () -> sale.claimAsync(newBuyer()), Shop::isNewGrant)));
  }

  Trial grants(Function<Sale, Load> load) {
    Sale sale = open(PLENTY);
    var unused = sale.availability(); // As a storefront would have, before the first buyer.
    return Trial.of(load.apply(sale))
        .checked(sample -> Checks.stored("units sold", audited(sale), sample))
        .checked(sample -> checkRedis());
  }

  /** Without Redis an engine skips the gate, and would be measured doing less. */
  void checkRedis() {
    if (engine.status().redis() == Status.Redis.DOWN) {
      throw new IllegalStateException("the engine lost Redis during the trial");
    }
  }

  /** Recounts a campaign from its claims, and returns the units sold. */
  static long audited(CampaignHandle campaign) {
    Audit audit = campaign.audit();
    if (!audit.balanced()) {
      throw new IllegalStateException(campaign.id() + " does not balance: " + audit.violations());
    }
    return audit.items().stream().mapToLong(Item::sold).sum();
  }

  static long held(CampaignHandle campaign) {
    return campaign.get().items().stream().mapToLong(Item::held).sum();
  }

  /** Returns a pace for a fixed amount of work. */
  static Pace untilDone(long calls) {
    return Pace.flatOut(Pace.Phase.WARM_UP, Duration.ofMinutes(4)).atMost(calls);
  }

  static ClaimRequest newBuyer() {
    return ClaimRequest.of(Ids.random(), ITEM, Ids.random());
  }

  static boolean isNewGrant(ClaimResult result) {
    return result instanceof Granted granted && !granted.repeated();
  }

  static boolean isSoldOut(ClaimResult result) {
    return result instanceof Refused refused && refused.code() == Code.SOLD_OUT;
  }
}
