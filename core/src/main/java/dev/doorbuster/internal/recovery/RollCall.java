package dev.doorbuster.internal.recovery;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.doorbuster.DoorbusterException;
import dev.doorbuster.LedgerStatus;
import dev.doorbuster.internal.sql.Database;
import dev.doorbuster.internal.sql.Server;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.sql.SqlErrors;
import dev.doorbuster.internal.store.ServerName;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Decides when this node may write to one shard: once every node on the roll has answered the last
 * call that concerns it.
 *
 * <p>A node makes a <em>call</em> when it joins, and whenever it may have reached another server.
 * Only the caller waits for that. A move or a proven loss sounds the <em>alarm</em>, a call for
 * which all wait. A node answers, or <em>reports</em>, in a transaction that finds all that it
 * remembers in the ledger, or deposits it there. So a report cannot outlast what it reports.
 *
 * <p>A wait ends early only when a node is struck off. That is safe in calm times: it is a commit
 * after the node's last, and a replica that has it has those too. Under an alarm it is left to a
 * person, or to {@code failoverWait}.
 */
final class RollCall {
  private static final Logger LOG = LoggerFactory.getLogger(RollCall.class);
  private static final long SILENCE_NANOS = SECONDS.toNanos(10);

  /** Half the silence, so that a node that was frozen cannot write after it is struck off. */
  private static final long SIGNATURE_NANOS = SECONDS.toNanos(5);

  private static final long HOLD_GRACE_MILLIS = 60_000;
  private static final int WORKERS_MAX = 256;

  private enum State {
    /** It owes the roll a call: it is new, was struck off, or may have reached another server. */
    JOINING,
    /** Its own call is open. Nothing is known to be lost, so reads go on. */
    CALLING,
    /** The alarm is open, or due. Commits may be missing, so reads wait too. */
    WAITING,
    /** Nobody has anything to put back. */
    SELLING
  }

  /** What a transaction has read or written, and where. */
  private record Sight(NodeRoster roll, Server server) {}

  /** What calls for a signature, as it stood before that began. */
  private record News(long outages, Set<String> strangers) {}

  private final Recovery.Parts parts;
  private final Database database;
  private final int shard;
  private final HandIn handIn;
  private final ServerWatch watch;

  // Any thread reads these.
  private volatile State state = State.JOINING;
  private volatile NodeRoster roll = new NodeRoster();
  private volatile long ownCall;
  private volatile long signedNanos;
  private volatile long unsettledNanos;
  private volatile long sellingNanos;
  private volatile long outagesCalled;
  private volatile Recovery.@Nullable Trouble trouble;

  /** The servers that transactions have reached, and the roll was not read from. */
  private final Set<String> strangers = ConcurrentHashMap.newKeySet();

  // Only the round changes the rest.
  private final Silence silence;

  /**
   * The nodes that were on the roll before it went back. The new one may not have heard of them.
   */
  private final Set<String> formerNodes = new HashSet<>();

  private volatile boolean callDue = true;
  private volatile boolean lossSeen;
  private volatile boolean scanDue;

  /** Whether the connection may have changed since the last report. */
  private boolean redoDue;

  /** Whether the ledger went back further than this node's memory reaches. */
  private boolean gapDue;

  private long outagesSeen;

  /** When the server may last have changed. Commits sent before must end before a report. */
  private long doubtNanos;

  private long calledNanos;
  private long changesPutBack;
  private long gaps;

  RollCall(Recovery.Parts parts, int shard) {
    this.parts = parts;
    this.database = parts.database();
    this.shard = shard;
    this.silence = new Silence(database.ticker());
    this.handIn = new HandIn(database, parts.buffer(), shard);
    this.watch = new ServerWatch(database, shard, parts.options().allowLossy());
    this.unsettledNanos = nanos();
    this.sellingNanos = nanos();
    this.doubtNanos = nanos();
  }

  /**
   * Tells whether nobody has anything to put back. A cause is cleared only once the state shows it.
   */
  boolean settled() {
    return !parts.options().enabled()
        || (strangers.isEmpty() && outages() == outagesCalled && state == State.SELLING);
  }

  boolean settledSince(long nanos) {
    return settled() && nanos - unsettledNanos >= 0;
  }

