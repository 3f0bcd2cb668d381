package dev.doorbuster.internal.rules.room;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.CampaignState;
import dev.doorbuster.Inputs;
import dev.doorbuster.Kind;
import dev.doorbuster.Room;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Phase;
import dev.doorbuster.internal.rules.Draft;

/** How many more visitors each of a room's bounds allows. */
record Places(boolean open, long byPace, long byActive, long byStock) {
  private static final long ANY = Long.MAX_VALUE;

  /** Returns the places in a transaction, counting the pace until a little later. */
  static Places of(Draft draft, long withinMillis) {
    Room room = requireNonNull(draft.settings().room());
    Passes passes = draft.state(Passes.NONE);
    // A large campaign's items are counted only as far as it matters.
    long enough =
        room.perUnit() == null
            ? 1
            : passes.open() + passes.allowed(room, draft.now(), withinMillis);
    long available = 0;
    for (int no = 1; no <= draft.before().items().size() && available < enough; no++) {
      available += onSale(draft.item(no), draft.settings(), draft.phase(), draft.now());
    }
    return of(draft.settings(), draft.state(), passes, available, draft.now(), withinMillis);
  }

  static Places of(
      Settings settings,
      CampaignState state,
      Passes passes,
      long available,
      long now,
      long withinMillis) {
    Room room = requireNonNull(settings.room());
    Long activeMax = room.activeMax();
    Long perUnit = room.perUnit();
    long byStock =
        perUnit != null
            ? Math.min(available, Inputs.STOCK_MAX) * perUnit - passes.open()
            : available == 0 && needsUnits(settings) ? 0 : ANY;
    return new Places(
        state == CampaignState.OPEN,
        passes.allowed(room, now, withinMillis),
        activeMax == null ? ANY : activeMax - passes.open(),
        byStock);
  }

  static long onSale(ItemState item, Settings settings, Phase phase, long now) {
    return item.removed() || item.closed(now) != null ? 0 : item.onSale(settings, phase, now);
  }

  /** Tells whether there is nothing to do inside while no unit is available. */
  static boolean needsUnits(Settings settings) {
    return settings.kind() == Kind.SALE && !takesEntries(settings);
  }

  static boolean takesEntries(Settings settings) {
    return settings.waitlist() || settings.raffle() != null;
  }

  long free() {
    return open ? Math.max(0, Math.min(byPace, Math.min(byActive, byStock))) : 0;
  }
}
