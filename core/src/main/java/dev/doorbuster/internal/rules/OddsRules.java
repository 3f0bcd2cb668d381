package dev.doorbuster.internal.rules;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.OddsEdits;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Phase;
import java.util.Objects;

/** When a wheel's odds and prizes can be changed. */
final class OddsRules {
  private static final long NOT_ALL_BLANK = -1;

  private OddsRules() {}

  /** Checks what an edit of the settings does to the odds, and returns as the other does. */
  static long checkEdit(WorkingSet work, Settings from, Settings to) {
    if (work.draws() > 0 && !to.timeZone().equals(from.timeZone())) {
      throw fixed();
    }
    if (!Objects.equals(to.fallback(), from.fallback())
        || (to.oddsEdits() != from.oddsEdits() && to.oddsEdits() == OddsEdits.PAUSED_ONLY)) {
      return checkEdit(work, true);
    }
    return to.tiers().equals(from.tiers()) && Objects.equals(to.guarantee(), from.guarantee())
        ? work.extras().blankDraws()
        : checkEdit(work, false);
  }

  /**
   * Throws unless odds and prizes can be changed now, and returns what to tell {@link #edited}.
   *
   * @param evenPaused whether a draw that could win fixes this, whatever oddsEdits says
   */
  static long checkEdit(WorkingSet work, boolean evenPaused) {
    long blankDraws = work.extras().blankDraws();
    if (work.draws() == blankDraws || (blankDraws != NOT_ALL_BLANK && blank(work))) {
      return work.draws();
    }
    if (evenPaused || work.settings().oddsEdits() == OddsEdits.FIXED) {
      throw fixed();
    }
    if (work.phase() != Phase.PAUSED) {
      throw DoorbusterException.of(
          Code.NOT_PAUSED, "this campaign's odds and prizes are edited only while it is paused");
    }
    return NOT_ALL_BLANK;
  }

  /** Notes what the draws so far could win, since after the edit the wheel no longer shows it. */
  static void edited(WorkingSet work, long blankDraws) {
    if (blankDraws != work.extras().blankDraws()) {
      work.requireReader();
      work.set(work.extras().withBlankDraws(blankDraws));
    }
  }

  /** Tells whether nothing can be won, and nothing has been. */
  private static boolean blank(WorkingSet work) {
    Settings settings = work.settings();
    return settings.fallback() == null
        && settings.guarantee() == null
        && work.items().claims() == 0
        && work.items()
            .present()
            .map(ItemState::spec)
            .allMatch(
                spec ->
                    ItemState.odds(spec, null) == 0
                        && spec.tiers().values().stream().allMatch(odds -> odds.signum() == 0));
  }

  private static DoorbusterException fixed() {
    return DoorbusterException.of(
        Code.ODDS_FIXED,
        "odds, prizes, the fallback and the time zone are fixed from the first draw on");
  }
}
