package dev.doorbuster.drill;

import dev.doorbuster.drill.fault.Fault;
import dev.doorbuster.drill.fault.Fleet;
import dev.doorbuster.drill.fault.Layout;
import dev.doorbuster.drill.fault.Spells;
import dev.doorbuster.drill.fault.Topology;
import dev.doorbuster.drill.load.Api;
import dev.doorbuster.testkit.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Plans the rounds of a drill, has each one judged, and keeps their records. */
record FaultDrill(long seed, List<Database> databases, Path folder) {
  private static final Duration SHORTEST_FAULT = Duration.ofMillis(600);
  private static final Duration LONGEST_BRIEF_FAULT = Duration.ofMillis(1_500);

  /** Past a call's deadline of 5 s, and past the 10 s for which a frozen node may keep a lock. */
  private static final Duration LONGEST_FAULT = Duration.ofSeconds(12);

  /** How a round is played: how often its faults are dealt, for how long, and who calls. */
  private record Tempo(int deals, Duration longestFault, int shoppers, Duration beat) {}

  private static final Tempo BRIEF = new Tempo(1, LONGEST_BRIEF_FAULT, 18, Duration.ofMillis(120));
  private static final Tempo SLOW = new Tempo(1, LONGEST_FAULT, BRIEF.shoppers(), BRIEF.beat());
  private static final Tempo DENSE = new Tempo(4, LONGEST_BRIEF_FAULT, 90, Duration.ofMillis(10));

  private static final int CALLS_PER_FAULT = 1_000;
  private static final List<Layout> LAYOUTS =
      List.of(Layout.SINGLE, Layout.ASYNCHRONOUS, Layout.SINGLE, Layout.SYNCHRONOUS);

  /** Injects every fault but the database's moves once, with one round for each topology. */
  boolean runBriefly() throws IOException {
    Random random = new Random(seed);
    Totals totals = new Totals();
    for (Topology topology : Topology.values()) {
      Fleet.Plan plan = new Fleet.Plan(topology, databases.get(0), Layout.SINGLE, true);
      play(
          plan,
          BRIEF,
          random,
          totals,
          (fleet, api) -> {
            List<Fault> faults = new ArrayList<>(fleet.topologyFaults());
            if (topology == Topology.STANDALONE) {
              Stream.of(fleet.redisFaults(), fleet.nodeFaults(), fleet.databaseFaults())
                  .forEach(faults::addAll);
            }
            Collections.shuffle(faults, random);
            return faults.stream().map(List::of);
          });
    }
    return totals.print();
  }

  /** Kills and freezes each of two shards, and a node. */
  boolean runSharded() throws IOException {
    Totals totals = new Totals();
    Fleet.Plan plan = new Fleet.Plan(Topology.STANDALONE, databases.get(0), Layout.SHARDED, true);
    play(
        plan,
        BRIEF,
        new Random(seed),
        totals,
        (fleet, api) ->
            Stream.concat(fleet.databaseFaults().stream(), fleet.nodeFaults().stream())
                .map(List::of));
    return totals.print();
  }

  /** Moves each database in every way once; and again with no recovery, which must lose grants. */
  boolean runFailovers(Losses losses) throws IOException {
    Random random = new Random(seed);
    Totals totals = new Totals();
    for (Database database : databases) {
      for (Layout layout : List.of(Layout.SYNCHRONOUS, Layout.ASYNCHRONOUS)) {
        Fleet.Plan plan = new Fleet.Plan(Topology.STANDALONE, database, layout, true);
        play(
            plan,
            BRIEF,
            random,
            totals,
            (fleet, api) ->
                Stream.concat(
                    fleet.databaseFaults().stream().map(List::of), steps(losses, fleet, api)));
      }
      Fleet.Plan control =
          new Fleet.Plan(Topology.STANDALONE, database, Layout.ASYNCHRONOUS, false);
      play(
          control,
          BRIEF,
          random,
          totals,
          (fleet, api) -> fleet.databaseFaults().stream().limit(1).map(List::of));
    }
    return totals.print();
  }

