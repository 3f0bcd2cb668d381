package dev.doorbuster.bench.page;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.doorbuster.bench.measure.BadUsage;
import dev.doorbuster.bench.scenario.Scenario;
import dev.doorbuster.testkit.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * {@code bench/publish [FILE...]}: keeps the runs, and rewrites from all that are kept the tables
 * beside them, the performance page and both READMEs.
 */
public final class Publish {
  static final String END = "<!-- to here -->\n";
  private static final String CHART = "rates.svg";

  private Publish() {}

  public static void main(String[] files) throws IOException {
    try {
      if (files.length > 0 && files[0].startsWith("-")) {
        throw new BadUsage("usage: bench/publish [FILE...]  (each saved from bench/run --json)");
      }
      publish(Programs.projectRoot(), Stream.of(files).map(Path::of).toList());
      System.err.println("Wrote bench/results, docs/performance.md and both READMEs.");
    } catch (BadUsage e) {
      System.err.println(e.getMessage());
      System.exit(2);
    }
  }

  static String begin(String section) {
    return "<!-- bench/publish: " + section + " -->\n";
  }

  /** Writes nothing unless every run can be read and every page has its marks. */
  static void publish(Path root, List<Path> files) throws IOException {
    Path kept = Files.createDirectories(root.resolve("bench/results"));
    Map<String, Result> byName = new TreeMap<>();
    Map<Path, String> output = new LinkedHashMap<>();
    for (Path file : files) {
      Result result = read(file);
      if (byName.put(result.fileName(), result) != null) {
        throw new BadUsage(file + " is a second result for " + result.label());
      }
      output.put(kept.resolve(result.fileName()), Files.readString(file));
    }
    try (Stream<Path> earlier = Files.list(kept)) {
      earlier
          .filter(file -> file.toString().endsWith(".json"))
          .map(Publish::read)
          .forEach(result -> byName.putIfAbsent(result.fileName(), result));
    }
    List<String> order = Scenario.all().stream().map(Scenario::name).toList();
    List<Result> results =
        byName.values().stream()
            .sorted(
                Comparator.comparingInt((Result result) -> order.indexOf(result.scenario().name()))
                    .thenComparing(Result::label))
            .toList();

    Path page = root.resolve("docs/performance.md");
    output.put(page, filled(page, "shapes", Shapes.all(results)));
    Path tables = kept.resolve("README.md");
    output.put(tables, filled(tables, "figures", Figures.all(results, CHART)));
    output.put(kept.resolve(CHART), Chart.of(results));
    for (boolean chinese : List.of(false, true)) {
      Path readme = root.resolve(chinese ? "README.zh-CN.md" : "README.md");
      output.put(readme, filled(readme, "headline", Headline.of(results, chinese)));
    }

    for (Map.Entry<Path, String> file : output.entrySet()) {
      Files.writeString(file.getKey(), file.getValue());
    }
  }

  private static String filled(Path page, String section, String figures) throws IOException {
    String text = Files.readString(page);
    String mark = begin(section);
    int begin = text.indexOf(mark);
    int end = text.indexOf(END, begin);
    if (begin < 0 || end < 0) {
      throw new BadUsage(page + " lacks these two lines:\n" + mark + END);
    }
    return text.substring(0, begin) + mark + "\n" + figures + "\n" + text.substring(end);
  }

  private static Result read(Path file) {
    JsonNode json;
    try {
      json = new ObjectMapper().readTree(file.toFile());
    } catch (IOException e) {
      throw new BadUsage("cannot read " + file + ": " + e.getMessage());
    }
    if (json.path("setup").has("scale")) {
      throw new BadUsage(file + " was run with --scale, and the pages state the full sizes");
    }
    return Scenario.named(json.path("scenario").asText())
        .map(scenario -> new Result(scenario, json))
        .filter(result -> !result.contenders().isEmpty())
        .orElseThrow(() -> new BadUsage(file + " is not the output of bench/run --json"));
  }
}
