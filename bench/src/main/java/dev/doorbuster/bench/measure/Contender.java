package dev.doorbuster.bench.measure;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/**
 * Doorbuster or a peer, under its name in the report.
 *
 * @param settings the ways to run it, by label; the run tries each and keeps the fastest
 * @param timed whether a call is one request, so that its latency means something
 */
public record Contender(String name, Map<String, Trial.Setup> settings, boolean timed) {
  /** Returns a contender with one setting. */
  public static Contender of(String name, String label, Trial.Setup setup) {
    return new Contender(name, Map.of(label, setup), true);
  }

  /** Returns a contender with a setting for each value, labelled like "8 threads". */
  public static Contender tuned(
      String name, String unit, List<Integer> values, IntFunction<Trial.Setup> setup) {
    Map<String, Trial.Setup> settings = new LinkedHashMap<>();
    values.forEach(value -> settings.put(value + " " + unit, setup.apply(value)));
    return new Contender(name, settings, true);
  }

  /** Returns this contender with one more setting to try. */
  public Contender or(String label, Trial.Setup setup) {
    Map<String, Trial.Setup> all = new LinkedHashMap<>(settings);
    all.put(label, setup);
    return new Contender(name, all, timed);
  }

  /** Returns this contender, left out of the latency trials. */
  public Contender untimed() {
    return new Contender(name, settings, false);
  }
}
