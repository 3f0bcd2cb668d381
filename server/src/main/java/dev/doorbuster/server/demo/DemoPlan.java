package dev.doorbuster.server.demo;

import dev.doorbuster.Settings;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What a demo is to do.
 *
 * @param rate how many buyers arrive each second, or null for as many as get answers
 * @param checkout whether a winner holds the unit first, and then pays
 */
public record DemoPlan(
    DemoScenario scenario, long stock, int buyers, @Nullable Integer rate, boolean checkout) {
  /** A raffle's close is fixed beforehand, so it allows for a crowd of this pace. */
  private static final int ENTRIES_PER_SECOND = 8_000;

  Settings settings() {
    int pace = rate == null ? ENTRIES_PER_SECOND : Math.min(rate, ENTRIES_PER_SECOND);
    Settings settings = scenario.settings(Duration.ofSeconds(5L + buyers / pace), stock);
    return checkout ? settings.toBuilder().hold(Duration.ofMinutes(15)).build() : settings;
  }
}
