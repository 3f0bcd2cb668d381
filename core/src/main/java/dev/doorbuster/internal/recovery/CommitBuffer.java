package dev.doorbuster.internal.recovery;

import static java.util.concurrent.TimeUnit.MINUTES;

import dev.doorbuster.internal.async.Ticker;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.Diff;
import dev.doorbuster.internal.store.WriteSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What this node has seen of each campaign, and its recent write sets, bounded in bytes and in age.
 */
public final class CommitBuffer {
  static final long AGE_NANOS_MAX = MINUTES.toNanos(5);

  /** Above this many, a campaign with no sets is forgotten as soon as it has been checked. */
  private static final int CAMPAIGNS_MAX = 10_000;

  private final Ticker ticker;
  private final LongSupplier bytesMax;
  private final Map<String, SeenCommits> campaigns = new ConcurrentHashMap<>();
  private final Set<SeenCommits> suspects = ConcurrentHashMap.newKeySet();
  private final Set<BufferedCommit> inFlight = new HashSet<>();
  private final Set<BufferedCommit> byAge = new LinkedHashSet<>();

  /** When each creation that is under way began. Its set is kept only once it has committed. */
  private final List<Long> creating = new ArrayList<>();

  private long bytes;

  /** When this node last wrote to any of the campaigns that it has forgotten since. */
  private @Nullable Long forgottenNanos;

  CommitBuffer(Ticker ticker, LongSupplier bytesMax) {
    this.ticker = ticker;
    this.bytesMax = bytesMax;
  }

  @Nullable SeenCommits find(String id) {
    return campaigns.get(id);
  }

  /** Returns what is known under a campaign's id, perhaps of an earlier one of that id. */
  SeenCommits commits(Snapshot campaign) {
    return commits(campaign.id(), campaign.no(), campaign.position().birth());
  }

  SeenCommits commits(String id, long no, long birth) {
    long nanos = ticker.nanos();
    return campaigns.compute(
        id,
        (same, known) -> {
          SeenCommits commits = known != null ? known : new SeenCommits(id, no, birth);
          commits.usedNanos = nanos;
          return commits;
        });
  }

  List<SeenCommits> campaigns() {
    return List.copyOf(campaigns.values());
  }

  Set<SeenCommits> suspects() {
    return suspects;
  }

  boolean suspects(String id) {
    SeenCommits commits = suspects.isEmpty() ? null : campaigns.get(id);
    return commits != null && suspects.contains(commits);
  }

  /** Keeps a set whose commit is about to be sent. {@link #settle} or {@link #drop} must follow. */
  BufferedCommit sending(WriteSet set, Diff diff) {
    SeenCommits commits = commits(diff.before().id(), set.campaignNo(), set.to().birth());
    if (commits.birth != set.to().birth()) {
      throw new RecoveryPending();
    }
    BufferedCommit kept = new BufferedCommit(commits, set, diff, ticker.nanos());
    synchronized (this) {
      inFlight.add(kept);
      commits.sets.addLast(kept);
      commits.wroteNanos = kept.sentNanos;
    }
    return kept;
  }

  /** Notes a commit. This comes before any caller hears of it. */
  public void committed(BufferedCommit kept) {
    kept.fate = BufferedCommit.Fate.COMMITTED;
    kept.commits.advance(List.of(kept.from), kept.to);
  }

  /** Ends a set's flight: unless it was committed, it is in doubt. It may be called again. */
  public void settle(BufferedCommit kept) {
    if (bytesMax.getAsLong() == 0) {
      drop(kept);
      return;
    }
    int size = kept.bytes();
    synchronized (this) {
      if (inFlight.remove(kept)) {
        kept.fate =
            kept.fate == BufferedCommit.Fate.SENT ? BufferedCommit.Fate.IN_DOUBT : kept.fate;
        byAge.add(kept);
        bytes += size;
      }
      trim();
    }
  }

  private void trim() {
    while (bytes > bytesMax.getAsLong()) {
      drop(byAge.iterator().next());
    }
  }

  /** Forgets a set. */
  public synchronized void drop(BufferedCommit kept) {
    inFlight.remove(kept);
    kept.commits.sets.remove(kept);
    bytes -= byAge.remove(kept) ? kept.bytes() : 0;
  }

  synchronized void drop(SeenCommits commits, Collection<BufferedCommit> sets) {
    commits.sets.removeAll(new HashSet<>(sets));
    for (BufferedCommit kept : sets) {
      bytes -= byAge.remove(kept) ? kept.bytes() : 0;
    }
  }

  synchronized void drop(SeenCommits commits) {
    drop(commits, sets(commits));
    campaigns.remove(commits.id, commits);
    suspects.remove(commits);
  }

  synchronized List<BufferedCommit> sets(SeenCommits commits) {
    return List.copyOf(commits.sets);
  }

  synchronized boolean inFlight(SeenCommits commits) {
    return inFlight.stream().anyMatch(kept -> kept.commits == commits);
  }

  /** Tells whether a commit that was sent by then has not ended yet. */
  synchronized boolean inFlightSince(long nanos) {
    return Stream.concat(creating.stream(), inFlight.stream().map(kept -> kept.sentNanos))
        .anyMatch(sent -> sent - nanos <= 0);
  }

  /** Tells whether the last set that was sent for a campaign may or may not have been committed. */
  synchronized boolean inDoubt(SeenCommits commits) {
    return !commits.sets.isEmpty() && commits.sets.getLast().fate == BufferedCommit.Fate.IN_DOUBT;
  }

  synchronized void creationBegins(Long nanos) {
    creating.add(nanos);
  }

  synchronized void creationEnds(Long nanos) {
    creating.remove(nanos);
  }

  /**
   * Forgets what is old. Call it only when the ledger was just found whole: no outage ages a set.
   */
  synchronized void age() {
    // An engine that has started since may have taken part of the share.
    trim();
    long nanos = ticker.nanos();
    for (Iterator<BufferedCommit> oldest = byAge.iterator(); oldest.hasNext(); ) {
      BufferedCommit kept = oldest.next();
      if (nanos - kept.sentNanos < AGE_NANOS_MAX) {
        break;
      }
      oldest.remove();
      kept.commits.sets.remove(kept);
      bytes -= kept.bytes();
    }
    long idleMax = campaigns.size() > CAMPAIGNS_MAX ? Recovery.BEAT_NANOS : AGE_NANOS_MAX;
    for (String id : campaigns.keySet()) {
      campaigns.computeIfPresent(
          id,
          (same, commits) -> {
            if (!commits.sets.isEmpty()
                || nanos - commits.usedNanos <= idleMax
                || suspects.contains(commits)) {
              return commits;
            }
            if (commits.wroteNanos != null && !forgotWriteSince(commits.wroteNanos)) {
              forgottenNanos = commits.wroteNanos;
            }
            return null;
          });
    }
  }

  synchronized boolean forgotWriteSince(long nanos) {
    return forgottenNanos != null && forgottenNanos - nanos >= 0;
  }

  synchronized long bytes() {
    return bytes;
  }
}
