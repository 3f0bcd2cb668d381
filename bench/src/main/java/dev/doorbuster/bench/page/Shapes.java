package dev.doorbuster.bench.page;

import static dev.doorbuster.bench.page.Result.number;

import dev.doorbuster.bench.measure.Report;
import java.util.Comparator;
import java.util.List;

/** A table of what each shape of sale gets, against the best of its rivals in the same run. */
final class Shapes {
  private static final String RATE = Report.PER_SECOND;
  private static final String OURS = Result.OURS;
  private static final List<String> PEERS = List.of("recipe", "skip_locked");

  /** A row for each run of the scenario. */
  private record Shape(
      String scenario, String figure, String ours, List<String> rivals, String words) {}

  private static final List<Shape> ALL =
      List.of(
          new Shape(
              "servlet", RATE, OURS, PEERS, "Paid orders a second, from 200 blocking threads"),
          new Shape(
              "servlet",
              RATE,
              "doorbuster_16",
              List.of("recipe_16", "skip_locked_16"),
              "The same from 16 threads"),
          new Shape(
              "servlet",
              RATE,
              "remote",
              PEERS,
              "The same from 200, with the Java client and one server"),
          new Shape(
              "checkout", RATE, OURS, PEERS, "Paid orders a second, with thousands in flight"),
          new Shape(
              "checkout",
              RATE,
              OURS,
              List.of("queue"),
              "The same, beside a queue that answers before it stores"),
          new Shape(
              "checkout",
              Report.P50_MILLIS,
              OURS,
              PEERS,
              "A paid order at light load, median in ms"),
          new Shape(
              "opening",
              RATE,
              "cold",
              List.of("warm"),
              "HTTP answers a second as a sale opens, on a new node"),
          new Shape("opening", "p99Millis", "cold", List.of("warm"), "Their p99, in ms"),
          new Shape(
              "event", RATE, OURS, List.of("sql"), "Paid baskets a second, from 10,000 items"),
          new Shape("grants", RATE, OURS, PEERS, "Grants a second on one hot item, with no hold"),
          new Shape("http-grants", RATE, OURS, List.of("empty"), "Grants a second over HTTP"),
          new Shape(
              "room",
              RATE,
              OURS,
              List.of("empty"),
              "Visits a second to a waiting room of a million"),
          new Shape("lone", Report.P50_MILLIS, OURS, PEERS, "One request alone, median in ms"),
          new Shape(
              "rush",
              "seconds",
              OURS,
              PEERS,
              "Seconds to answer 1,000,000 buyers for 10,000 units"),
          new Shape("soldout", RATE, OURS, List.of("script"), "Refusals a second after sell-out"),
          new Shape("http-soldout", RATE, OURS, List.of("empty"), "Refusals a second over HTTP"),
          new Shape(
              "growth",
              RATE,
              "many_campaigns",
              List.of("small"),
              "Grants a second over 1,000 campaigns"),
          new Shape(
              "sharded",
              RATE,
              "sharded",
              List.of("direct"),
              "Grants a second on two shards that share the cores"),
          new Shape("draws", RATE, OURS, List.of("grants"), "Draws a second"),
          new Shape(
              "draws",
              RATE,
              "full_wheel",
              List.of(OURS),
              "Draws a second on a wheel with every control"),
          new Shape("raffle", RATE, OURS, List.of("grants"), "Raffle entries a second"),
          new Shape(
              "raffle",
              "seconds",
              OURS,
              List.of(),
              "Seconds to rank 1,000,000 entries and serve 10,000"),
          new Shape(
              "limiter", RATE, "token_bucket", List.of("bucket4j"), "Token-bucket calls a second"),
          new Shape(
              "limiter", RATE, "fixed_window", List.of("script"), "Fixed-window calls a second"),
          new Shape(
              "limiter-zipf",
              RATE,
              "fixed_window",
              List.of("script"),
              "Fixed-window calls a second, with a few keys over their limit"));

  private Shapes() {}

  /** Returns every shape, and names the scenarios that have no figure. */
  static String all(List<Result> results) {
    List<String> missing =
        ALL.stream()
            .map(Shape::scenario)
            .distinct()
            .filter(
                name -> results.stream().noneMatch(result -> result.scenario().name().equals(name)))
            .map(name -> "`" + name + "`")
            .toList();
    return table(results)
        + "\n"
        + Result.measuredOn(results, "Measured on %s, at commit %s.")
        + (missing.isEmpty() ? "" : "Not measured: " + String.join(", ", missing) + ".\n");
  }

  private static String table(List<Result> results) {
    StringBuilder table =
        new StringBuilder(
            "| | Doorbuster | Best compared | Ratio | Run |\n|---|--:|--:|--:|---|\n");
    for (Shape shape : ALL) {
      for (Result result : results) {
        double ours = result.figure(shape.figure(), shape.ours());
        if (result.scenario().name().equals(shape.scenario()) && !Double.isNaN(ours)) {
          int best = shape.figure().equals(RATE) ? -1 : 1;
          String rival =
              shape.rivals().stream()
                  .filter(name -> !Double.isNaN(result.figure(shape.figure(), name)))
                  .min(
                      Comparator.comparingDouble(
                          name -> best * result.figure(shape.figure(), name)))
                  .orElse("");
          double theirs = result.figure(shape.figure(), rival);
          table.append(
              "| %s | %s | %s | %s | %s |\n"
                  .formatted(
                      shape.words(),
                      number(ours),
                      rival.isEmpty() ? "" : number(theirs) + " (`" + rival + "`)",
                      theirs > 0 ? Result.digits(ours / theirs, 2) : "",
                      result.label()));
        }
      }
    }
    return table.toString();
  }
}
