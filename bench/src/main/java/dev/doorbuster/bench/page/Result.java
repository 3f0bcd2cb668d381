package dev.doorbuster.bench.page;

import com.fasterxml.jackson.databind.JsonNode;
import dev.doorbuster.bench.measure.Report;
import dev.doorbuster.bench.scenario.Scenario;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What one {@code bench/run --json} printed. */
record Result(Scenario scenario, JsonNode json) {
  static final String OURS = "doorbuster";

  private static final Pattern PEER =
      Pattern.compile(
          "(recipe|skip_locked|queue|sql|bare_insert|script|empty|bucket4j|redisson)(_untuned|_16)?");

  /** Tells a peer from Doorbuster, which goes by the name of a case or an algorithm too. */
  static boolean isPeer(String contender) {
    return PEER.matcher(contender).matches();
  }

  /** Returns the database's name without its version, or nothing if the run had none. */
  String database() {
    return json.at("/setup/database").asText().replaceFirst(" .*", "");
  }

  String label() {
    return "`"
        + scenario.name()
        + "`"
        + (database().isEmpty() ? "" : ", " + database())
        + (setup("deployed").isEmpty() ? "" : ", deployed");
  }

  String labelWithCommit() {
    return label() + (setup("commit").isEmpty() ? ", commit unknown" : ", " + setup("commit"));
  }

  /** Returns the name that it is kept under, which a later run of the same kind shares. */
  String fileName() {
    return label().toLowerCase(Locale.ROOT).replace(", ", "-").replaceAll("[^a-z-]", "") + ".json";
  }

  String setup(String part) {
    return json.path("setup").path(part).asText();
  }

  /** Returns a process's CPU time for one answer, or NaN. */
  double cpuMicros(String process, String contender) {
    return json.path("perOperation")
        .path("cpu us: " + process)
        .path(contender)
        .asDouble(Double.NaN);
  }

  List<String> contenders() {
    return json.path(Report.PER_SECOND).properties().stream().map(Map.Entry::getKey).toList();
  }

  /** Returns a figure, or NaN if the contender has none. */
  double figure(String figure, String contender) {
    return json.path(figure).path(contender).asDouble(Double.NaN);
  }

  double rate(String contender) {
    return figure(Report.PER_SECOND, contender);
  }

  /** Returns a line of this form, filled with the machines and then the commits of these runs. */
  static String measuredOn(List<Result> results, String form) {
    Object[] parts =
        Stream.of("machine", "commit")
            .map(
                part ->
                    results.stream()
                        .map(result -> result.setup(part))
                        .distinct()
                        .collect(Collectors.joining(" and ")))
            .toArray();
    return form.formatted(parts) + "\n";
  }

  /** Three digits: the rounds never agree on more. */
  static String number(double value) {
    return Double.isNaN(value) ? "" : digits(value, 3);
  }

  static String digits(double value, int digits) {
    BigDecimal rounded =
        BigDecimal.valueOf(value).round(new MathContext(digits)).stripTrailingZeros();
    return rounded.scale() <= 0
        ? String.format(Locale.ROOT, "%,d", rounded.longValue())
        : rounded.toPlainString();
  }
}
