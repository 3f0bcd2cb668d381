package dev.doorbuster.bench.scenario;

import dev.doorbuster.bench.stage.Stage;
import java.util.List;
import java.util.Optional;

/**
 * One question that {@code bench/run} can answer.
 *
 * @param seconds of each contender in each round, unless the command line says otherwise
 */
public record Scenario(String name, String title, double seconds, Body body) {
  /** Every scenario, in the order of the performance page. */
  public static List<Scenario> all() {
    return List.of();
  }

  public static Optional<Scenario> named(String name) {
    return all().stream().filter(scenario -> scenario.name.equals(name)).findFirst();
  }

  /** Sets the contenders up, runs their contest, and states the targets in the report. */
  @FunctionalInterface
  public interface Body {
    void run(Stage stage) throws Exception;
  }
}
