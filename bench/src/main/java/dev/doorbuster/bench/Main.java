package dev.doorbuster.bench;

import dev.doorbuster.bench.measure.BadUsage;
import dev.doorbuster.bench.measure.Plan;
import dev.doorbuster.bench.measure.Report;
import dev.doorbuster.bench.scenario.Scenario;
import dev.doorbuster.bench.stage.Stage;
import dev.doorbuster.testkit.Database;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code bench/run}. Exit status: 0 measured, 1 a failed audit or a fault, 2 bad usage. */
@Command(
    name = "bench/run",
    sortOptions = false,
    description = "Starts its own servers, and runs Doorbuster and each peer in turn.")
public final class Main implements Callable<Integer> {
  @Parameters(paramLabel = "SCENARIO", description = "One of those below.")
  private String name = "";

  @Option(names = "--json", description = "Print one JSON object; the table goes to stderr.")
  private boolean json;

  @Option(names = "--db", description = "mariadb (default), mysql or postgresql.")
  private Database db = Database.MARIADB;

  @Option(
      names = "--deployed",
      description =
          "Put 1 ms of round trip before the database and Redis, and add a synchronous replica.")
  private boolean deployed;

  @Option(names = "--only", split = ",", paramLabel = "NAME", description = "Run only these.")
  private @Nullable Set<String> only;

  @Option(names = "--rounds", paramLabel = "N", description = "Rounds to run (default 5).")
  private int rounds = 5;

  @Option(names = "--seconds", paramLabel = "S", description = "Each contender's time in a round.")
  private @Nullable Double seconds;

  @Option(names = "--scale", paramLabel = "X", description = "Multiply the scenario's sizes.")
  private double scale = 1;

  @Option(names = "--jfr", paramLabel = "FILE", description = "Write a flight recording.")
  private @Nullable Path jfr;

  @Option(names = "--stats", description = "Report CPU time and server counters per operation.")
  private boolean stats;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  public static void main(String[] arguments) {
    System.setProperty("logback.configurationFile", "bench-logback.xml");
    CommandLine command = new CommandLine(new Main()).setCaseInsensitiveEnumValuesAllowed(true);
    command.getCommandSpec().usageMessage().footer("", scenarios());
    command.setExecutionExceptionHandler(
        (fault, unused, parsed) -> {
          if (fault instanceof BadUsage) {
            System.err.println(fault.getMessage());
            return 2;
          }
          throw fault;
        });
    System.exit(command.execute(arguments));
  }

  @Override
  public Integer call() throws Exception {
    Scenario scenario =
        Scenario.named(name)
            .orElseThrow(() -> new BadUsage("no scenario is named " + name + "\n" + scenarios()));
    Plan plan = plan(scenario);
    PrintStream out = System.out;
    System.setOut(System.err); // Whatever a peer prints must not get into the JSON.
    Report report = new Report(scenario.name());
    try (Stage stage = new Stage(plan, report, db, stats, deployed)) {
      scenario.body().run(stage);
    }
    System.out.println();
    (json ? System.err : out).print(report.toTable());
    if (json) {
      out.println(report.toJson().toPrettyString());
    }
    return 0;
  }

  private Plan plan(Scenario scenario) {
    double roundSeconds = seconds == null ? scenario.seconds() : seconds;
    require(db != Database.SQLITE, "--db must be mariadb, mysql or postgresql");
    require(rounds >= 1 && rounds <= 100, "--rounds must be from 1 to 100");
    require(roundSeconds >= 0.1 && roundSeconds <= 600, "--seconds must be from 0.1 to 600");
    require(scale > 0 && scale <= 10, "--scale must be above 0 and at most 10");
    Path recording = jfr == null ? null : jfr.toAbsolutePath();
    require(
        recording == null
            || (!Files.isDirectory(recording) && Files.isDirectory(recording.resolveSibling("."))),
        "--jfr must name a file in a folder that exists");
    return new Plan(
        rounds,
        Duration.ofMillis(Math.round(roundSeconds * 1000)),
        Set.copyOf(only == null ? List.of() : only),
        scale,
        recording);
  }

  private static void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new BadUsage(otherwise);
    }
  }

  private static String scenarios() {
    return Scenario.all().stream()
        .map(scenario -> String.format("  %-14s%s", scenario.name(), scenario.title()))
        .collect(Collectors.joining("\n"));
  }
}
