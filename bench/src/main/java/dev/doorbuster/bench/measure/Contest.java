package dev.doorbuster.bench.measure;

import dev.doorbuster.bench.measure.Pace.Phase;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import jdk.jfr.Configuration;
import jdk.jfr.Recording;
import org.HdrHistogram.Histogram;

/**
 * The method. Warms each contender up and finds its best setting, runs them flat out in alternating
 * rounds, then takes their latency at one fixed arrival rate. Every trial is checked.
 */
public final class Contest {
  private static final int FINALISTS = 2;
  private static final double COMPILING_SHARE_MAX = 0.1;
  private static final int FULL_WARM_UP_ROUNDS = 8;

  /** Code that runs once a commit, and not once a call, takes this long to be compiled. */
  private static final int WARM_UP_ROUNDS_MAX = 24;

  private final Plan plan;
  private final Report report;
  private final Supplier<Map<String, Double>> costs;
  private double arrivalsPerSecondMax = 50_000;
  private int warmUpsMin;
  private Runnable settle = () -> {};

  /** Takes {@code costs}: growing totals, such as CPU time, to be reported for each operation. */
  public Contest(Plan plan, Report report, Supplier<Map<String, Double>> costs) {
    this.plan = plan;
    this.report = report;
    this.costs = costs;
  }

  /** Caps the arrival rate of the latency trials, which is half of the slowest contender's rate. */
  public Contest arrivalsAtMost(double perSecond) {
    arrivalsPerSecondMax = perSecond;
    return this;
  }

  /** Warms up for eight rounds at least, for contenders whose compiler is in another JVM. */
  public Contest fullWarmUp() {
    warmUpsMin = FULL_WARM_UP_ROUNDS - 1;
    return this;
  }

  /** Runs {@code wait} before each trial, so that none inherits the work that another left. */
  public Contest settling(Runnable wait) {
    settle = wait;
    return this;
  }

  /** Measures the contenders into the report. */
  public void run(Contender... contenders) throws Exception {
    plan.checkOnly(List.of(contenders).stream().map(Contender::name).toList());
    List<Entrant> entrants = new ArrayList<>();
    for (Contender contender : contenders) {
      if (plan.includes(contender.name())) {
        entrants.add(warmUpAndTune(contender));
      }
    }
    if (plan.jfr() == null) {
      rounds(entrants);
    } else {
      try (Recording recording = new Recording(Configuration.getConfiguration("profile"))) {
        recording.start();
        rounds(entrants);
        recording.dump(plan.jfr());
      }
    }
    latency(entrants.stream().filter(Entrant::timed).toList());
  }

  private Entrant warmUpAndTune(Contender contender) throws Exception {
    List<Entrant> all = new ArrayList<>();
    contender
        .settings()
        .forEach(
            (label, setup) ->
                all.add(new Entrant(contender.name(), label, setup, contender.timed())));
    warmUp(all.get(all.size() / 2), Pace.flatOut(Phase.WARM_UP, plan.roundTime()));
    List<Entrant> best = all;
    if (all.size() > FINALISTS) {
      best = ranked(all, plan.roundTime().dividedBy(6)).subList(0, FINALISTS);
    }
    Entrant winner =
        best.size() > 1 ? ranked(best, plan.roundTime().dividedBy(3)).get(0) : best.get(0);
    report.setting(winner.name(), winner.label());
    return winner;
  }

  /** Until the rate levels off and the compiler, which needs the cores too, is mostly idle. */
  private void warmUp(Entrant entrant, Pace pace) throws Exception {
    CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
    double before = 0;
    long nanosLeft = plan.roundTime().multipliedBy(WARM_UP_ROUNDS_MAX).toNanos();
    for (int i = 0; i < WARM_UP_ROUNDS_MAX && nanosLeft > 0; i++) {
      long compilerMillis = compiler.getTotalCompilationTime();
      Sample sample = trial(entrant, pace);
      double compiling =
          (compiler.getTotalCompilationTime() - compilerMillis) * 1e6 / sample.elapsedNanos();
      boolean level = pace.timetabled() || (i >= warmUpsMin && sample.perSecond() < before * 1.15);
      if (level && compiling < COMPILING_SHARE_MAX) {
        return;
      }
      before = sample.perSecond();
      nanosLeft -= sample.elapsedNanos();
    }
  }

