package dev.doorbuster.internal.view;

import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.store.events.EventIndex;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a campaign's filter of users up to date, for as long as purchases have a use for it. */
public final class KnownUsers {
  private static final Logger LOG = LoggerFactory.getLogger(View.class);

  private final String campaignId;
  private final UserFilter filter;
  private volatile boolean wanted;

  KnownUsers(String campaignId, AtomicLong budgetBytes) {
    this.campaignId = campaignId;
    this.filter = new UserFilter(budgetBytes, ThreadLocalRandom.current().nextLong());
  }

  void want() {
    if (!wanted) {
      wanted = true;
    }
  }

  boolean covers(long version) {
    return filter.covers(version);
  }

  boolean mayContain(String user) {
    return filter.mayContain(user);
  }

  /** Returns a test that is false only for users who have no rows as of a version. */
  public Predicate<String> mayHaveRows(long version) {
    return filter.covers(version) ? filter::mayContain : user -> true;
  }

  /** The same, or null unless the filter covers the version. It is kept up to date from now on. */
  public @Nullable Predicate<String> wanted(long version) {
    want();
    return filter.covers(version) ? filter::mayContain : null;
  }

  /** Returns how many changes up to a version the filter lacks; 0 if there is no use for it. */
  public long lag(long version) {
    return wanted && !filter.dropped() ? Math.max(0, version - filter.covered()) : 0;
  }

  /** Reads the users of the next changes that the filter lacks, up to so many. */
  public void catchUp(Session session, Snapshot campaign, long changesMax) throws SQLException {
    long after = filter.covered();
    if (after >= 0 && after < campaign.version() && !campaign.phase().deleted()) {
      long upTo = Math.min(campaign.version(), campaign.gaps().plus(after, changesMax));
      add(after, upTo, EventIndex.users(session, campaign.no(), after, upTo));
    }
  }

  /** Adds the users of the changes in a range. */
  public void add(long after, long upTo, List<String> users) {
    if (filter.dropped()) {
      return;
    }
    filter.cover(after, upTo, users);
    if (filter.dropped() && wanted) {
      LOG.warn(
          "The users of campaign {} do not fit in a third of the heap: the ledger now answers all its calls",
          campaignId);
    }
  }

  /** Forgets them all, for good. */
  public void drop() {
    wanted = false;
    filter.drop();
  }
}
