package dev.doorbuster.bench.scenario;

import static dev.doorbuster.bench.scenario.Shop.DOORBUSTER;

import dev.doorbuster.ClaimRequest;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Sale;
import dev.doorbuster.bench.measure.Checks;
import dev.doorbuster.bench.measure.Contender;
import dev.doorbuster.bench.measure.Ids;
import dev.doorbuster.bench.measure.Load;
import dev.doorbuster.bench.measure.Report;
import dev.doorbuster.bench.measure.Trial;
import dev.doorbuster.bench.stage.Stage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Grants as a ledger grows in each of four ways. Each case has a database and engines of its own.
 */
final class Growth {
  private static final String SMALL = "small";
  private static final String MANY_CAMPAIGNS = "many_campaigns";
  private static final List<String> HOT = List.of(Shop.ITEM);
  private static final List<Integer> IN_FLIGHT = List.of(4096, 32_768);

  private final Stage stage;
  private final List<Contender> contenders = new ArrayList<>();
  private final List<Standing> cases = new ArrayList<>();

  private Growth(Stage stage) {
    this.stage = stage;
  }

  static void run(Stage stage) throws Exception {
    Growth growth = new Growth(stage);
    Shop small = Shop.start(stage);
    growth.contenders.add(small.grants(SMALL));
    growth.add("ten_million", growth::tenMillion);
    growth.add("many_items", growth::manyItems);
    growth.add(MANY_CAMPAIGNS, growth::manyCampaigns);
    growth.add("three_nodes", growth::threeNodes);
    stage.contest().run(growth.contenders.toArray(Contender[]::new));
    System.err.println("auditing");
    growth.cases.forEach(Standing::audit);

    Report report = stage.report();
    growth.contenders.stream()
        .map(Contender::name)
        .filter(name -> !name.equals(SMALL) && stage.plan().includes(name))
        .min(Comparator.comparingDouble(report::rate))
        .ifPresent(worst -> report.alias(DOORBUSTER, worst));
    report.atMost(
        "many_campaigns' median at half rate, in ms",
        report.median(Report.P50_MILLIS, MANY_CAMPAIGNS),
        50);
    report.atMost(
        "its calls that were shed there, in the worst round",
        report.series(Report.UNEXPECTED_AT_FIXED_RATE, MANY_CAMPAIGNS).max(),
        0);
    // Running out would have ended the JVM.
    report.atMost(
        "MiB of heap, for all engines together",
        Math.ceil(Runtime.getRuntime().maxMemory() / (double) (1 << 20)),
        256);
  }

  private void add(String name, Opening opening) throws Exception {
    if (stage.plan().includes(name)) {
      Standing standing = opening.open(Shop.start(stage));
      cases.add(standing);
      contenders.add(
          Contender.tuned(name, "in flight", IN_FLIGHT, calls -> pace -> standing.trial(calls)));
    } else {
      contenders.add(new Contender(name, Map.of(), false));
    }
  }

  private Standing tenMillion(Shop shop) throws Exception {
    Sale sale = shop.open(Shop.PLENTY);
    sale.claim(Shop.newBuyer());
    shop.engine().close();
    int claims = Math.max(2, stage.plan().scaled(10_000_000));
    System.err.println("writing " + claims + " claims");
    Backfill.copyTheOneClaim(shop.database(), claims - 1L);
    Sale grown = Shop.start(stage, shop.database()).engine().sale(sale.id());
    return new Standing(List.of(grown), HOT, claims);
  }

  private Standing manyItems(Shop shop) {
    List<String> items =
        IntStream.range(0, Math.min(10_000, stage.plan().scaled(10_000)))
            .mapToObj(number -> "item-" + number)
            .toList();
    Sale sale = shop.open(items.stream().map(item -> ItemSpec.of(item, Shop.PLENTY)).toList());
    return new Standing(List.of(sale), items, 0);
  }

  private Standing manyCampaigns(Shop shop) {
    int campaigns = stage.plan().scaled(1000);
    return new Standing(
        Stream.generate(() -> shop.open(Shop.PLENTY)).limit(campaigns).toList(), HOT, 0);
  }

  private Standing threeNodes(Shop shop) {
    Sale sale = shop.open(Shop.PLENTY);
    List<Sale> doors = new ArrayList<>(List.of(sale));
    while (doors.size() < 3) {
      doors.add(Shop.start(stage, shop.database()).engine().sale(sale.id()));
    }
    return new Standing(doors, HOT, 0);
  }

  private interface Opening {
    Standing open(Shop shop) throws Exception;
  }

  /** Sales that last for the whole run. Each buyer picks a door and an item at random. */
  private static final class Standing {
    private final List<Sale> doors;
    private final List<String> items;
    private long soldMin;
    private long soldMax;

    Standing(List<Sale> doors, List<String> items, long sold) {
      this.doors = doors;
      this.items = items;
      this.soldMin = sold;
      this.soldMax = sold;
    }

    Trial trial(int inFlight) {
      Load load =
          Load.async(
              inFlight,
              () -> any(doors).claimAsync(ClaimRequest.of(Ids.random(), any(items), Ids.random())),
              Shop::isNewGrant);
      return Trial.of(load)
          .checked(
              sample -> {
                soldMin += sample.expected();
                soldMax += sample.expected() + sample.unexpected();
              });
    }

    /** Once, after all trials: recounting ten million claims takes longer than any of them. */
    void audit() {
      Set<String> seen = new HashSet<>();
      long sold = doors.stream().filter(door -> seen.add(door.id())).mapToLong(Shop::audited).sum();
      Checks.between("units sold", sold, soldMin, soldMax);
    }

    private static <T> T any(List<T> choices) {
      return choices.get(ThreadLocalRandom.current().nextInt(choices.size()));
    }
  }
}
