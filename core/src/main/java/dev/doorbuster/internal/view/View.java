package dev.doorbuster.internal.view;

import dev.doorbuster.ItemSpec;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.model.TimedSnapshot;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One campaign as this node knows it: a snapshot at one version, and the filter of its users.
 *
 * <p>Writers extend the filter first and publish the snapshot after, and readers go the other way,
 * so a winner is never refused for the sell-out that their own claim caused.
 */
public final class View {
  private static final long BYTES = 8192;
  private static final long ITEM_BYTES = 320;

  private final String id;
  private volatile @Nullable TimedSnapshot seen;
  private final KnownUsers users;
  private final Predicate<TimedSnapshot> complete;
  private volatile boolean discarded;
  private volatile long bytes = BYTES;
  private int weighedItems;

  /** A snapshot is not {@code complete} if it may lack commits that were lost in a failover. */
  public View(String id, AtomicLong filterBudgetBytes, Predicate<TimedSnapshot> complete) {
    this.id = id;
    this.complete = complete;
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

  boolean isComplete(TimedSnapshot snapshot) {
    return complete.test(snapshot);
  }

  /** Takes a snapshot in, unless a newer one is there. */
  public synchronized void publish(TimedSnapshot next) {
    weigh(next.snapshot());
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

  /** Estimates what the view costs, less its filter of users. */
  public long bytes() {
    return bytes;
  }

  private void weigh(Snapshot campaign) {
    if (campaign.items().size() != weighedItems) {
      weighedItems = campaign.items().size();
      long sum = BYTES;
      for (int no = 1; no <= weighedItems; no++) {
        ItemSpec item = campaign.items().get(no).spec();
        String name = item.name();
        sum += ITEM_BYTES + 2L * (item.id().length() + (name == null ? 0 : name.length()));
      }
      bytes = sum;
    }
  }

  /** Gives the view up for good: it may show a history that the ledger no longer has. */
  public void discard() {
    discarded = true;
    users.drop();
  }

  public boolean discarded() {
    return discarded;
  }
}
