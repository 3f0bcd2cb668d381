package dev.doorbuster.internal.rules.campaign;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Kind;
import dev.doorbuster.Note;
import dev.doorbuster.Role;
import dev.doorbuster.internal.model.EventType;
import dev.doorbuster.internal.model.Gaps;
import dev.doorbuster.internal.model.Phase;
import dev.doorbuster.internal.rules.Draft;

/** What becomes of a campaign whose history has lost commits for good. */
public final class Losses {
  /** Keeps the numbers below 2^53, which JavaScript and Lua need, whatever the clock says. */
  private static final long CLOCK_MILLIS_MAX = 4_500_000_000_000L;

  private static final long JUMP_MIN = 1_000_000;

  private Losses() {}

  /**
   * Passes over every number that may have been given out, and halts the campaign. The new number
   * comes from the clock, so that two restores of one backup differ.
   *
   * @param highestSeen the highest number that a node is known to have seen
   */
  public static void record(Draft draft, long highestSeen, String cause) {
    long after = draft.before().version();
    long seq =
        Math.max(
            1000 * Math.min(draft.now(), CLOCK_MILLIS_MAX),
            Math.max(after, highestSeen) + JUMP_MIN);
    boolean ended = draft.phase() == Phase.ENDED;
    boolean halts = !ended || hasHolds(draft);
    Note note = Note.because("lost commits: " + cause).as(Role.SYSTEM);
    draft.set(draft.state(Gaps.NONE).with(new Gaps.Range(after, seq), draft.now(), halts));
    draft.journal().jumpTo(seq, note);
    if (!ended) {
      draft.set(Phase.PAUSED);
      draft.journal().record(EventType.CAMPAIGN_PAUSED, note, null);
    }
  }

  /** After the end, units change hands only through holds, which can also be confirmed late. */
  private static boolean hasHolds(Draft draft) {
    return draft.items().held() > 0 || draft.settings().hold() != null;
  }

  /** Lets time go on when a person resumes a halted campaign, or ends one that has no holds. */
  static void decide(Draft draft, Phase to) {
    if (to == Phase.RUNNING
        && draft.phase() != Phase.ENDED
        && draft.settings().kind() == Kind.DRAW) {
      throw DoorbusterException.of(
          Code.IN_USE,
          "the draw has lost commits, so its seed may have been shown: end it, and put the prizes that are left into a new one");
    }
    if (to == Phase.RUNNING || (to == Phase.ENDED && !hasHolds(draft))) {
      draft.set(draft.state(Gaps.NONE).resumed());
    }
  }
}