  boolean mayWrite() {
    return !parts.options().enabled()
        || (settled()
            && watch.fault() == null
            && (nanos() - signedNanos < SIGNATURE_NANOS || cannotMove()));
  }

  /** Tells whether what is read from a server has all commits. A replica is read as it is. */
  boolean mayRead(@Nullable String server) {
    if (server != null && database.dialect().hasWorkers()) {
      reached(server);
    }
    return roll.server.isEmpty()
        || database.readOnly()
        || (state != State.WAITING && (server == null || knows(server)));
  }

  /** Notes the server that a transaction has reached. A new one stops the node's writes. */
  void reached(String server) {
    if (parts.options().enabled() && !knows(server)) {
      strangers.add(server);
    }
  }

  private boolean knows(String server) {
    NodeRoster known = roll;
    return known.server.equals(server) || known.workers.contains(server);
  }

  private boolean cannotMove() {
    return roll.server.equals(ServerName.ONLY);
  }

  /** Returns why the roll cannot be kept, or the server not be used. */
  Recovery.@Nullable Trouble trouble() {
    DoorbusterException fault = watch.fault();
    return fault == null ? trouble : new Recovery.Trouble(fault, nanos());
  }

  /** Reads the roll, and signs it if that is due. With {@code sweep}, looks for losses too. */
  void round(boolean sweep) {
    long started = nanos();
    try {
      if (parts.options().enabled()) {
        keep(sweep);
      }
      trouble = null;
    } catch (SQLException | RuntimeException e) {
      LOG.debug("The roll cannot be kept", e);

      silence.restart();
      trouble = new Recovery.Trouble(SqlErrors.unavailable(e), started);
    }
  }

  private void keep(boolean sweep) throws SQLException {
    follow(
        database.readHere(
            session -> {
              NodeRoster seen = NodeRoster.read(session, shard);
              return new Sight(
                  seen,
                  seen.server.isEmpty()
                      ? new Server("", "", List.of(), null)
                      : watch.at(session, seen.server, sweep));
            }));
    if (roll.alarm == 0 && !callDue && (sweep || !parts.buffer().suspects().isEmpty())) {
      lossSeen |= database.readHere(handIn::findsLoss);
    }
    // The first signature may sound the alarm, and the second then answers it.
    for (int i = 0; i < 2 && signatureDue(); i++) {
      News news = new News(outages(), Set.copyOf(strangers));
      List<Runnable> afterCommit = new ArrayList<>();
      long sent = nanos();
      Sight signed = parts.attempts().commit(session -> sign(session, news, afterCommit));
      if (signed != null) {
        afterCommit.forEach(Runnable::run);
        signedNanos = sent;
        follow(signed);
        strangers.removeAll(news.strangers);
        outagesCalled = news.outages;
      }
    }
  }

  private boolean signatureDue() {
    return callDue
        || lossSeen
        || outages() != outagesCalled
        || !strangers.isEmpty()
        || roll.reported(parts.node()) < roll.call
        || changesPutBack + gaps > 0
        || nanos() - signedNanos >= Recovery.BEAT_NANOS
        || roll.lines.keySet().stream().anyMatch(node -> silent(roll, node));
  }

  /** Takes in a roll that was read or written, and sets the state by it. */
  private void follow(Sight sight) {
    NodeRoster seen = sight.roll;
    NodeRoster last = roll;
    boolean known = !last.server.isEmpty();
    if (outages() != outagesSeen || (known && !seen.follows(last))) {
      doubt(seen, sight.server);
    }
    if (seen.alarm != last.alarm) {
      silence.restart();
    }
    scanDue |= !known || seen.alarm != last.alarm || seen.restoredAt != last.restoredAt;
    callDue |= !seen.lines.containsKey(parts.node());
    silence.listen(seen);
    if (known && !last.identity.isEmpty() && !seen.identity.equals(last.identity)) {
      parts.meters().failover();
    }
    if (known && !seen.server.equals(last.server)) {
      watch.met(seen.server);
    } else if (seen.revision > last.revision && known) {
      // Another node's address may lead elsewhere.
      watch.met(seen.home);
    }
    seen.incidents.stream()
        .filter(incident -> incident.endedAt != 0 && incident.endedAt <= seen.clock)
        .forEach(incident -> database.clock().keepHoldsUntil(incident.endedAt + HOLD_GRACE_MILLIS));
    State next = stateBy(seen, sight.server);
    if (next != State.SELLING || !settled()) {
      unsettledNanos = nanos();
    }
    // In this order, so that no writer sees the new server with the old state.
    state = next == State.SELLING ? state : next;
    roll = seen;
    state = next;
    sellingNanos = next == State.SELLING ? nanos() : sellingNanos;
  }

