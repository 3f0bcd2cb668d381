package dev.doorbuster.internal.rules.draw;

import dev.doorbuster.Guarantee;
import dev.doorbuster.Release;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Releases;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.Holder;
import dev.doorbuster.internal.rules.stock.Grants;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a roll is given. */
final class Prizes {
  private Prizes() {}

  /**
   * Returns the first that can be given of: the prize rolled, the guarantee if owed, the fallback.
   */
  static @Nullable ItemState award(Draft draft, String user, int rolled, long misses) {
    if (rolled != 0
        && !draft.isFallback(draft.item(rolled).id())
        && canGive(draft, user, draft.item(rolled))) {
      return draft.item(rolled);
    }
    Guarantee guarantee = draft.settings().guarantee();
    if (guarantee != null
        && misses >= guarantee.after()
        && canGive(draft, user, draft.item(guarantee.item()))) {
      return draft.item(guarantee.item());
    }
    String fallback = draft.settings().fallback();
    return fallback != null && canGive(draft, user, draft.item(fallback))
        ? draft.item(fallback)
        : null;
  }

  private static boolean canGive(Draft draft, String user, ItemState prize) {
    return Grants.obstacles(
                draft, new Holder(user, Map.of()), List.of(new Grants.Want(prize, 1, null)))
            .isEmpty()
        && !awaitsSecretMoment(draft, prize);
  }

  /** Tells whether all that is available of a prize comes at a moment that is still ahead. */
  private static boolean awaitsSecretMoment(Draft draft, ItemState prize) {
    Release release = prize.spec().release();
    if (release == null || !release.secret()) {
      return false;
    }
    ZoneId zone = draft.settings().timeZone();
    long period = Releases.begun(release, zone, draft.now());
    if (prize.untaken() > prize.unreleased(release, period - 1)) {
      return false;
    }
    long start = Releases.start(release, zone, period);
    long end = Math.min(Releases.start(release, zone, period + 1), prize.endsAt(draft.settings()));
    return draft.now() < start + draft.seed().moment(prize.id(), period, Math.max(1, end - start));
  }
}
