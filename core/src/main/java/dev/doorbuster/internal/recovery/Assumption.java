package dev.doorbuster.internal.recovery;

import dev.doorbuster.internal.model.CommitPosition;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.TimedSnapshot;
import dev.doorbuster.internal.rules.Diff;
import dev.doorbuster.internal.rules.campaign.Features;
import dev.doorbuster.internal.sql.Dialect;
import dev.doorbuster.internal.store.ServerName;

/**
 * What taking a campaign's lock is expected to find.
 *
 * @param campaign its clock errs early
 */
public record Assumption(TimedSnapshot campaign, String server) {
  /** How far the database's clock may be ahead by the time of the lock. */
  static final long SLACK_MILLIS = 100;

  /** Returns a condition on the campaign's row that holds only if what was decided on it stands. */
  public String condition(Dialect dialect, Diff diff) {
    long from = campaign.clock();
    long until = Math.min(from + SLACK_MILLIS, Features.dueAt(diff.before()));
    for (ItemState item : diff.items()) {
      long end = item.endsAt(diff.after().settings());
      until = end > from ? Math.min(until, end) : until;
    }
    CommitPosition position = diff.before().position();
    return ("set_id = " + position.setId() + " AND epoch = " + position.epoch())
        + (" AND recovery = 0 AND " + ServerName.isStill(dialect, server))
        + (" AND " + dialect.clock() + " BETWEEN " + from + " AND " + (until - 1));
  }
}
