package dev.doorbuster.internal.rules.room;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.Room;
import dev.doorbuster.internal.model.Phase;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.DueWork;

/**
 * Moves the cursor, once a second. It calls as many as should fill the places of the next few
 * seconds, after those who are ready and those on their way. To call more would lose the order.
 */
public final class Calling implements DueWork {
  private static final long STEP_MILLIS = 1000;

  /** Longer than the way in, so that some always stand ready when a place comes free. */
  private static final long HORIZON_MILLIS = 4000;

  /** Every node has reported the joins that are this old. */
  private static final long COUNTED_MILLIS = Line.REPORT_MILLIS * 3 / 2;

  private static final long SPREAD_MILLIS_MIN = 3000;
  private static final long SPREAD_MILLIS_MAX = 20_000;

  /** Returns over how long those who came early are told to come back: a thousand a second. */
  static long spreadMillis(long visitors) {
    return Math.max(SPREAD_MILLIS_MIN, Math.min(SPREAD_MILLIS_MAX, visitors));
  }

  static void opened(Draft draft, long cutoff) {
    long early = draft.state(Line.NONE).joined();
    if (early > 0) {
      draft.set(Cursor.START.with(draft.now(), cutoff + spreadMillis(early)));
    }
  }

  /** At a much higher pace, the cursor reaches people who were told to take their time. */
  static void paceChanged(Draft draft, Room room) {
    Room old = draft.before().settings().room();
    if (old != null && room.perMinute() > 2 * old.perMinute()) {
      draft.set(
          draft
              .state(Cursor.START)
              .with(
                  draft.now(),
                  draft.now() + spreadMillis(draft.state(Line.NONE).uncalled().total())));
    }
  }

  /**
   * Has the cursor look again. It rests while it can call nobody, so an empty room costs nothing.
   */
  static void wake(Draft draft) {
    Cursor cursor = draft.state(Cursor.START);
    draft.set(
        cursor.with(
            Math.min(cursor.steppedAt(), draft.now()) + STEP_MILLIS,
            Math.min(cursor.awakeAt(), draft.now() + SPREAD_MILLIS_MAX)));
  }

  @Override
  public long dueAt(Snapshot campaign) {
    return campaign.settings().room() == null || campaign.phase() != Phase.RUNNING
        ? Snapshot.NEVER
        : campaign.states().get(Cursor.START).nextStepAt();
  }

  @Override
  public void step(Draft draft) {
    long now = draft.now();
    Line line = draft.state(Line.NONE);
    Passes passes = draft.state(Passes.NONE);
    Cursor cursor = draft.state(Cursor.START);
    long ready = line.ready(now);
    double onTheirWay = cursor.onTheirWay(now);
    Cursor.Turnout turnout =
        cursor
            .turnout()
            .next(
                Math.max(0, cursor.onTheirWay(cursor.steppedAt()) - onTheirWay),
                passes.admitted() - passes.walkedIn() + ready);
    Tally calls =
        cursor
            .calls()
            .between(
                now < cursor.awakeAt() + Cursor.LAST_COME_MILLIS
                    ? 0
                    : now - Cursor.LAST_COME_MILLIS,
                now);

    long places = Places.of(draft, HORIZON_MILLIS + Math.max(0, cursor.awakeAt() - now) / 2).free();
    long wanted =
        Math.round(
            Math.min(
                (places - ready) / turnout.share() - onTheirWay,
                places / Cursor.Turnout.SHARE_MIN - calls.total()));
    long rank =
        wanted <= 0
            ? cursor.rank()
            : Math.max(
                cursor.rank(),
                Math.min(line.uncalled().rankBehind(wanted), countedRank(draft, line)));
    long called = line.uncalled().ahead(rank);

    boolean more = calls.size() > 0 || called > 0;
    draft.set(new Line(line.joined(), line.uncalled().from(rank), line.reports()));
    draft.set(
        new Cursor(
            rank,
            now,
            more ? now + STEP_MILLIS : Snapshot.NEVER,
            cursor.awakeAt(),
            called > 0 ? calls.plus(now, called) : calls,
            turnout));
  }

  /** Past this rank there may be a crowd that no node has reported yet. */
  private static long countedRank(Draft draft, Line line) {
    long countedUntil = Math.min(draft.now(), line.reportedAt()) - COUNTED_MILLIS;
    return countedUntil < requireNonNull(draft.find(RoomKeys.class)).cutoff()
        ? 0
        : Ticket.firstRankAt(countedUntil);
  }
}