  private State stateBy(NodeRoster seen, Server server) {
    if (seen.alarm != 0 || lossSeen || seen.movedTo(server)) {
      return State.WAITING;
    }
    if (callDue) {
      return State.JOINING;
    }
    List<String> owing = seen.owing(ownCall);
    boolean othersCount =
        !seen.server.equals(ServerName.ONLY) && nanos() - calledNanos < failoverWaitNanos();
    return owing.contains(parts.node()) || (othersCount && !owing.isEmpty())
        ? State.CALLING
        : State.SELLING;
  }

  /** Starts over, as a connection has failed, or the roll is not the one that was last seen. */
  private void doubt(NodeRoster seen, Server server) {
    boolean restored = seen.restoredAt > roll.restoredAt && !roll.server.isEmpty();
    outagesSeen = outages();
    doubtNanos = nanos();
    callDue = true;
    redoDue = true;
    silence.restart();
    for (SeenCommits commits : handIn.campaigns()) {
      commits.handedIn = null;
      commits.beforeRestore |= restored;
    }
    if (restored) {
      gapDue = false;
      lossSeen = false;
      formerNodes.clear();
      database.redo().forgetOlderThan(0);
    } else {
      formerNodes.addAll(roll.lines.keySet());
      formerNodes.addAll(roll.left);
      lossSeen |= seen.revision < roll.revision && server.identity().equals(roll.identity);
      gapDue |= !seen.left.contains(parts.node()) && forgotSince(seen.lines.get(parts.node()));
    }
  }

  /** Tells whether this node has forgotten a campaign that it wrote to after a signature. */
  private boolean forgotSince(NodeRoster.@Nullable Line found) {
    NodeRoster.Line last = roll.lines.get(parts.node());
    long foundAt = found == null ? 0 : found.signedAt();
    return last != null
        && foundAt < last.signedAt()
        && parts
            .buffer()
            .forgotWriteSince(signedNanos - MILLISECONDS.toNanos(last.signedAt() - foundAt));
  }

  /** One transaction: reports if it can, calls if there is cause, and strikes the silent off. */
  private Sight sign(Session session, News news, List<Runnable> afterCommit) throws SQLException {
    NodeRoster before = NodeRoster.read(session, shard);
    boolean calls = callDue || news.outages != outagesCalled || !news.strangers.isEmpty();
    boolean checks =
        (calls || before.reported(parts.node()) < before.call)
            && (roll.server.isEmpty() || before.follows(roll))
            && news.outages == outagesSeen
            && !parts.buffer().inFlightSince(doubtNanos);
    boolean loss = checks && before.alarm == 0 && handIn.findsLoss(session);
    boolean reports =
        checks && !loss && (before.alarm == 0 || handIn.deposit(session, afterCommit));
    if (reports && gapDue && before.alarm != 0) {
      Bar.GIVEN_UP.putOnAll(session, shard);
    }
    if (reports && shard == 0 && redoDue) {
      database.redo().run(session);
      afterCommit.add(() -> redoDue = false);
    }

    NodeRoster locked = NodeRoster.lock(session, shard);
    Server server = watch.at(session, locked.server, false);
    if (!roll.server.isEmpty() && !locked.follows(roll)) {
      // Nothing that was decided on the last roll holds for this one.
      afterCommit.clear();

      session.rollback();
      session.begin();
      return new Sight(locked, server);
    }
    call(locked, server, news, calls, loss || lossSeen, afterCommit);
    NodeRoster.Line own = locked.lines.getOrDefault(parts.node(), new NodeRoster.Line(0, 0));
    // An alarm that came meanwhile asks for the commits in doubt as well.
    boolean counts = reports && locked.alarm == before.alarm;
    long reported = counts ? locked.call : own.reported();
    locked.lines.put(
        parts.node(), new NodeRoster.Line(reported, Math.max(locked.clock, own.signedAt() + 1)));
    if (locked.alarm == roll.alarm) {
      List.copyOf(locked.lines.keySet()).stream()
          .filter(node -> silent(locked, node))
          .forEach(locked::strikeOff);
    }
    locked.endAlarmIfAnswered();
    if (!locked.incidents.isEmpty()) {
      locked.incidents.get(0).changesPutBack += changesPutBack;
      locked.incidents.get(0).campaignsWithGaps += gaps;
    }
    locked.write(session);
    afterCommit.add(
        () -> {
          gapDue &= !counts;
          changesPutBack = 0;
          gaps = 0;
        });
    return new Sight(locked, server);
  }

