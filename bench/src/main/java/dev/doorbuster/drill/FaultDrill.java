package dev.doorbuster.drill;

import dev.doorbuster.drill.fault.Fault;
import dev.doorbuster.drill.fault.Fleet;
import dev.doorbuster.drill.fault.Spells;
import dev.doorbuster.drill.fault.Topology;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.DatabaseServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** Plans the rounds of a drill, has each one judged, and keeps their records. */
record FaultDrill(long seed, List<Database> databases, Path folder) {
  private static final Duration SHORTEST_FAULT = Duration.ofMillis(600);
  private static final Duration LONGEST_BRIEF_FAULT = Duration.ofMillis(1_500);

  /** Past a call's deadline of 5 s, and past the 10 s for which a frozen node may keep a lock. */
  private static final Duration LONGEST_FAULT = Duration.ofSeconds(12);

  /** Injects every fault once, with one round for each topology. */
  boolean runBriefly() throws IOException {
    Random random = new Random(seed);
    Totals totals = new Totals();
    try (DatabaseServer server = DatabaseServer.start(databases.get(0))) {
      for (Topology topology : Topology.values()) {
        Spells spells =
            new Spells(new Random(random.nextLong()), SHORTEST_FAULT, LONGEST_BRIEF_FAULT);
        try (Fleet fleet = new Fleet(topology, server, spells)) {
          List<Fault> faults = new ArrayList<>(fleet.topologyFaults());
          if (topology == Topology.STANDALONE) {
            faults.addAll(fleet.redisFaults());
            faults.addAll(fleet.nodeAndDatabaseFaults());
          }
          Collections.shuffle(faults, random);
          play(topology, fleet, faults.stream().map(List::of).toList(), random, totals);
        }
      }
    }
    return totals.print();
  }

  /** Goes through the topologies and databases until the time is up, often two faults at once. */
  boolean runFor(Duration length) throws IOException {
    long endNanos = System.nanoTime() + length.toNanos();
    Random seeds = new Random(seed);
    Totals totals = new Totals();
    Topology[] topologies = Topology.values();
    for (int round = 0; System.nanoTime() - endNanos < 0; round++) {
      Random random = new Random(seeds.nextLong());
      Topology topology = topologies[round % topologies.length];
      Database database =
          databases.get((round % topologies.length + round / topologies.length) % databases.size());
      Spells spells = new Spells(new Random(random.nextLong()), SHORTEST_FAULT, LONGEST_FAULT);
      try (DatabaseServer server = DatabaseServer.start(database);
          Fleet fleet = new Fleet(topology, server, spells)) {
        List<List<Fault>> steps = mix(fleet, random);
        play(
            topology,
            fleet,
            () -> steps.stream().takeWhile(step -> System.nanoTime() - endNanos < 0).iterator(),
            random,
            totals);
      }
    }
    return totals.print();
  }

  /** Deals every fault once. Half of those to nodes and the database come with one to Redis. */
  private static List<List<Fault>> mix(Fleet fleet, Random random) {
    List<Fault> toRedis = new ArrayList<>(fleet.redisFaults());
    toRedis.addAll(fleet.topologyFaults());
    Collections.shuffle(toRedis, random);
    List<List<Fault>> steps = new ArrayList<>();
    for (Fault fault : fleet.nodeAndDatabaseFaults()) {
      steps.add(random.nextBoolean() ? List.of(fault, toRedis.remove(0)) : List.of(fault));
    }
    toRedis.forEach(fault -> steps.add(List.of(fault)));
    Collections.shuffle(steps, random);
    return steps;
  }

  private void play(
      Topology topology, Fleet fleet, Iterable<List<Fault>> steps, Random random, Totals totals)
      throws IOException {
    String name =
        "round-%d-%s-%s"
            .formatted(totals.rounds() + 1, topology, fleet.database().kind())
            .toLowerCase(Locale.ROOT);
    Files.createDirectories(folder);
    try {
      Round.Result result = new Round(fleet, random).run(steps);
      Path file = folder.resolve(name + ".json");
      result.history().write(file);
      totals.judge(file);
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
