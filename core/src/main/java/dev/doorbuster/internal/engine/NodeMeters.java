package dev.doorbuster.internal.engine;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.doorbuster.Code;
import dev.doorbuster.Item;
import dev.doorbuster.RoomStatus;
import dev.doorbuster.RoomVisit;
import dev.doorbuster.Status;
import dev.doorbuster.internal.call.Stage;
import dev.doorbuster.internal.ledger.CommitListener;
import dev.doorbuster.internal.model.Refusal;
import dev.doorbuster.internal.model.TimedSnapshot;
import dev.doorbuster.internal.rules.room.Prospect;
import dev.doorbuster.internal.rules.room.RoomKeys;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.DistributionSummary;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A node's metrics. No label holds a user, and only so many hold a campaign. */
final class NodeMeters implements AutoCloseable {
  private static final int STOCK_CAMPAIGNS_MAX = 100;
  private static final long[] LATENCY_MILLIS = {
    1, 2, 5, 10, 25, 50, 100, 250, 500, 1000, 2500, 5000
  };

  private final MeterRegistry registry;
  private final List<Meter> gauges = new ArrayList<>();
  private final AtomicReferenceArray<@Nullable Counter> requests =
      new AtomicReferenceArray<>(Outcomes.CELLS);
  private final Timer latency;
  private final Counter loads;
  private final MultiGauge stock;
  private final MultiGauge rooms;
  private final Map<RoomVisit.State, Counter> visits = new EnumMap<>(RoomVisit.State.class);

  NodeMeters(MeterRegistry registry) {
    this.registry = registry;
    this.latency =
        Timer.builder("doorbuster.latency")
            .description("Time to answer the claims and draws that had to wait")
            .serviceLevelObjectives(
                LongStream.of(LATENCY_MILLIS).mapToObj(Duration::ofMillis).toArray(Duration[]::new))
            .register(registry);
    this.loads =
        Counter.builder("doorbuster.view.loads")
            .description("Times that a whole campaign was loaded into the view")
            .register(registry);
    this.stock =
        MultiGauge.builder("doorbuster.stock")
            .description("Units in the campaigns that this node served last")
            .register(registry);
    this.rooms =
        MultiGauge.builder("doorbuster.room")
            .description("Visitors and passes in the waiting rooms that this node served last")
            .register(registry);
    for (RoomVisit.State state : RoomVisit.State.values()) {
      visits.put(
          state,
          Counter.builder("doorbuster.room.visits")
              .description("Visits to waiting rooms, by their answer")
              .tag("state", label(state))
              .register(registry));
    }
    // A series that is born at its first failure would hide that failure from a rate.
    for (Code code : List.of(Code.UNAVAILABLE, Code.OUTCOME_UNKNOWN)) {
      counter(Outcomes.cell(Stage.LEDGER, Refusal.of(code, "")));
    }
  }

  DistributionSummary batchSizes(Stage stage) {
    return DistributionSummary.builder("doorbuster.batch.size")
        .description("Calls in one script call or transaction")
        .tag("stage", label(stage))
        .register(registry);
  }

  CommitListener commits() {
    DistributionSummary sizes = batchSizes(Stage.LEDGER);
    Counter ahead =
        Counter.builder("doorbuster.commits.ahead")
            .description("Transactions whose first write took the lock, which spares a round trip")
            .register(registry);
    Counter expired =
        Counter.builder("doorbuster.holds.expired")
            .description("Holds whose expiry this node wrote")
            .register(registry);
    return (calls, ranAhead, holdsExpired) -> {
      expired.increment((double) holdsExpired);
      sizes.record(calls);
      ahead.increment(ranAhead ? 1 : 0);
    };
  }

  void watch(Supplier<Status> status, Collection<CampaignDispatcher> campaigns) {
    gauge(
        "doorbuster.ledger.up",
        "1 if the ledger answered in the last two seconds",
        () -> status.get().ledgerUp() ? 1 : 0);
    gauge(
        "doorbuster.degraded",
        "1 while Redis is configured and down",
        () -> status.get().redis() == Status.Redis.DOWN ? 1 : 0);
    gauge("doorbuster.waiting", "Calls waiting for an answer", () -> status.get().waiting());
    gauge(
        "doorbuster.ledger.queued",
        "Calls waiting for a transaction",
        () -> campaigns.stream().mapToInt(CampaignDispatcher::queued).sum());
    gauge("doorbuster.view.campaigns", "Campaigns in this node's view", campaigns::size);
  }

  private void gauge(String name, String description, Supplier<Number> value) {
    gauges.add(Gauge.builder(name, value).description(description).register(registry));
  }

  void count(int cell) {
    Counter counter = requests.get(cell);
    (counter == null ? counter(cell) : counter).increment();
  }

  private Counter counter(int cell) {
    Counter counter =
        Counter.builder("doorbuster.requests")
            .description("Claims and draws, by outcome and by the last part that worked on them")
            .tags("outcome", Outcomes.name(cell), "stage", label(Outcomes.stage(cell)))
            .register(registry);
    requests.set(cell, counter);
    return counter;
  }

  void time(long nanos) {
    latency.record(nanos, NANOSECONDS);
  }

  void visited(RoomVisit.State state) {
    requireNonNull(visits.get(state)).increment();
  }

  void loaded() {
    loads.increment();
  }

  /** Shows the stock and the rooms of the first of these campaigns. */
  void showStock(Stream<CampaignDispatcher> campaigns) {
    List<MultiGauge.Row<?>> rows = new ArrayList<>();
    List<MultiGauge.Row<?>> roomRows = new ArrayList<>();
    campaigns
        .filter(dispatcher -> dispatcher.view().snapshot() != null)
        .limit(STOCK_CAMPAIGNS_MAX)
        .forEach(
            dispatcher -> {
              rows.add(row(dispatcher, "available", Item::available));
              rows.add(row(dispatcher, "held", Item::held));
              rows.add(row(dispatcher, "sold", Item::sold));
              rows.add(row(dispatcher, "unreleased", Item::unreleased));
              roomRows.addAll(roomRows(requireNonNull(dispatcher.view().seen())));
            });
    stock.register(rows);
    rooms.register(roomRows, true);
  }

  private static List<MultiGauge.Row<?>> roomRows(TimedSnapshot seen) {
    if (RoomKeys.of(seen.snapshot()) == null) {
      return List.of();
    }
    RoomStatus room = Prospect.of(seen).status();
    return Map.of(
            "waiting", room.waiting(), "active", room.active(), "per_minute", room.perMinute())
        .entrySet()
        .stream()
        .<MultiGauge.Row<?>>map(
            count ->
                MultiGauge.Row.of(
                    Tags.of("campaign", seen.snapshot().id(), "count", count.getKey()),
                    count.getValue()))
        .toList();
  }

  /** A row outlives its view, so it must not keep that in memory. */
  private static MultiGauge.Row<?> row(
      CampaignDispatcher dispatcher, String state, ToLongFunction<Item> units) {
    String id = dispatcher.view().id();
    return MultiGauge.Row.of(
        Tags.of("campaign", id, "state", state),
        dispatcher.campaigns(),
        campaigns -> {
          CampaignDispatcher current = campaigns.find(id);
          TimedSnapshot seen = current == null ? null : current.view().seen();
          return seen == null
              ? Double.NaN
              : (double)
                  seen.snapshot().campaign(seen.clock()).items().stream().mapToLong(units).sum();
        });
  }

  private static String label(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  @Override
  public void close() {
    showStock(Stream.empty());
    gauges.forEach(registry::remove);
  }
}
