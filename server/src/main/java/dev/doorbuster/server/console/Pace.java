package dev.doorbuster.server.console;

import dev.doorbuster.Campaign;
import dev.doorbuster.CampaignState;
import dev.doorbuster.Item;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Release;
import dev.doorbuster.Settings;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** How many of an item's units go on sale, and by when. */
final class Pace {
  private Pace() {}

  /** Returns how many units may have gone on sale by a time, were the stock endless. */
  static long by(Settings settings, ItemSpec item, Instant time) {
    Release release = item.release();
    if (release == null) {
      return Long.MAX_VALUE;
    }
    long since = Duration.between(release.from(), time).toMillis();
    long periods = since < 0 ? 0 : since / release.every().toMillis() + 1;
    return (long) ((double) periods * release.units());
  }

  static long byTheEnd(Settings settings, ItemSpec item) {
    Instant end = Timeline.end(settings, item);
    return end == null ? Long.MAX_VALUE : by(settings, item, end.minusMillis(1));
  }

  /** Returns the unreleased units whose release comes before the end. */
  static long toCome(Campaign campaign, Item item, Instant now) {
    if (campaign.state() == CampaignState.ENDED) {
      return 0;
    }
    long gone = Math.max(by(campaign.settings(), item.spec(), now), item.held() + item.sold());
    return Math.max(
        0, Math.min(item.unreleased(), byTheEnd(campaign.settings(), item.spec()) - gone));
  }

  /**
   * Returns the units that should have gone by now: those released, or else an even share of the
   * prize's time. Null if it has neither a pace nor an end.
   */
  static @Nullable Long due(Campaign draw, Item prize, Instant now) {
    if (prize.spec().release() != null) {
      return prize.stock() - prize.unreleased();
    }
    Timeline.Times times = Timeline.times(draw, prize.spec());
    if (times.end() == null) {
      return null;
    }
    double share =
        (double) Duration.between(times.start(), now).toMillis()
            / Math.max(1, Duration.between(times.start(), times.end()).toMillis());
    return Math.round(prize.stock() * Math.max(0, Math.min(1, share)));
  }
}
