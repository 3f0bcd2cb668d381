package dev.doorbuster.bench.measure;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.LongSupplier;

/** A load that is ready to run once, with what to count during it and to check after it. */
public record Trial(Load load, Check check, Map<String, LongSupplier> counters) {
  /** Returns a trial with nothing to check. */
  public static Trial of(Load load) {
    return new Trial(load, sample -> {}, Map.of());
  }

  /** Adds a check, which runs outside the measured time. */
  public Trial checked(Check another) {
    return new Trial(
        load,
        sample -> {
          check.verify(sample);
          another.verify(sample);
        },
        counters);
  }

  /** Reports, as a figure, how much a counter grows in each round. */
  public Trial counting(String figure, LongSupplier counter) {
    Map<String, LongSupplier> all = new LinkedHashMap<>(counters);
    all.put(figure, counter);
    return new Trial(load, check, all);
  }

  /** Sets a trial's answers against what the contender stored. */
  @FunctionalInterface
  public interface Check {
    /** Throws if they disagree, which ends the run. */
    void verify(Sample sample) throws Exception;
  }

  /** Makes trials, outside the measured time. */
  @FunctionalInterface
  public interface Setup {
    /** Returns a trial that can last at the given pace. */
    Trial prepare(Pace pace) throws Exception;
  }
}
