package dev.doorbuster.bench.page;

import static dev.doorbuster.bench.page.Result.OURS;
import static dev.doorbuster.bench.page.Result.number;

import com.fasterxml.jackson.databind.JsonNode;
import dev.doorbuster.bench.measure.Report;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The long tables of figures, in Markdown. */
final class Figures {
  /** The limiter's scenarios call Doorbuster by the algorithm that each peer has. */
  private static final Map<String, String> LIKE_PEER =
      Map.of("script", "fixed_window", "bucket4j", "token_bucket", "redisson", "sliding_log");

  private static final List<String> OTHER_FIGURES =
      List.of(
          "seconds",
          "neighbourMillisWorst",
          "reachedLedger",
          "lostWinners",
          "statementsPerSecond",
          "statementsShard0",
          "statementsShard1",
          "unexpected",
          Report.UNEXPECTED_AT_FIXED_RATE);

  private static final Set<String> SIZED =
      Set.of(OURS, "many_items", "many_campaigns", "fixed_window");
  private static final Set<String> CEILINGS = Set.of("bare_insert", "empty");

  private final List<Result> results;
  private final StringBuilder text = new StringBuilder();

  private Figures(List<Result> results) {
    this.results = results;
  }

  static String all(List<Result> results, String chart) {
    Figures figures = new Figures(results);
    figures.line("![Answers a second in each scenario](" + chart + ")");
    figures.targets();
    figures.rates();
    figures.line("\n## CPU time of one answer\n");
    figures.cpu();
    figures.line("\n## Where a peer wins\n");
    figures.line(
        "`bare_insert` and `empty` are ceilings that enforce nothing, and are left out.\n");
    figures.peerWins();
    figures.setup();
    return figures.text.toString();
  }

  private void targets() {
    line("\n## Targets\n\n| Run | What | Measured | Target | |\n|---|---|--:|--:|---|");
    for (Result result : results) {
      for (JsonNode target : result.json().path("targets")) {
        row(
            result.label(),
            target.path("what").asText(),
            number(target.path("value").asDouble()),
            target.has("atLeast") ? "≥ " + target.get("atLeast") : "≤ " + target.get("atMost"),
            target.path("met").asBoolean() ? "met" : "missed");
      }
    }
  }

  /** Only the runs that had {@code --stats} tell it. */
  private void cpu() {
    line("| Run | Name | Database µs | JVM µs | Redis µs |\n|---|---|--:|--:|--:|");
    for (Result result : results) {
      for (String name : result.contenders()) {
        // Over HTTP, the benchmark's own JVM is no part of the cost.
        double node = result.cpuMicros("node", name);
        double jvm = Double.isNaN(node) ? result.cpuMicros("jvm", name) : node;
        if (SIZED.contains(name) && !Double.isNaN(jvm)) {
          row(
              result.label(),
              "`" + name + "`",
              number(result.cpuMicros("database", name)),
              number(jvm),
              number(result.cpuMicros("redis", name)));
        }
      }
    }
    results.stream()
        .filter(
            result ->
                result.scenario().name().equals("grants") && result.cpuMicros("database", OURS) > 0)
        .findFirst()
        .ifPresent(this::estimateShards);
  }

  private void estimateShards(Result grants) {
    double micros = grants.cpuMicros("database", OURS);
    line(
        "\nAn estimate, not a measurement: at "
            + number(micros)
            + " µs of the database for a grant ("
            + grants.label()
            + "),\n16 shards that each keep one core busy would carry about "
            + Result.digits(16e6 / micros, 2)
            + " grants a second. That needs at least 16 busy\ncampaigns, since one campaign stays on one shard, and nodes and Redis to match.");
  }

  private void rates() {
    line("\n## Rates and latency\n");
    line("| Run and commit | Name | Setting | A second | Spread | p50 ms | p99 ms | Also |");
    line("|---|---|---|--:|--:|--:|--:|---|");
    for (Result result : results) {
      String label = result.labelWithCommit();
      for (String name : result.contenders()) {
        double min = result.figure("perSecondMin", name);
        row(
            label,
            "`" + name + "`",
            result.json().path("settings").path(name).asText(),
            number(result.rate(name)),
            Double.isNaN(min)
                ? ""
                : number(min) + " to " + number(result.figure("perSecondMax", name)),
            number(result.figure(Report.P50_MILLIS, name)),
            number(result.figure("p99Millis", name)),
            also(result, name));
        label = "";
      }
    }
  }

  private static String also(Result result, String name) {
    List<String> parts = new ArrayList<>();
    double arrivals = result.figure("arrivalsPerSecond", name);
    if (name.equals(OURS) && arrivals > 0) {
      parts.add("latencies at " + number(arrivals) + " a second");
    }
    for (String figure : OTHER_FIGURES) {
      // One round's failures must not hide behind the median.
      boolean worst = figure.startsWith("unexpected") && result.json().has(figure + "Max");
      double value = result.figure(worst ? figure + "Max" : figure, name);
      if (value > 0) {
        parts.add("`" + figure + "` " + (worst ? "up to " : "") + number(value));
      }
    }
    return String.join("; ", parts);
  }

  private void peerWins() {
    List<String> wins = new ArrayList<>();
    for (Result result : results) {
      for (String peer : result.contenders()) {
        if (!Result.isPeer(peer) || CEILINGS.contains(peer)) {
          continue;
        }
        String ours =
            result.contenders().contains(OURS)
                ? OURS + (peer.endsWith("_16") ? "_16" : "")
                : LIKE_PEER.getOrDefault(peer, peer);
        List<String> ways = new ArrayList<>();
        if (result.rate(peer) > result.rate(ours)) {
          ways.add("rate");
        }
        for (String percentile : List.of("p50", "p99")) {
          String figure = percentile + "Millis";
          if (result.figure(figure, peer) < result.figure(figure, ours)) {
            ways.add(percentile);
          }
        }
        if (!ways.isEmpty()) {
          wins.add("| " + result.label() + " | `" + peer + "` | " + String.join(", ", ways) + " |");
        }
      }
    }
    line(
        wins.isEmpty() ? "In none of the runs." : "| Run | Peer | Has the better |\n|---|---|---|");
    wins.forEach(this::line);
  }

  private void setup() {
    line("\n## Hardware and versions\n\n| Part | Measured on |\n|---|---|");
    for (String part : List.of("machine", "java", "database", "redis", "rounds", "seconds")) {
      Set<String> values = new LinkedHashSet<>();
      results.forEach(result -> values.add(result.json().path("setup").path(part).asText()));
      values.remove("");
      if (!values.isEmpty()) {
        row(part, String.join("; ", values));
      }
    }
    String gap = "\n";
    for (Result result : results) {
      for (JsonNode note : result.json().path("notes")) {
        line(gap + "- " + result.label() + ": " + note.asText());
        gap = "";
      }
    }
  }

  private void row(String... cells) {
    line("| " + String.join(" | ", cells) + " |");
  }

  private void line(String line) {
    text.append(line).append('\n');
  }
}
