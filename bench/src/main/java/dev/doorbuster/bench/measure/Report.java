package dev.doorbuster.bench.measure;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A run's figures, each keyed by contender, and how they stand against the targets. */
public final class Report {
  public static final String PER_SECOND = "perSecond";
  public static final String P50_MILLIS = "p50Millis";
  public static final String P99_MILLIS = "p99Millis";
  public static final String UNEXPECTED_AT_FIXED_RATE = "unexpectedAtFixedRate";

  final String scenario;
  final Map<String, String> setup = new LinkedHashMap<>();
  final Map<String, String> settings = new LinkedHashMap<>();
  final Map<String, Map<String, Series>> figures = new LinkedHashMap<>();
  final Map<String, Map<String, Series>> costs = new TreeMap<>();
  final List<Target> targets = new ArrayList<>();
  final List<String> notes = new ArrayList<>();

  public Report(String scenario) {
    this.scenario = scenario;
    for (String figure : List.of(PER_SECOND, P50_MILLIS, P99_MILLIS)) {
      figures.put(figure, new LinkedHashMap<>());
    }
  }

  /** Adds one round's value of a figure. */
  public void add(String figure, String contender, double value) {
    add(figures, figure, contender, value);
  }

  private static void add(
      Map<String, Map<String, Series>> to, String figure, String contender, double value) {
    to.computeIfAbsent(figure, key -> new LinkedHashMap<>())
        .computeIfAbsent(contender, key -> new Series())
        .add(value);
  }

  /** Returns a figure's rounds; none, if it was not measured. */
  public Series series(String figure, String contender) {
    return figures.getOrDefault(figure, Map.of()).getOrDefault(contender, new Series());
  }

  /** Returns a figure's median, or NaN if it was not measured. */
  public double median(String figure, String contender) {
    return series(figure, contender).median();
  }

  /** Returns a contender's median rate, or NaN if it did not run. */
  public double rate(String contender) {
    return median(PER_SECOND, contender);
  }

  /** Reports a contender's figures under a second name too. */
  public void alias(String name, String contender) {
    setting(name, "same as " + contender);
    for (Map<String, Series> byName : figures.values()) {
      Series series = byName.get(contender);
      if (series != null) {
        byName.put(name, series);
      }
    }
  }

  /** States a target. It is left out if the value is NaN, as when a peer did not run. */
  public void atLeast(String what, double value, double bound) {
    target(new Target(what, value, true, bound));
  }

  /** Like {@link #atLeast}, for an upper bound. */
  public void atMost(String what, double value, double bound) {
    target(new Target(what, value, false, bound));
  }

  /** Adds something that a reader of the figures must know. */
  public void note(String text) {
    if (!notes.contains(text)) {
      notes.add(text);
    }
  }

  /** Records part of what the run stood on, such as a server's version. */
  public void setup(String part, String description) {
    setup.put(part, description);
  }

  /** Records how a contender was run. */
  public void setting(String contender, String label) {
    settings.put(contender, label);
  }

  void cost(String cost, String contender, double perOperation) {
    add(costs, cost, contender, perOperation);
  }

  private void target(Target target) {
    if (!Double.isNaN(target.value())) {
      targets.add(target);
    }
  }

  /** Returns the medians, with {@code …Min} and {@code …Max} for figures taken in every round. */
  public ObjectNode toJson() {
    ObjectNode json = JsonNodeFactory.instance.objectNode().put("scenario", scenario);
    putFigures(json, figures);
    settings.forEach(json.putObject("settings")::put);
    ArrayNode verdicts = json.putArray("targets");
    for (Target target : targets) {
      verdicts
          .addObject()
          .put("what", target.what())
          .put("value", rounded(target.value()))
          .put(target.atLeast() ? "atLeast" : "atMost", rounded(target.bound()))
          .put("met", target.met());
    }
    notes.forEach(json.putArray("notes")::add);
    setup.forEach(json.putObject("setup")::put);
    if (!costs.isEmpty()) {
      putFigures(json.putObject("perOperation"), costs);
    }
    return json;
  }

  /** Returns the report for people to read. */
  public String toTable() {
    return new Table(this).render();
  }

  private static void putFigures(ObjectNode json, Map<String, Map<String, Series>> figures) {
    figures.forEach(
        (figure, byName) -> {
          ObjectNode medians = json.putObject(figure);
          byName.forEach(
              (name, series) -> {
                medians.put(name, rounded(series.median()));
                if (series.size() > 1) {
                  json.withObjectProperty(figure + "Min").put(name, rounded(series.min()));
                  json.withObjectProperty(figure + "Max").put(name, rounded(series.max()));
                }
              });
        });
  }

  /** Whole from 1,000 up, and four digits below. */
  static BigDecimal rounded(double value) {
    return Math.abs(value) >= 1000 || value == Math.rint(value)
        ? BigDecimal.valueOf(Math.round(value))
        : BigDecimal.valueOf(value).round(new MathContext(4));
  }

  record Target(String what, double value, boolean atLeast, double bound) {
    boolean met() {
      return atLeast ? value >= bound : value <= bound;
    }
  }
}
