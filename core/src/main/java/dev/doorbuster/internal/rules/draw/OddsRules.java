package dev.doorbuster.internal.rules.draw;

import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.FieldSource;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.OddsEdits;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.model.FeatureState;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Phase;
import dev.doorbuster.internal.rules.Draft;
import java.util.Map;
import java.util.Objects;

/**
 * When a wheel's odds and prizes can be changed. Each check returns what to set in the draft along
 * with the edit, since afterwards the wheel no longer shows what the draws so far could win.
 */
public final class OddsRules {
  /** How many draws were made while nothing could be won, as of the last edit of the odds. */
  public record BlankDraws(long count) implements FeatureState {
    public static final BlankDraws NONE = new BlankDraws(0);
    private static final BlankDraws NOT_ALL = new BlankDraws(-1);

    public static BlankDraws read(FieldSource stored) {
      return new BlankDraws(requireNonNullElse(stored.whole("blankDraws"), NONE.count));
    }

    @Override
    public Map<String, Object> fields() {
      return equals(NONE) ? Map.of() : Map.of("blankDraws", count);
    }
  }

  private OddsRules() {}

  /** Throws unless an edit of the settings may do what it does to the odds. */
  public static BlankDraws checkEdit(Draft draft, Settings from, Settings to) {
    if (draft.rows().draws() > 0 && !to.timeZone().equals(from.timeZone())) {
      throw fixed();
    }
    if (!Objects.equals(to.fallback(), from.fallback())
        || (to.oddsEdits() != from.oddsEdits() && to.oddsEdits() == OddsEdits.PAUSED_ONLY)) {
      return check(draft, OddsEdits.FIXED);
    }
    return to.tiers().equals(from.tiers()) && Objects.equals(to.guarantee(), from.guarantee())
        ? draft.state(BlankDraws.NONE)
        : checkPrizes(draft);
  }

  /** Throws unless an edit of an item may do what it does to the odds. */
  public static BlankDraws checkEdit(Draft draft, ItemSpec from, ItemSpec to) {
    return ItemState.odds(to, null) == ItemState.odds(from, null) && to.tiers().equals(from.tiers())
        ? draft.state(BlankDraws.NONE)
        : checkPrizes(draft);
  }

  /** Throws unless odds and prizes can be changed now. */
  public static BlankDraws checkPrizes(Draft draft) {
    return check(draft, draft.settings().oddsEdits());
  }

  private static BlankDraws check(Draft draft, OddsEdits onceDrawn) {
    BlankDraws blank = draft.state(BlankDraws.NONE);
    long draws = draft.rows().draws();
    if (draws == blank.count || (!blank.equals(BlankDraws.NOT_ALL) && isBlank(draft))) {
      return new BlankDraws(draws);
    }
    if (onceDrawn == OddsEdits.FIXED) {
      throw fixed();
    }
    if (draft.phase() != Phase.PAUSED) {
      throw DoorbusterException.of(
          Code.NOT_PAUSED, "this campaign's odds and prizes are edited only while it is paused");
    }
    return BlankDraws.NOT_ALL;
  }

  /** Tells whether nothing can be won, and nothing has been. */
  private static boolean isBlank(Draft draft) {
    Settings settings = draft.settings();
    return settings.fallback() == null
        && settings.guarantee() == null
        && draft.items().claims() == 0
        && draft
            .items()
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
