package dev.doorbuster.internal.rules.stock;

import dev.doorbuster.CampaignState;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.rules.Draft;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A scheduled sale is open already to the tiers whose start has come. */
final class EarlyAccess {
  private EarlyAccess() {}

  /** Returns a campaign's state as a buyer of some tier finds it. */
  static CampaignState state(
      CampaignState common, Settings settings, @Nullable String tier, long now) {
    Instant start =
        common == CampaignState.SCHEDULED && tier != null ? settings.earlyAccess().get(tier) : null;
    return start != null && start.toEpochMilli() <= now ? CampaignState.OPEN : common;
  }

  /** Returns the state as the earliest tier finds it. */
  static CampaignState earliestState(Draft draft) {
    boolean begun =
        draft.settings().earlyAccess().values().stream()
            .anyMatch(start -> start.toEpochMilli() <= draft.now());
    return begun && draft.state() == CampaignState.SCHEDULED ? CampaignState.OPEN : draft.state();
  }
}
