package dev.doorbuster.bench.page;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.doorbuster.bench.measure.BadUsage;
import dev.doorbuster.bench.scenario.Scenario;
import dev.doorbuster.testkit.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** {@code bench/publish FILE...}: rewrites the figures and the chart of the performance page. */
public final class Publish {
  static final String BEGIN = "<!-- bench/publish writes from here -->\n";
  static final String END = "<!-- to here -->\n";

  private static final String CHART = "images/performance.svg";

  private Publish() {}

  public static void main(String[] files) throws IOException {
    try {
      if (files.length == 0 || files[0].startsWith("-")) {
        throw new BadUsage("usage: bench/publish FILE...  (each saved from bench/run --json)");
      }
      publish(Programs.projectRoot().resolve("docs"), Stream.of(files).map(Path::of).toList());
      System.err.println("Wrote docs/performance.md and docs/" + CHART + ".");
    } catch (BadUsage e) {
      System.err.println(e.getMessage());
      System.exit(2);
    }
  }

  static void publish(Path docs, List<Path> files) throws IOException {
    List<Result> results = new ArrayList<>();
    for (Path file : files) {
      Result result = read(file);
      if (results.stream().anyMatch(other -> other.label().equals(result.label()))) {
        throw new BadUsage(file + " is a second result for " + result.label());
      }
      results.add(result);
    }
    List<String> order = Scenario.all().stream().map(Scenario::name).toList();
    results.sort(
        Comparator.comparingInt((Result result) -> order.indexOf(result.scenario().name()))
            .thenComparing(Result::database));

    Path page = docs.resolve("performance.md");
    String text = Files.readString(page);
    int begin = text.indexOf(BEGIN);
    int end = text.indexOf(END, begin);
    if (begin < 0 || end < 0) {
      throw new BadUsage(page + " lacks these two lines:\n" + BEGIN + END);
    }
    Files.createDirectories(docs.resolve("images"));
    Files.writeString(docs.resolve(CHART), Chart.of(results));
    String figures = "\n" + Figures.of(results, CHART) + "\n";
    Files.writeString(page, text.substring(0, begin) + BEGIN + figures + text.substring(end));
  }

  private static Result read(Path file) {
    JsonNode json;
    try {
      json = new ObjectMapper().readTree(file.toFile());
    } catch (IOException e) {
      throw new BadUsage("cannot read " + file + ": " + e.getMessage());
    }
    return Scenario.named(json.path("scenario").asText())
        .map(scenario -> new Result(scenario, json))
        .filter(result -> !result.contenders().isEmpty())
        .orElseThrow(() -> new BadUsage(file + " is not the output of bench/run --json"));
  }
}