  private void call(
      NodeRoster locked,
      Server server,
      News news,
      boolean calls,
      boolean loss,
      List<Runnable> afterCommit) {
    boolean moved = locked.movedTo(server);
    if (database.dialect().hasWorkers()) {
      // A worker tells only its name, so its restart counts as a move.
      moved |= locked.workers.addAll(news.strangers);
      locked.workers.retainAll(
          locked.workers.stream().skip(Math.max(0, locked.workers.size() - WORKERS_MAX)).toList());
    } else {
      afterCommit.add(() -> news.strangers.forEach(watch::met));
    }
    locked.settleOn(server);
    if (moved || loss) {
      LedgerStatus.Cause cause = moved ? LedgerStatus.Cause.MOVED : LedgerStatus.Cause.ROLLED_BACK;
      if (locked.alarm == 0) {
        afterCommit.add(() -> parts.news().alarm(cause, server.identity()));
      }
      locked.soundAlarm(cause);
    } else if (calls) {
      locked.call++;
    }
    if (locked.alarm != 0) {
      formerNodes.stream()
          .filter(node -> !locked.heardOf(node))
          .forEach(node -> locked.lines.put(node, new NodeRoster.Line(0, 0)));
    }
    long number = calls || moved || loss ? locked.call : ownCall;
    afterCommit.add(
        () -> {
          calledNanos = number == ownCall ? calledNanos : nanos();
          ownCall = number;
          callDue = false;
          lossSeen = false;
          formerNodes.clear();
        });
  }

  private boolean silent(NodeRoster current, String node) {
    return !node.equals(parts.node())
        && (current.alarm == 0
            ? silence.lasted(current, node, SILENCE_NANOS)
            : current.reported(node) < current.alarm
                && silence.lasted(current, node, failoverWaitNanos()));
  }

  private long failoverWaitNanos() {
    Duration wait = parts.options().failoverWait();
    return wait == null ? Long.MAX_VALUE : wait.toNanos();
  }

  /** Takes this node off the roll, unless it has something left to report. */
  void leave() {
    if (!roll.lines.containsKey(parts.node()) || trouble != null || !database.up()) {
      return;
    }
    database.write(
        session -> {
          boolean loss = handIn.findsLoss(session);
          NodeRoster locked = NodeRoster.lock(session, shard);
          if (!loss
              && !callDue
              && locked.follows(roll)
              && locked.reported(parts.node()) >= locked.alarm) {
            locked.strikeOff(parts.node());
            locked.write(session);
          }
          return locked;
        });
  }

  /** Tells whether this node must sign again before it can leave. */
  boolean owesReport() {
    return parts.options().enabled()
        && trouble == null
        && (callDue || lossSeen || roll.reported(parts.node()) < roll.alarm);
  }

  /** Tells whether campaigns may be barred that no running node knows of. */
  boolean scanDue() {
    return scanDue;
  }

  void scanned() {
    scanDue = false;
  }

  void repaired(long changes, long campaignsWithGaps) {
    changesPutBack += changes;
    gaps += campaignsWithGaps;
  }

  /** Returns what the node shows of this shard. A call that is answered at once is no wait. */
  ShardStatus status() {
    NodeRoster seen = roll;
    boolean waits =
        state == State.WAITING || (!settled() && nanos() - sellingNanos > Recovery.BEAT_NANOS);
    return new ShardStatus(
        seen,
        waits,
        seen.alarm != 0 ? seen.alarm : waits ? ownCall : 0,
        watch.last(),
        watch.fault());
  }

  int shard() {
    return shard;
  }

  long outages() {
    return database.outages(shard);
  }

  private long nanos() {
    return database.ticker().nanos();
  }
}
