package dev.doorbuster.internal.recovery;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.doorbuster.internal.sql.Database;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.sql.SqlErrors;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Gives the other nodes time to notice a loss on one shard before this one writes to it again.
 *
 * <p>A node whose connection has failed calls the roll, and waits. A new server or a known loss
 * sounds the alarm, a call for which all wait. A node answers once it has checked every campaign
 * that it remembers. The wait ends when all have answered, or by striking the others off.
 */
final class RollCall {
  private static final Logger LOG = LoggerFactory.getLogger(RollCall.class);
  private static final long SILENCE_NANOS_MIN = SECONDS.toNanos(10);
  private static final int SERVERS_MAX = 256;

  /** Stands for the nodes whose lines were lost, until one that knew them has answered. */
  private static final String UNKNOWN_NODES = "?";

  private record Heard(long beat, long nanos) {}

  private record Update(NodeRoster roster, boolean called) {}

  private final Database database;
  private final Attempts attempts;
  private final int shard;
  private final CommitBuffer buffer;
  private final HistoryCheck history;
  private final RecoveryMeters meters;
  private final long waitNanos;
  private final String node = Long.toHexString(ThreadLocalRandom.current().nextLong());

  // Any thread reads these.
  private final Set<String> strangers = ConcurrentHashMap.newKeySet();
  private volatile Set<String> servers = Set.of();
  private volatile boolean waiting = true;
  private volatile boolean alarmWanted;
  private volatile long outagesCalled;
  private volatile long unsettledNanos;
  private volatile Recovery.@Nullable Trouble trouble;

  // These belong to the thread that runs the rounds.
  private final Map<String, Heard> heard = new HashMap<>();

  /** The nodes that were on a roll which the database may since have lost. */
  private final Set<String> remembered = new HashSet<>();

  private @Nullable NodeRoster last;
  private long ownCall;
  private long awaited;
  private long awaitedSinceNanos;
  private long callSeenNanos;
  private long beatNanos;

  RollCall(
      Database database, int shard, CommitBuffer buffer, RecoveryMeters meters, long waitNanos) {
    this.attempts = new Attempts(database);
    this.shard = shard;
    this.database = database;
    this.buffer = buffer;
    this.history = new HistoryCheck(buffer);
    this.meters = meters;
    this.waitNanos = waitNanos;
    this.unsettledNanos = database.ticker().nanos();
  }

  /** Tells whether the node may write. The order matters: a cause is cleared once it waits. */
  boolean settled() {
    return waitNanos == 0
        || (!alarmWanted && strangers.isEmpty() && outages() == outagesCalled && !waiting);
  }

  /** Tells whether the node has been settled all the time since then. */
  boolean settledSince(long nanos) {
    return settled() && nanos - unsettledNanos >= 0;
  }

  /** Notes the server that a transaction has reached. A new one unsettles the node. */
  void reached(String server) {
    if (waitNanos != 0 && !servers.contains(server)) {
      strangers.add(server);
    }
  }

  /** Makes every node wait, unless they do already. */
  void alarm() {
    alarmWanted |= waitNanos != 0 && (last == null || last.answeredByAll(last.alarm));
  }

  /** Returns why the roll cannot be kept, if the shard is down or takes no writes. */
  Recovery.@Nullable Trouble trouble() {
    return trouble;
  }

  /** Reads the roll, and writes to it what is due. With {@code sweep}, checks every trail too. */
  void round(boolean sweep) {
    long started = nanos();
    try {
      if (waitNanos != 0) {
        keep();
      }
      if (sweep) {
        database.readHere(history.sweep(database.shards(), shard));
      }
      trouble = null;
    } catch (SQLException | RuntimeException e) {
      LOG.debug("The roll cannot be kept", e);
      trouble = new Recovery.Trouble(SqlErrors.unavailable(e), started);
    }
  }

  private void keep() throws SQLException {
    long outages = outages();
    NodeRoster seen =
        database
            .readHere(session -> Optional.ofNullable(NodeRoster.read(session, shard)))
            .orElse(null);
    if (seen == null) {
      seen = attempts.commit(session -> NodeRoster.lock(session, shard));
    }
    if (seen != null) {
      keep(seen, outages);
    }
  }

  private void keep(NodeRoster seen, long outages) throws SQLException {
    NodeRoster.Signature own = seen.nodes.get(node);
    boolean owed = last != null && (own == null || own.answered() < seen.call);
    if (last != null) {
      follow(seen);
    }
    Set<String> met = Set.copyOf(strangers);
    boolean failed = outages != outagesCalled;
    boolean news = failed || alarmWanted || !met.isEmpty() || !remembered.isEmpty();
    if (last != null && !owed && !news && !overdue() && nanos() - beatNanos < Recovery.BEAT_NANOS) {
      return;
    }
    Update update = attempts.commit(session -> update(session, seen, owed, failed, met));
    if (update != null) {
      written(update);
      alarmWanted = false;
      strangers.removeAll(met);
      outagesCalled = outages;
    }
  }

