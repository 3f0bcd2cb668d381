package dev.doorbuster;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What became of a prize in each of several trials of a draw, on made-up traffic. */
public record Forecast(Item prize, List<Trial> trials) {
  /**
   * One trial, which lasts until the draw's end, or a year.
   *
   * @param firstDay the units won in its first 24 hours
   * @param runsOutAt when the last unit was won; null if that was not in the trial
   * @param left the units that nobody had won at its end
   */
  public record Trial(long firstDay, @Nullable Instant runsOutAt, long left) {}
}
