package dev.doorbuster.internal.view;

import dev.doorbuster.Kind;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Refusal;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.model.TimedSnapshot;
import dev.doorbuster.internal.rules.ClaimRules;
import dev.doorbuster.internal.rules.Command;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.store.ClaimTable;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One campaign as this node knows it: a picture at one version, and the filter of its users.
 *
 * <p>Writers extend the filter first and publish the picture after, and readers go the other way,
 * so a winner is never refused for the sell-out that their own claim caused.
 */
public final class View {
  private static final Logger LOG = LoggerFactory.getLogger(View.class);

  private final String id;
  private volatile @Nullable TimedSnapshot picture;
  private final UserFilter filter;
  private volatile boolean filterWanted;

  public View(String id, AtomicLong filterBudgetBytes) {
    this.id = id;
    this.filter = new UserFilter(filterBudgetBytes, ThreadLocalRandom.current().nextLong());
  }

  public String id() {
    return id;
  }

  public @Nullable TimedSnapshot picture() {
    return picture;
  }

  public @Nullable Snapshot snapshot() {
    TimedSnapshot current = picture;
    return current == null ? null : current.snapshot();
  }

  /**
   * Returns a {@link Refusal} or a {@link Verdict}.
   *
   * @param ledgerBusy lets a refusal stand although holds ran out within the last second, so that a
   *     whole crowd does not go after them
   */
  public Object judge(Command.Purchase purchase, long nanos, boolean ledgerBusy) {
    if (!filterWanted) {
      filterWanted = true;
    }
    TimedSnapshot seen = picture;
    if (seen == null || !seen.fresh(nanos)) {
      return Verdict.REFRESH;
    }
    Snapshot campaign = seen.snapshot();
    long now = seen.now(nanos);
    if (campaign.phase().deleted()
        || campaign.endDueAt() <= now
        || purchase instanceof Command.Buy != (campaign.settings().kind() == Kind.SALE)) {
      return Verdict.ASK_LEDGER;
    }
    Refusal refusal = Refusal.of(campaign.state(now));
    if (purchase instanceof Command.Buy buy) {
      ItemState stock = campaign.items().find(buy.request().item());
      if (stock == null) {
        return Verdict.ASK_LEDGER;
      }
      if (refusal == null) {
        refusal = ClaimRules.obstacle(campaign.settings(), stock, buy.request().quantity(), 0, 0);
        if (refusal != null
            && campaign.nextExpiry() <= (ledgerBusy ? now - TimedSnapshot.STALE_MILLIS : now)) {
          return Verdict.ASK_LEDGER;
        }
      }
    } else if (refusal == null) {
      return Verdict.ASK_LEDGER;
    }
    boolean covered = filter.covers(campaign.version());
    if (filter.mayContain(purchase.user())) {
      return Verdict.ASK_LEDGER;
    }
    if (refusal == null) {
      return Verdict.RESERVE;
    }
    return covered ? refusal : Verdict.REFRESH;
  }

  /** Returns how many changes up to a version the filter lacks; 0 if there is no use for it. */
  public long filterLag(long version) {
    return filterWanted && !filter.dropped() ? Math.max(0, version - filter.covered()) : 0;
  }

  /** Reads the users of the next changes that the filter lacks, up to so many. */
  public void extendFilter(Session session, Snapshot campaign, long changesMax)
      throws SQLException {
    long after = filter.covered();
    if (after < 0 || after >= campaign.version() || campaign.phase().deleted()) {
      return;
    }
    long upTo = Math.min(campaign.version(), after + changesMax);
    filter.cover(after, upTo, ClaimTable.users(session, campaign, after, upTo));
    warnIfDropped();
  }

  /** Adds the users of a commit of this node's. */
  public void extendFilter(long after, long upTo, List<String> committed) {
    if (!filter.dropped()) {
      filter.cover(after, upTo, committed);
      warnIfDropped();
    }
  }

  private void warnIfDropped() {
    if (filter.dropped() && filterWanted) {
      LOG.warn(
          "The users of campaign {} do not fit in a third of the heap: the ledger now answers all its calls",
          id);
    }
  }

  /** Returns a test that is false only for users who have nothing as of a version. */
  public Predicate<String> mayHaveRows(long version) {
    return filter.covers(version) ? filter::mayContain : user -> true;
  }

  /** Takes a picture in, unless a newer one is there. */
  public synchronized void publish(TimedSnapshot next) {
    TimedSnapshot current = picture;
    if (current == null) {
      picture = next;
      return;
    }
    long ahead = next.snapshot().version() - current.snapshot().version();
    if (next.sentNanos() - current.sentNanos() >= 0) {
      picture = ahead >= 0 ? next : current;
    } else if (ahead > 0) {
      picture = current.with(next.snapshot());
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
      filter.drop();
      picture = found;
    }
  }

  public void close() {
    filterWanted = false;
    filter.drop();
  }
}
