package dev.doorbuster.drill;

import dev.doorbuster.drill.overload.Overload;
import dev.doorbuster.drill.recipe.Recipes;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The command line of {@code bench/drill}. */
@Command(
    name = "bench/drill",
    sortOptions = false,
    description =
        "Runs three nodes under load and faults, and holds the record to the five promises.",
    footer = "%nExit status: 0 passed, 1 a broken promise or a fault of the drill, 2 bad usage.")
public final class Main implements Callable<Integer> {
  private static final int MINUTES_MAX = 24 * 60;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Chooses the faults' order and the load. Default: random.")
  long seed = new Random().nextInt(1_000_000);

  @Option(
      names = "--database",
      paramLabel = "NAME",
      split = ",",
      description =
          "mariadb, mysql or postgresql. Default: mariadb, and with --minutes all in turn.")
  List<Database> databases = new ArrayList<>();

  @Option(
      names = "--faults",
      paramLabel = "N",
      description =
          "With --minutes: brief faults and quick callers, until N faults and 1,000 N calls.")
  int faults;

  @Option(
      names = "--full",
      description =
          "With --failover: 1,500 campaigns lose commits, and a node is away for a minute.")
  boolean full;

  @ArgGroup Mode mode = new Mode();

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this help.")
  boolean help;

  @Spec @Nullable CommandSpec spec;

  static final class Mode {
    @Option(
        names = "--minutes",
        paramLabel = "N",
        description = "Goes on for so long, with longer faults, often two at once.")
    @Nullable Integer minutes;

    @Option(
        names = "--failover",
        description =
            "Moves the database to real replicas and steps its clock, with recovery and without.")
    boolean failover;

    @Option(
        names = "--sharded",
        description = "Runs a round on two shards, behind ShardingSphere-JDBC.")
    boolean sharded;

    @Option(
        names = "--recipes",
        description = "Shows the usual recipes failing, and Doorbuster on the same schedules.")
    boolean recipes;

    @Option(
        names = "--overload",
        description = "Offers a node with a 256 MiB heap ten times what it can sell, for a minute.")
    boolean overload;

    @Option(names = "--check", paramLabel = "FILE", description = "Judges a recorded round again.")
    @Nullable Path record;
  }

  public static void main(String[] args) {
    System.exit(
        new CommandLine(new Main()).setCaseInsensitiveEnumValuesAllowed(true).execute(args));
  }

  @Override
  public Integer call() throws IOException {
    if (databases.contains(Database.SQLITE)) {
      throw usage("--database sqlite: SQLite serves one process, and the drills need a server");
    }
    if (mode.minutes != null && (mode.minutes < 1 || mode.minutes > MINUTES_MAX)) {
      throw usage("--minutes " + mode.minutes + " is not from 1 to " + MINUTES_MAX);
    }
    if (mode.sharded && databases.contains(Database.POSTGRESQL)) {
      throw usage("--sharded runs on mariadb or mysql");
    }
    if (faults < 0 || (faults > 0 && mode.minutes == null)) {
      throw usage("--faults takes a number above 0, and needs --minutes to bound it");
    }
    if (full && !mode.failover) {
      throw usage("--full needs --failover");
    }
    if (databases.isEmpty()) {
      databases =
          mode.minutes == null
              ? List.of(Database.MARIADB)
              : List.of(Database.MARIADB, Database.POSTGRESQL, Database.MYSQL);
    } else if (databases.size() > 1 && mode.minutes == null && !mode.failover) {
      throw usage("--database takes several names only with --minutes or --failover");
    }
    return run() ? 0 : 1;
  }

  private boolean run() throws IOException {
    if (mode.record != null) {
      return check(mode.record);
    }
    if (mode.recipes) {
      return Recipes.run(databases.get(0));
    }
    if (mode.overload) {
      return Overload.run(databases.get(0));
    }
    System.out.println("Seed " + seed);
    Path folder =
        Path.of("")
            .toAbsolutePath()
            .relativize(Programs.projectRoot().resolve("bench/target/drill/seed-" + seed));
    FaultDrill drill = new FaultDrill(seed, databases, folder);
    if (mode.sharded) {
      return drill.runSharded();
    }
    if (mode.failover) {
      return drill.runFailovers(full ? Losses.FULL : Losses.BRIEF);
    }
    return mode.minutes == null
        ? drill.runBriefly()
        : drill.runFor(Duration.ofMinutes(mode.minutes), faults);
  }

  private boolean check(Path file) {
    Totals totals = new Totals();
    try {
      totals.judge(file);
    } catch (IOException e) {
      throw usage("--check " + file + " is not the record of a round: " + e.getMessage());
    }
    return totals.print();
  }

  private ParameterException usage(String message) {
    return new ParameterException(Objects.requireNonNull(spec).commandLine(), message);
  }
}
