package dev.doorbuster.internal.rules.room;

import dev.doorbuster.FieldMap;
import dev.doorbuster.FieldSource;
import dev.doorbuster.internal.model.FeatureState;
import dev.doorbuster.internal.model.Snapshot;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How far the line has been called. It never moves back.
 *
 * @param rank every ticket below it is called
 * @param awakeAt until then, even those at the front may have been told to stay away
 * @param calls how many were called at each recent step, while they have time to come
 */
public record Cursor(
    long rank, long steppedAt, long nextStepAt, long awakeAt, Tally calls, Turnout turnout)
    implements FeatureState {
  public static final Cursor START =
      new Cursor(0, 0, Snapshot.NEVER, 0, Tally.NONE, new Turnout(0, 0, 0));

  /** From a call until the ledger has heard of the first who came, and of the last. */
  private static final long FIRST_COME_MILLIS = 500;

  static final long LAST_COME_MILLIS = 3000;

  /**
   * What share of those who are called turn up, with more weight on the last.
   *
   * @param due in thousandths, how many have had the time to come
   * @param came in thousandths, how many have
   * @param cameEver everyone who has come, as of the last step
   */
  record Turnout(long due, long came, long cameEver) {
    /** So at most ten are called for a place. */
    static final double SHARE_MIN = 0.1;

    /** The past fades only while there are this many to judge by. */
    private static final long SAMPLE = 200_000;

    private static final double KEPT_EACH_STEP = 0.9;

    /** Until more is known, everybody is expected. */
    private static final long PRIOR = 2000;

    double share() {
      return Math.max(SHARE_MIN, Math.min(1, (double) (came + PRIOR) / (due + PRIOR)));
    }

    Turnout next(double moreDue, long cameByNow) {
      double kept = moreDue > 0 && due > SAMPLE ? KEPT_EACH_STEP : 1;
      return new Turnout(
          Math.round(due * kept + 1000 * moreDue),
          Math.round(came * kept) + 1000 * (cameByNow - cameEver),
          cameByNow);
    }
  }

  /** Returns how many of those who were called have not yet had the time to come. */
  double onTheirWay(long now) {
    double sum = 0;
    for (int i = 0; i < calls.size(); i++) {
      long first = calls.key(i) + FIRST_COME_MILLIS;
      long last = Math.max(calls.key(i), awakeAt) + LAST_COME_MILLIS;
      sum += calls.count(i) * Math.max(0, Math.min(1, (double) (last - now) / (last - first)));
    }
    return sum;
  }

  Cursor with(long nextStepAt, long awakeAt) {
    return new Cursor(rank, steppedAt, nextStepAt, awakeAt, calls, turnout);
  }

  public static @Nullable Cursor read(FieldSource stored) {
    return stored.object(
        "roomCursor",
        cursor ->
            new Cursor(
                Passes.whole(cursor, "rank"),
                Passes.whole(cursor, "steppedAt"),
                Passes.whole(cursor, "nextStepAt"),
                Passes.whole(cursor, "awakeAt"),
                Tally.parse(cursor.text("calls")),
                new Turnout(
                    Passes.whole(cursor, "due"),
                    Passes.whole(cursor, "came"),
                    Passes.whole(cursor, "cameEver"))));
  }

  @Override
  public Map<String, Object> fields() {
    return equals(START)
        ? Map.of()
        : Map.of(
            "roomCursor",
            new FieldMap()
                .put("rank", rank)
                .put("steppedAt", steppedAt)
                .put("nextStepAt", nextStepAt)
                .put("awakeAt", awakeAt)
                .put("calls", calls.text())
                .put("due", turnout.due)
                .put("came", turnout.came)
                .put("cameEver", turnout.cameEver)
                .build());
  }
}