  /**
   * Goes through the topologies, layouts and databases, often two faults at once, until the time is
   * up or, if {@code faults} is not 0, until so many brief ones have met a thousand calls each.
   */
  boolean runFor(Duration length, int faults) throws IOException {
    long endNanos = System.nanoTime() + length.toNanos();
    Random seeds = new Random(seed);
    Totals totals = new Totals();
    Tempo tempo = faults == 0 ? SLOW : DENSE;
    Topology[] topologies = Topology.values();
    for (int round = 0; System.nanoTime() - endNanos < 0; round++) {
      if (faults > 0 && totals.reached(faults, (long) faults * CALLS_PER_FAULT)) {
        break;
      }
      Random random = new Random(seeds.nextLong());
      Fleet.Plan plan =
          new Fleet.Plan(
              topologies[(round + round / LAYOUTS.size()) % topologies.length],
              databases.get(round % databases.size()),
              LAYOUTS.get(round % LAYOUTS.size()),
              true);
      play(
          plan,
          tempo,
          random,
          totals,
          (fleet, api) ->
              Stream.concat(
                      IntStream.range(0, tempo.deals())
                          .boxed()
                          .flatMap(deal -> mix(fleet, tempo, random).stream()),
                      steps(Losses.FULL, fleet, api))
                  .toList()
                  .stream()
                  .takeWhile(step -> System.nanoTime() - endNanos < 0));
    }
    return totals.print();
  }

  private static Stream<List<Fault>> steps(Losses losses, Fleet fleet, Api api) {
    return fleet.plan().layout() == Layout.ASYNCHRONOUS
        ? losses.of(fleet, api).stream().map(List::of)
        : Stream.empty();
  }

  /** Deals every fault once. Those to nodes and the database often come with one to Redis. */
  private static List<List<Fault>> mix(Fleet fleet, Tempo tempo, Random random) {
    List<Fault> toRedis = new ArrayList<>(fleet.redisFaults());
    toRedis.addAll(fleet.topologyFaults());
    Collections.shuffle(toRedis, random);
    List<List<Fault>> steps = new ArrayList<>();
    for (List<Fault> faults : List.of(fleet.nodeFaults(), fleet.databaseFaults())) {
      for (Fault fault : faults) {
        boolean paired = !toRedis.isEmpty() && (tempo.equals(DENSE) || random.nextBoolean());
        steps.add(paired ? List.of(fault, toRedis.remove(0)) : List.of(fault));
      }
    }
    toRedis.forEach(fault -> steps.add(List.of(fault)));
    Collections.shuffle(steps, random);
    return steps;
  }

  private void play(
      Fleet.Plan plan,
      Tempo tempo,
      Random random,
      Totals totals,
      BiFunction<Fleet, Api, Stream<List<Fault>>> steps)
      throws IOException {
    String name = "round-" + (totals.rounds() + 1) + "-" + plan;
    Files.createDirectories(folder);
    Spells spells = new Spells(new Random(random.nextLong()), SHORTEST_FAULT, tempo.longestFault());
    try (Fleet fleet = new Fleet(plan, spells)) {
      try {
        Round round = new Round(fleet, random, tempo.shoppers(), tempo.beat());
        Round.Ending ending =
            !plan.recovery()
                ? Round.Ending.AT_ONCE
                : plan.layout() == Layout.ASYNCHRONOUS
                    ? Round.Ending.LOST_COMMITS
                    : Round.Ending.LAST_CROWD;
        Round.Result result = round.run(steps.apply(fleet, round.api()).iterator(), ending);
        Path file = folder.resolve(name + ".json");
        result.history().write(file);
        if (plan.recovery()) {
          totals.judge(file);
        } else {
          totals.judgeControl(file);
        }
        if (plan.database() != Database.POSTGRESQL && plan.layout() != Layout.SHARDED) {
          totals.decidedAhead(result.commitsAhead());
        }
        if (result.failure() != null) {
          totals.cutShort(result.failure());
        }
      } finally {
        for (int node = 0; node < fleet.nodes().size(); node++) {
          Files.writeString(
              folder.resolve(name + "-node-" + node + ".log"), fleet.nodes().get(node).log());
        }
      }
    }
  }
}
