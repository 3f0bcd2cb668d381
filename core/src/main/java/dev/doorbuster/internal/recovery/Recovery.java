package dev.doorbuster.internal.recovery;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.doorbuster.DoorbusterException;
import dev.doorbuster.internal.heap.HeapShare;
import dev.doorbuster.internal.model.Errors;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.model.TimedSnapshot;
import dev.doorbuster.internal.rules.campaign.Features;
import dev.doorbuster.internal.sql.Database;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.sql.SqlErrors;
import dev.doorbuster.internal.store.CampaignTable;
import dev.doorbuster.internal.store.ServerName;
import io.micrometer.core.instrument.MeterRegistry;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads or locks a campaign's row, after checking that none of its commits was lost. Its rounds
 * repair what was.
 */
public final class Recovery implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Recovery.class);

  /** How often a node signs the roll, and checks the campaigns that nobody has asked for. */
  static final long BEAT_NANOS = SECONDS.toNanos(2);

  private static final long CALM_ROUND_NANOS = MILLISECONDS.toNanos(200);

  /**
   * How a node recovers.
   *
   * @param enabled if not, a node that sees a loss goes on from what the database has
   * @param failoverWait how long writes wait for the other nodes at most
   * @param keptBytesMax the memory for write sets
   */
  public record Options(boolean enabled, Duration failoverWait, long keptBytesMax) {
    public static final Duration WAIT = Duration.ofSeconds(10);

    public Options(boolean enabled, Duration failoverWait) {
      this(enabled, failoverWait, HeapShare.COMMIT_BUFFER.bytes());
    }
  }

  /** The failure of an attempt to reach the roll, which speaks for the calls made before it. */
  public record Trouble(DoorbusterException cause, long sinceNanos) {}

  private final Database database;
  private final boolean enabled;
  private final CommitBuffer buffer;
  private final HistoryCheck history;
  private final List<RollCall> rollCalls;
  private final Repair.Tools tools;
  private final Map<SeenCommits, Repair> repairs = new HashMap<>();
  private volatile boolean closed;
  private long roundNanos;
  private long sweepNanos;

  /** With {@code discardView}, the node forgets its picture of the campaign of that id. */
  public Recovery(
      Database database, Options options, MeterRegistry registry, Consumer<String> discardView) {
    RecoveryMeters meters = new RecoveryMeters(registry);
    this.database = database;
    this.enabled = options.enabled;
    this.buffer = new CommitBuffer(database.ticker(), enabled ? options.keptBytesMax : 0);
    this.history = new HistoryCheck(buffer);
    long waitNanos = enabled ? options.failoverWait.toNanos() : 0;
    this.rollCalls =
        IntStream.range(0, database.dialect().shards())
            .mapToObj(shard -> new RollCall(database, shard, buffer, meters, waitNanos))
            .toList();
    this.tools = new Repair.Tools(database, new Attempts(database), buffer, meters, discardView);
    this.sweepNanos = database.ticker().nanos();
    meters.watch(this::busy, buffer, database.clock());
  }

  public CommitBuffer buffer() {
    return buffer;
  }

  /**
   * Reads a campaign, or what has changed since a snapshot. It may throw {@link RecoveryPending}.
   */
  public TimedSnapshot read(Session session, String id, @Nullable Snapshot base)
      throws SQLException {
    CampaignTable.Found found =
        history.check(session, id, base, () -> CampaignTable.find(session, id, base));
    if (found == null) {
      throw Errors.noCampaign(id);
    }
    return steady(found.complete(session, base));
  }

  /**
   * Takes a campaign's lock, or throws {@link RecoveryPending} if it may not be written now.
   *
   * @param all whether to read all of it, and not only what has changed
   */
  public TimedSnapshot lock(Session session, Snapshot base, boolean all) throws SQLException {
    CampaignTable.Found found =
        requireNonNull(history.check(session, base.id(), base, () -> lockRow(session, base.no())));
    if (bars(base)) {
      throw new RecoveryPending();
    }
    TimedSnapshot locked = steady(found.complete(session, all ? null : base));
    session.contact(
        new Session.Contact(
            found.server(), locked.clock(), locked.sentNanos(), database.ticker().nanos()));
    return locked;
  }

  private CampaignTable.@Nullable Found lockRow(Session session, long no) throws SQLException {
    CampaignTable.Found found = CampaignTable.lock(session, no);
    if (found != null) {
      rollCall(no).reached(found.server());
    }
    return found;
  }

  /**
   * Returns what {@link #lock} would find if nobody else has written, or null if it takes a query
   * to tell. Once its condition has held, {@link #confirm} must follow.
   */
  public @Nullable Assumption assume(Session session, Snapshot base) {
    Session.Contact contact = session.contact();
    if (contact == null
        || !ServerName.canGuard(session.dialect())
        || bars(base)
        || !buffer.commits(base).positions().equals(List.of(base.position()))) {
      return null;
    }
    long millis = NANOSECONDS.toMillis(database.ticker().nanos() - contact.receivedNanos());
    TimedSnapshot campaign =
        new TimedSnapshot(
            base, contact.sentNanos() + MILLISECONDS.toNanos(millis), contact.clock() + millis);
    // Due work must not run outside the lock.
    return Features.dueAt(base)
            > Math.max(campaign.clock(), base.changedAt()) + Assumption.SLACK_MILLIS
        ? new Assumption(campaign, contact.server())
        : null;
  }

  /**
   * Throws {@link RecoveryPending} if the campaign may not be written now, though its lock is held.
   */
  public void confirm(Assumption assumed) {
    Snapshot base = assumed.campaign().snapshot();
    rollCall(base.no()).reached(assumed.server());
    if (bars(base)) {
      throw new RecoveryPending();
    }
  }

  private TimedSnapshot steady(TimedSnapshot seen) {
    long now = database.clock().now(seen.sentNanos(), seen.clock());
    return now == seen.clock() ? seen : new TimedSnapshot(seen.snapshot(), seen.sentNanos(), now);
  }

  /** Notes a campaign that this node has made. If it knew another of that id, that one is lost. */
  public void created(Snapshot campaign) {
    SeenCommits commits = buffer.commits(campaign);
    if (commits.birth != campaign.position().birth()) {
      Repair.vanished(tools, commits);
      commits = buffer.commits(campaign);
    }
    commits.advance(List.of(), campaign.position());
  }

  /** Tells whether a campaign's writes must wait. */
  public boolean bars(Snapshot campaign) {
    return !rollCall(campaign.no()).settled() || buffer.suspects(campaign.id());
  }

  /** Tells whether its reads must too. */
  public boolean suspects(String id) {
    return buffer.suspects(id);
  }

  /** Tells whether a reading can lack no commit that another node may yet put back. */
  public boolean isComplete(TimedSnapshot seen) {
    return rollCall(seen.snapshot().no()).settledSince(seen.sentNanos());
  }

  /** Returns why there is no use in waiting, if the ledger is down or takes no writes. */
  public @Nullable Trouble trouble(Snapshot campaign) {
    return rollCall(campaign.no()).trouble();
  }

  public boolean busy() {
    return !buffer.suspects().isEmpty() || !rollCalls.stream().allMatch(RollCall::settled);
  }

  private RollCall rollCall(long campaignNo) {
    return rollCalls.get(database.shards().of(campaignNo));
  }

  /** Does what is due. It is to be called many times a second. */
  public synchronized void round() {
    long nanos = database.ticker().nanos();
    if (closed || (!busy() && nanos - roundNanos < CALM_ROUND_NANOS)) {
      return;
    }
    roundNanos = nanos;
    boolean sweep = nanos - sweepNanos >= BEAT_NANOS;
    sweepNanos = sweep ? nanos : sweepNanos;
    rollCalls.forEach(rollCall -> rollCall.round(sweep));
    if (sweep && !busy() && rollCalls.stream().allMatch(rollCall -> rollCall.trouble() == null)) {
      buffer.age();
    }
    Set<RollCall> failed = new HashSet<>();
    for (SeenCommits commits : List.copyOf(buffer.suspects())) {
      RollCall rollCall = rollCall(commits.no);
      long outages = rollCall.outages();
      if (!closed && rollCall.trouble() == null && !failed.contains(rollCall)) {
        repair(rollCall, commits);
      }
      if (rollCall.outages() != outages) {
        failed.add(rollCall);
      }
    }
    repairs.keySet().retainAll(buffer.suspects());
  }

  private void repair(RollCall rollCall, SeenCommits commits) {
    if (!enabled) {
      LOG.error(
          "The database may have lost commits of campaign {}, and recovery is off", commits.id);
      tools.meters().lost(0);
      tools.discardView().accept(commits.id);
      buffer.drop(commits);
      return;
    }
    try {
      repairs.computeIfAbsent(commits, suspect -> new Repair(tools, rollCall, suspect)).step();
    } catch (SQLException | RuntimeException e) {
      LOG.warn("A step in the repair of campaign {} failed: {}", commits.id, SqlErrors.describe(e));
    }
  }

  /** Takes the node off the roll. The last round has ended by now, or is stuck. */
  @Override
  public void close() {
    closed = true;

    tools.meters().close();
    try {
      rollCalls.forEach(RollCall::leave);
    } catch (DoorbusterException e) {
      LOG.debug("The others will strike this node off the roll", e);
    }
  }
}
