package dev.doorbuster.internal.view;

import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.model.TimedSnapshot;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One campaign as this node knows it: a snapshot at one version, and the filter of its users.
 *
 * <p>Writers extend the filter first and publish the snapshot after, and readers go the other way,
 * so a winner is never refused for the sell-out that their own claim caused.
 */
public final class View {
  private static final Logger LOG = LoggerFactory.getLogger(View.class);

  private final String id;
  private volatile @Nullable TimedSnapshot seen;
  private final KnownUsers users;

  public View(String id, AtomicLong filterBudgetBytes) {
    this.id = id;
    this.users = new KnownUsers(id, filterBudgetBytes);
  }

  public String id() {
    return id;
  }

  public @Nullable TimedSnapshot seen() {
    return seen;
  }

  public @Nullable Snapshot snapshot() {
    TimedSnapshot current = seen;
    return current == null ? null : current.snapshot();
  }

  public KnownUsers users() {
    return users;
  }

  /** Takes a snapshot in, unless a newer one is there. */
  public synchronized void publish(TimedSnapshot next) {
    TimedSnapshot current = seen;
    if (current == null) {
      seen = next;
      return;
    }
    long ahead = next.snapshot().version() - current.snapshot().version();
    if (next.sentNanos() - current.sentNanos() >= 0) {
      seen = ahead >= 0 ? next : current;
    } else if (ahead > 0) {
      seen = current.with(next.snapshot());
    }
  }

  /**
   * Starts again if a query made after one snapshot found an older one: the ledger lost commits.
   */
  public void noticeRewind(Snapshot earlier, TimedSnapshot found) {
    Snapshot later = found.snapshot();
    if (later.version() >= earlier.version() && later.no() == earlier.no()) {
      return;
    }
    LOG.error(
        "Campaign {} went back from version {} to {}: the database has lost commits. Restart every node",
        id,
        earlier.version(),
        later.version());
    synchronized (this) {
      users.drop();
      seen = found;
    }
  }
}