  private Update update(
      Session session, NodeRoster seen, boolean owed, boolean failed, Set<String> met)
      throws SQLException {
    // On the connection that writes the answer: another may still reach the old server.
    boolean checked =
        owed
            && !overdue()
            && !buffer.inFlightSince(callSeenNanos)
            && history.sweep(database.shards(), shard).run(session);
    NodeRoster roster = NodeRoster.lock(session, shard);
    boolean sameHistory = !wentBack(seen, roster);
    boolean called = call(roster, met, failed);
    boolean calm = last != null && sameHistory && roster.call == seen.call;
    boolean overdue = calm && overdue();
    if (calm) {
      roster
          .nodes
          .entrySet()
          .removeIf(line -> overdue ? line.getValue().answered() < awaited : silent(line.getKey()));
    }
    if (!remembered.isEmpty()) {
      remembered.forEach(peer -> roster.nodes.putIfAbsent(peer, new NodeRoster.Signature(0, 0)));
      roster.nodes.remove(UNKNOWN_NODES);
    }
    NodeRoster.Signature own = roster.nodes.getOrDefault(node, new NodeRoster.Signature(0, 0));
    // A node that has just started has nothing to report.
    long answered =
        last == null ? roster.call : (checked && sameHistory) || overdue ? seen.call : 0;
    roster.nodes.put(
        node, new NodeRoster.Signature(Math.max(own.answered(), answered), own.beat() + 1));
    roster.write(session);
    return new Update(roster, called);
  }

  /** Makes a call if there is cause, and tells whether there was. */
  private boolean call(NodeRoster roster, Set<String> met, boolean connectionFailed) {
    boolean moved = !roster.home.isEmpty() && !roster.home.equals(roster.server);
    if (moved) {
      // It may come back one day, with another history.
      roster.servers.remove(roster.home);
      roster.nodes.put(UNKNOWN_NODES, new NodeRoster.Signature(0, 0));
    }
    roster.home = roster.server;
    roster.servers.add(roster.server);
    boolean alarm = roster.servers.addAll(met) || moved || alarmWanted;
    while (roster.servers.size() > SERVERS_MAX) {
      roster.servers.remove(roster.servers.iterator().next());
    }
    if (!alarm && !connectionFailed) {
      return false;
    }
    roster.call++;
    roster.calledAt = roster.clock;
    roster.alarm = alarm ? roster.call : roster.alarm;
    return true;
  }

  private void written(Update update) {
    NodeRoster roster = update.roster;
    boolean joined = last == null;
    remembered.clear();
    if (update.called || joined) {
      ownCall = roster.call;
      awaited = Math.max(ownCall, roster.alarm);
      // A node that starts during a wait waits only for the rest of it.
      long age =
          Math.max(0, Math.min(waitNanos, MILLISECONDS.toNanos(roster.clock - roster.calledAt)));
      awaitedSinceNanos = nanos() - age;
    }
    if (joined && update.called && roster.alarm == roster.call) {
      moved(roster.server);
    }
    last = joined ? roster : last;
    note(roster);
    beatNanos = nanos();
  }

  private void follow(NodeRoster roster) {
    if (wentBack(requireNonNull(last), roster)) {
      awaitedSinceNanos = nanos();
      callSeenNanos = nanos();
      heard.clear();
      // A new server is called for by whoever writes first; a roll that went back proves a loss.
      alarmWanted |= roster.server.equals(last.server);
      ownCall = Math.min(ownCall, roster.call);
    }
    note(roster);
  }

  /** Tells whether a later roll may lack what an earlier one had, and remembers its nodes if so. */
  private boolean wentBack(NodeRoster earlier, NodeRoster later) {
    boolean back = !later.server.equals(earlier.server) || later.revision < earlier.revision;
    if (back && last != null) {
      remembered.addAll(earlier.nodes.keySet());
    }
    return back;
  }

  private void note(NodeRoster roster) {
    long nanos = nanos();
    if (!settled()) {
      unsettledNanos = nanos;
    }
    if (roster.call != requireNonNull(last).call) {
      callSeenNanos = nanos;
      heard.clear();
    }
    heard.keySet().retainAll(roster.nodes.keySet());
    roster.nodes.forEach(
        (peer, line) ->
            heard.merge(
                peer,
                new Heard(line.beat(), nanos),
                (old, now) -> old.beat == now.beat ? old : now));
    if (awaited != Math.max(ownCall, roster.alarm)) {
      awaited = Math.max(ownCall, roster.alarm);
      awaitedSinceNanos = nanos;
    }
    waiting = !roster.answeredByAll(awaited) || !roster.home.equals(roster.server);
    if (!servers.isEmpty()) {
      roster.servers.stream().filter(server -> !servers.contains(server)).forEach(this::moved);
    }
    servers = Set.copyOf(roster.servers);
    last = roster;
  }

  private void moved(String server) {
    meters.failover();
    LOG.warn(
        "The ledger is on a new server, {}: writes wait until every node has looked for lost commits",
        server);
  }

  private boolean overdue() {
    return waiting && nanos() - awaitedSinceNanos >= waitNanos;
  }

  /** A node that was killed must not cost the whole wait at some later failure. */
  private boolean silent(String peer) {
    Heard from = heard.get(peer);
    return !waiting
        && from != null
        && nanos() - from.nanos >= Math.max(SILENCE_NANOS_MIN, waitNanos);
  }

  /** Takes this node off the roll, so that nobody waits for it. */
  void leave() {
    if (last != null && trouble == null && database.up()) {
      database.write(
          session -> {
            NodeRoster roster = NodeRoster.lock(session, shard);
            roster.nodes.remove(node);
            roster.write(session);
            return roster;
          });
    }
  }

  long outages() {
    return database.outages(shard);
  }

  private long nanos() {
    return database.ticker().nanos();
  }
}
