package dev.doorbuster.internal.recovery;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Note;
import dev.doorbuster.access.LogAction;
import dev.doorbuster.internal.heap.HeapShare;
import dev.doorbuster.internal.model.Errors;
import dev.doorbuster.internal.model.HoldGrace;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.model.TimedSnapshot;
import dev.doorbuster.internal.rules.Diff;
import dev.doorbuster.internal.rules.Journal;
import dev.doorbuster.internal.rules.campaign.Features;
import dev.doorbuster.internal.sql.Database;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.sql.SqlErrors;
import dev.doorbuster.internal.store.CampaignTable;
import dev.doorbuster.internal.store.Creation;
import dev.doorbuster.internal.store.ServerName;
import dev.doorbuster.internal.store.WriteSet;
import io.micrometer.core.instrument.MeterRegistry;
import java.lang.management.ManagementFactory;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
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

  /** The node must sign the roll in between. */
  private static final long REPAIRS_NANOS = MILLISECONDS.toNanos(500);

  private static final long PAUSE_NANOS = MILLISECONDS.toNanos(50);

  /** So many pauses leave a creation, or a closing node, time for its transaction. */
  private static final int PAUSES_MAX = 60;

  /**
   * How a node recovers.
   *
   * @param enabled if not, a node that sees a loss goes on from what the database has
   * @param failoverWait how long a silent node is waited for after a move; null for no end
   * @param allowLossy whether to sell on a database that does not flush on commit
   * @param keptBytesMax the memory for write sets
   */
  public record Options(
      boolean enabled,
      @Nullable Duration failoverWait,
      boolean allowLossy,
      LongSupplier keptBytesMax) {
    public static final Options DEFAULT = new Options(true, null, false);

    public Options(boolean enabled, @Nullable Duration failoverWait, boolean allowLossy) {
      this(enabled, failoverWait, allowLossy, HeapShare.COMMIT_BUFFER::bytesForEachEngine);
    }
  }

  /** What the roll calls and repairs of one node share. */
  record Parts(
      String node,
      Options options,
      Database database,
      Attempts attempts,
      CommitBuffer buffer,
      RecoveryMeters meters,
      RecoveryNews news,
      Consumer<String> discardView) {}

  /** The failure of an attempt to reach the roll, which speaks for the calls made before it. */
  public record Trouble(DoorbusterException cause, long sinceNanos) {}

  private final Database database;

  private final CommitBuffer buffer;
  private final HistoryCheck history;
  private final List<RollCall> rollCalls;
  private final Parts parts;
  private volatile boolean closed;
  private long roundNanos;
  private long sweepNanos;

  /** With {@code discardView}, the node forgets its picture of the campaign of that id. */
  public Recovery(
      Database database,
      Options options,
      MeterRegistry registry,
      RecoveryNews.Log log,
      Consumer<String> discardView) {
    this.database = database;
    this.buffer =
        new CommitBuffer(database.ticker(), options.enabled ? options.keptBytesMax : () -> 0);
    this.history = new HistoryCheck(buffer);
    this.parts =
        new Parts(
            name(),
            options,
            database,
            new Attempts(database),
            buffer,
            new RecoveryMeters(registry),
            new RecoveryNews(log),
            discardView);
    this.rollCalls =
        IntStream.range(0, database.dialect().shards())
            .mapToObj(shard -> new RollCall(parts, shard))
            .toList();
    this.sweepNanos = database.ticker().nanos();
    parts.meters.watch(this, database.clock());
  }

  /** The process and its host, for a person to find, and a random part, since those come again. */
  private static String name() {
    return ManagementFactory.getRuntimeMXBean().getName()
        + "/"
        + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt());
  }

  public CommitBuffer buffer() {
    return buffer;
  }

  /**
   * Reads a campaign, or what has changed since a snapshot. It may throw {@link RecoveryPending}.
   */
  public TimedSnapshot read(Session session, String id, @Nullable Snapshot base)
      throws SQLException {
    return steady(find(session, id, base).complete(session, base));
  }

  /** Like {@link #read}, for an answer that must leave out no commit of another node either. */
  public TimedSnapshot readWhole(Session session, String id, @Nullable Snapshot base)
      throws SQLException {
    CampaignTable.Found found = find(session, id, base);
    if (!rollCall(found.head().no()).mayRead(found.server())) {
      throw new RecoveryPending();
    }
    TimedSnapshot seen = steady(found.complete(session, base));
    long until = database.clock().holdsStandUntil();
    return seen.clock() < until ? seen.with(seen.snapshot().with(new HoldGrace(until))) : seen;
  }

  private CampaignTable.Found find(Session session, String id, @Nullable Snapshot base)
      throws SQLException {
    CampaignTable.Found found =
        history.check(session, id, base, () -> CampaignTable.find(session, id, base));
    if (found == null) {
      // Its creation may yet be put back.
      throw mayRead() ? Errors.noCampaign(id) : new RecoveryPending();
    }
    return found;
  }

  private boolean mayRead() {
    return rollCalls.stream().allMatch(rollCall -> rollCall.mayRead(null));
  }

  /** Throws {@code unavailable} while a read over all campaigns may lack commits. */
  public void expectWhole() {
    if (!mayRead() || !buffer.suspects().isEmpty()) {
      throw RecoveryPending.answer();
    }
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

  /** Keeps a set whose commit is about to be sent. Returns null if it may not be sent after all. */
  public @Nullable BufferedCommit sending(WriteSet set, Diff diff) {
    BufferedCommit kept = buffer.sending(set, diff);
    // In this order: a report either waits for this commit, or has barred it.
    if (rollCall(set.campaignNo()).mayWrite()) {
      return kept;
    }
    buffer.drop(kept);
    return null;
  }

  /** Makes a campaign, and keeps that like any commit. Returns null for a repeat. */
  public @Nullable TimedSnapshot create(Creation creation) {
    for (int pauses = 0; ; pauses++) {
      Long nanos = database.ticker().nanos();
      buffer.creationBegins(nanos);
      try {
        Creation.Made made =
            database.writeIdempotently(session -> create(session, creation)).orElse(null);
        if (made == null) {
          return null;
        }
        BufferedCommit kept = buffer.sending(made.set(), made.diff());
        buffer.committed(kept);
        buffer.settle(kept);
        return made.campaign();
      } catch (RecoveryPending e) {
        Trouble trouble = rollCalls.get(0).trouble();
        if (trouble != null || pauses == PAUSES_MAX) {
          throw trouble != null ? trouble.cause : RecoveryPending.answer();
        }
      } finally {
        buffer.creationEnds(nanos);
      }
      LockSupport.parkNanos(PAUSE_NANOS);
    }
  }

  /** A lost campaign may have had the id or the number, until every node has reported. */
  private Optional<Creation.Made> create(Session session, Creation creation) throws SQLException {
    if (!rollCalls.get(0).mayWrite()) {
      throw new RecoveryPending();
    }
    history.check(
        session, creation.id(), null, () -> CampaignTable.find(session, creation.id(), null));
    Optional<Creation.Made> made = creation.run(session);
    if (made.isPresent()) {
      long no = made.get().set().campaignNo();
      lockRow(session, no);
      if (!rollCall(no).mayWrite()) {
        throw new RecoveryPending();
      }
    }
    return made;
  }

  /** Tells whether a campaign's writes must wait. */
  public boolean bars(Snapshot campaign) {
    return !rollCall(campaign.no()).mayWrite() || buffer.suspects(campaign.id());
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
    return !buffer.suspects().isEmpty()
        || rollCalls.stream().anyMatch(one -> !one.settled() || one.scanDue());
  }

  public RecoveryStatus status() {
    return new RecoveryStatus(rollCalls.stream().map(RollCall::status).toList());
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
      database.redo().forgetOlderThan(CommitBuffer.AGE_NANOS_MAX);
    }
    rollCalls.forEach(this::repair);
    if (buffer.suspects().isEmpty()) {
      parts.news.flush();
    }
  }

  private void repair(RollCall rollCall) {
    long started = database.ticker().nanos();
    List<SeenCommits> suspects =
        buffer.suspects().stream().filter(commits -> rollCall(commits.no) == rollCall).toList();
    try {
      if (suspects.isEmpty()
          && rollCall.scanDue()
          && rollCall.mayWrite()
          && rollCall.trouble() == null) {
        suspects = database.readHere(session -> Bar.barred(session, rollCall.shard(), buffer));
        buffer.suspects().addAll(suspects);
        if (suspects.isEmpty()) {
          rollCall.scanned();
        }
      }
    } catch (DoorbusterException e) {
      LOG.debug("The next round looks for barred campaigns again", e);
    }
    // From anywhere, so that the nodes share the work, and a stuck campaign holds up no other.
    int first = ThreadLocalRandom.current().nextInt(suspects.size() + 1);
    for (int i = 0;
        i < suspects.size()
            && !closed
            && rollCall.mayWrite()
            && rollCall.trouble() == null
            && database.ticker().nanos() - started < REPAIRS_NANOS;
        i++) {
      SeenCommits commits = suspects.get((first + i) % suspects.size());
      try {
        new Repair(parts, rollCall, commits).step();
      } catch (SQLException | RuntimeException e) {
        LOG.warn(
            "A step in the repair of campaign {} failed: {}", commits.id, SqlErrors.describe(e));
      }
    }
  }

  /** Stops waiting for the nodes that have not reported, and returns their names. */
  public List<String> giveUp(Note note) {
    Set<String> names = new TreeSet<>();
    for (RollCall rollCall : rollCalls) {
      if (database.shards().down().contains(rollCall.shard())) {
        continue;
      }
      names.addAll(
          database.write(session -> Decisions.giveUp(session, rollCall.shard(), parts.node)));
    }
    if (!names.isEmpty()) {
      parts.news.decided(LogAction.LEDGER_GIVEN_UP, String.join(", ", names), note);
      finishRepairs(PAUSES_MAX * PAUSE_NANOS / 2);
    }
    return List.copyOf(names);
  }

  /** Declares that the ledger is meant to be as it is, and writes a gap into every campaign. */
  public void restored() {
    for (RollCall rollCall : rollCalls) {
      database.writeIdempotently(session -> Decisions.restored(session, rollCall.shard()));
    }
    parts.news.decided(LogAction.LEDGER_RESTORED, null, Journal.BY_SYSTEM);
    finishRepairs(MINUTES.toNanos(10));
  }

  /** What is not done by then stays barred, and any node goes on with it. */
  private void finishRepairs(long nanosMax) {
    long started = database.ticker().nanos();
    for (int pauses = 0; pauses < PAUSES_MAX && database.ticker().nanos() - started < nanosMax; ) {
      roundNow();
      if (!busy()) {
        roundNow();
        return;
      }
      if (buffer.suspects().isEmpty() || !rollCalls.stream().allMatch(RollCall::mayWrite)) {
        pauses++;
        LockSupport.parkNanos(PAUSE_NANOS);
      }
    }
  }

  private synchronized void roundNow() {
    roundNanos -= CALM_ROUND_NANOS;
    round();
  }

  /** Lets a node that is about to stop hand in what it has, for a few seconds at most. */
  public void report() {
    long started = database.ticker().nanos();
    for (int i = 0;
        i < PAUSES_MAX
            && database.up()
            && (i == 0 || rollCalls.stream().anyMatch(RollCall::owesReport))
            && database.ticker().nanos() - started < PAUSES_MAX * PAUSE_NANOS;
        i++) {
      roundNow();
    }
  }

  /** Takes the node off the roll. The last round has ended by now, or is stuck. */
  @Override
  public void close() {
    closed = true;
    parts.meters.close();
    for (RollCall rollCall : rollCalls) {
      try {
        rollCall.leave();
      } catch (DoorbusterException e) {
        LOG.debug("The others will strike this node off the roll", e);
      }
    }
  }
}