  private List<Entrant> ranked(List<Entrant> settings, Duration time) throws Exception {
    Map<Entrant, Double> rates = new HashMap<>();
    for (Entrant setting : settings) {
      rates.put(setting, trial(setting, Pace.flatOut(Phase.TUNING, time)).perSecond());
    }
    return settings.stream()
        .sorted(Comparator.comparingDouble(setting -> -rates.getOrDefault(setting, 0.0)))
        .toList();
  }

  private void rounds(List<Entrant> entrants) throws Exception {
    for (int round = 0; round < plan.rounds(); round++) {
      for (Entrant entrant : inTurn(entrants, round)) {
        Sample sample = trial(entrant, Pace.flatOut(Phase.ROUND, plan.roundTime()));
        report.add(Report.PER_SECOND, entrant.name(), sample.perSecond());
        report.add("unexpected", entrant.name(), (double) sample.unexpected());
      }
    }
  }

  private void latency(List<Entrant> entrants) throws Exception {
    double rate = arrivalsPerSecondMax;
    for (Entrant entrant : entrants) {
      rate = Math.min(rate, Math.ceil(report.median(Report.PER_SECOND, entrant.name()) / 2));
    }
    Pace pace = Pace.fixedRate(plan.roundTime().dividedBy(3), rate);
    Map<String, Histogram> pooled = new HashMap<>();
    // Small batches take paths that a flat-out load leaves cold.
    for (Entrant entrant : entrants) {
      warmUp(entrant, Pace.fixedRate(plan.roundTime(), rate));
    }
    for (int round = 0; round < plan.rounds(); round++) {
      for (Entrant entrant : inTurn(entrants, round)) {
        Sample sample = trial(entrant, pace);
        Histogram nanos = sample.latencyNanos();
        if (nanos != null) {
          report.add(Report.P50_MILLIS, entrant.name(), nanos.getValueAtPercentile(50) / 1e6);
          pooled.computeIfAbsent(entrant.name(), name -> new Histogram(3)).add(nanos);
          report.add(Report.UNEXPECTED_AT_FIXED_RATE, entrant.name(), (double) sample.unexpected());
        }
      }
    }
    // Over all rounds at once, since a median of rounds would drop the one that stalled.
    pooled.forEach(
        (name, nanos) -> {
          report.add(Report.P99_MILLIS, name, nanos.getValueAtPercentile(99) / 1e6);
          report.add("arrivalsPerSecond", name, pace.arrivalsPerSecond());
        });
  }

  /** Every other round runs backwards, so that nobody always inherits the same dirty pages. */
  private static List<Entrant> inTurn(List<Entrant> entrants, int round) {
    List<Entrant> order = new ArrayList<>(entrants);
    if (round % 2 != 0) {
      Collections.reverse(order);
    }
    return order;
  }

  private Sample trial(Entrant entrant, Pace pace) throws Exception {
    boolean reported = pace.phase() == Phase.ROUND;
    Trial trial = entrant.setup().prepare(pace);
    settle.run();
    Map<String, Long> countsBefore = new HashMap<>();
    trial.counters().forEach((figure, counter) -> countsBefore.put(figure, counter.getAsLong()));
    Map<String, Double> costsBefore = reported ? costs.get() : Map.of();
    Sample sample = trial.load().run(pace);
    System.err.printf(
        Locale.ROOT,
        "%-8s %-18s %-32s %,12.0f/s%s%n",
        pace.phase().name().toLowerCase(Locale.ROOT),
        entrant.name(),
        entrant.label(),
        sample.perSecond(),
        sample.unexpected() == 0 ? "" : "  " + sample.unexpected() + " unexpected");
    if (reported) {
      if (sample.expected() == 0) {
        throw new IllegalStateException(entrant.name() + " gave no expected answer in a round");
      }
      costs
          .get()
          .forEach(
              (cost, total) ->
                  report.cost(
                      cost,
                      entrant.name(),
                      (total - costsBefore.getOrDefault(cost, 0.0)) / sample.expected()));
      trial
          .counters()
          .forEach(
              (figure, counter) ->
                  report.add(
                      figure,
                      entrant.name(),
                      (double) (counter.getAsLong() - countsBefore.getOrDefault(figure, 0L))));
    }
    trial.check().verify(sample);
    return sample;
  }

  private record Entrant(String name, String label, Trial.Setup setup, boolean timed) {}
}
