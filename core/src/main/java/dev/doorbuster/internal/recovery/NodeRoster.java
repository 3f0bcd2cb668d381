package dev.doorbuster.internal.recovery;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.doorbuster.LedgerStatus;
import dev.doorbuster.internal.sql.Server;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.store.ServerName;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A shard's roll: the nodes that may have written to it, and what they have reported. */
@JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY)
@JsonIgnoreProperties(ignoreUnknown = true)
final class NodeRoster {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int LEFT_MAX = 64;
  private static final int INCIDENTS_MAX = 10;

  /**
   * A node's line.
   *
   * @param reported the last call that it has answered
   * @param signedAt it changes for as long as the node lives
   */
  record Line(long reported, long signedAt) {}

  /** One wait for the nodes, or one restore, and what came of it. */
  @JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY)
  static final class Incident {
    LedgerStatus.Cause cause = LedgerStatus.Cause.MOVED;
    long at;
    long endedAt;
    List<String> givenUp = List.of();
    long changesPutBack;
    long campaignsWithGaps;
  }

  // These say where and when it was read.
  @JsonIgnore int shard;
  @JsonIgnore String server = "";
  @JsonIgnore long clock;

  /** Counts the writes, and so goes back if some were lost. */
  long revision;

  /** The number of the last call. */
  long call;

  /** The call that every node must answer before anything is sold; 0 in calm times. */
  long alarm;

  // The server that held the roll when it was last written.
  String home = "";
  String identity = "";
  boolean lossy;

  /** The servers behind a coordinator, which run the queries on campaigns. */
  Set<String> workers = new LinkedHashSet<>();

  Map<String, Line> lines = new TreeMap<>();

  /** The nodes that went last. A roll that has a node neither here nor in a line has lost it. */
  List<String> left = new ArrayList<>();

  long restoredAt;

  /** Newest first. */
  List<Incident> incidents = new ArrayList<>();

  /** Reads an empty roll if no node has been on this shard yet. */
  static NodeRoster read(Session session, int shard) throws SQLException {
    return requireNonNullElse(read(session, shard, ""), new NodeRoster());
  }

  /** Of two nodes that make the row at once, one fails, and tries again. */
  static NodeRoster lock(Session session, int shard) throws SQLException {
    NodeRoster roster = read(session, shard, session.dialect().forUpdate());
    if (roster == null) {
      session.update(
          "INSERT INTO doorbuster_roll (campaign_no, state) VALUES (" + shard + ", '{}')");
      roster = read(session, shard);
    }
    return roster;
  }

  private static @Nullable NodeRoster read(Session session, int shard, String clause)
      throws SQLException {
    session.enter(shard);
    long sent = session.ticker().nanos();
    return session.one(
        ("SELECT state, " + ServerName.of(session.dialect()) + " AS server, ")
            + (session.dialect().clock() + " AS clock FROM doorbuster_roll")
            + (" WHERE campaign_no = " + shard + clause),
        row -> {
          NodeRoster roster = parse(row.text("state"));
          roster.shard = shard;
          roster.server = row.text("server");
          roster.clock = session.clock().now(sent, row.number("clock"));
          return roster;
        });
  }

  private static NodeRoster parse(String text) throws SQLException {
    try {
      return JSON.readValue(text, NodeRoster.class);
    } catch (JsonProcessingException e) {
      throw new SQLException("doorbuster_roll is damaged: delete its rows", "XX000", e);
    }
  }

  void write(Session session) throws SQLException {
    revision++;
    session.update(
        "UPDATE doorbuster_roll SET state = ? WHERE campaign_no = " + shard,
        JSON.valueToTree(this).toString());
  }

  /** Tells whether a server may lack commits that the roll's last one had. */
  boolean movedTo(Server found) {
    return !identity.isEmpty()
        && (!identity.equals(found.identity())
            || ((lossy || found.lossy()) && !home.equals(found.name())));
  }

  void settleOn(Server found) {
    home = found.name();
    identity = found.identity();
    lossy = found.lossy();
  }

  /** Tells whether this was read from the history of an earlier roll, with nothing lost since. */
  boolean follows(NodeRoster earlier) {
    return server.equals(earlier.server)
        && revision >= earlier.revision
        && restoredAt == earlier.restoredAt;
  }

  boolean heardOf(String node) {
    return lines.containsKey(node) || left.contains(node);
  }

  long reported(String node) {
    Line line = lines.get(node);
    return line == null ? 0 : line.reported;
  }

  /** Returns the nodes that have not answered a call. */
  List<String> owing(long number) {
    return lines.keySet().stream().filter(node -> reported(node) < number).toList();
  }

  /** Bars all sales until every node has reported. */
  void soundAlarm(LedgerStatus.Cause cause) {
    if (alarm == 0) {
      begin(cause);
    }
    alarm = ++call;
  }

  /** Ends the wait if nobody is left to wait for. */
  void endAlarmIfAnswered() {
    if (alarm != 0 && owing(alarm).isEmpty()) {
      alarm = 0;
      incidents.get(0).endedAt = clock;
    }
  }

  void begin(LedgerStatus.Cause cause) {
    Incident incident = new Incident();
    incident.cause = cause;
    incident.at = clock;
    incidents.add(0, incident);
    incidents.subList(Math.min(incidents.size(), INCIDENTS_MAX), incidents.size()).clear();
  }

  void strikeOff(String node) {
    if (lines.remove(node) != null) {
      left.remove(node);
      left.add(node);
      left.subList(0, Math.max(0, left.size() - LEFT_MAX)).clear();
    }
  }
}
