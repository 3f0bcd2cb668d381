package dev.doorbuster.internal.recovery;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.store.ServerName;
import java.sql.SQLException;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A shard's list of running nodes, and of the roll calls that they have answered. */
final class NodeRoster {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** A node's line. Its beat changes for as long as it lives. */
  record Signature(long answered, long beat) {}

  private final int shard;

  /** The server that this was read from, and its time. */
  final String server;

  final long clock;

  /** Counts the writes, and so goes back if some were lost. */
  long revision;

  /** The last call, and when it was made. */
  long call;

  long calledAt;

  /** The last call that makes every node wait, and not only the caller. */
  long alarm;

  /** The server that held the roll when it was last written. */
  String home;

  /** The servers for which a call has been made. A coordinator may have several. */
  final Set<String> servers = new LinkedHashSet<>();

  final Map<String, Signature> nodes = new TreeMap<>();

  private NodeRoster(int shard, JsonNode json, String server, long clock) {
    this.shard = shard;
    this.server = server;
    this.clock = clock;
    revision = json.path("revision").asLong();
    call = json.path("call").asLong();
    calledAt = json.path("calledAt").asLong();
    alarm = json.path("alarm").asLong();
    home = json.path("home").asText("");
    json.path("servers").forEach(name -> servers.add(name.asText()));
    for (JsonNode line : json.path("nodes")) {
      nodes.put(line.path(0).asText(), new Signature(line.path(1).asLong(), line.path(2).asLong()));
    }
  }

  /** Returns null if no node has been on this shard yet. */
  static @Nullable NodeRoster read(Session session, int shard) throws SQLException {
    return read(session, shard, "");
  }

  /** Of two nodes that make the row at once, one fails, and tries again. */
  static NodeRoster lock(Session session, int shard) throws SQLException {
    NodeRoster roster = read(session, shard, session.dialect().forUpdate());
    if (roster == null) {
      session.update(
          "INSERT INTO doorbuster_roll (campaign_no, state) VALUES (" + shard + ", '{}')");
      roster = requireNonNull(read(session, shard, ""));
    }
    return roster;
  }

  private static @Nullable NodeRoster read(Session session, int shard, String clause)
      throws SQLException {
    session.enter(shard);
    return session.one(
        ("SELECT state, "
                + ServerName.of(session.dialect())
                + " AS server, "
                + session.dialect().clock())
            + (" AS clock FROM doorbuster_roll WHERE campaign_no = " + shard + clause),
        row ->
            new NodeRoster(
                shard, parse(row.text("state")), row.text("server"), row.number("clock")));
  }

  private static JsonNode parse(String text) throws SQLException {
    try {
      return JSON.readTree(text);
    } catch (JsonProcessingException e) {
      throw new SQLException("doorbuster_roll is damaged: delete its rows", "XX000", e);
    }
  }

  void write(Session session) throws SQLException {
    ObjectNode json = JSON.createObjectNode().put("revision", ++revision).put("home", home);
    json.put("call", call).put("calledAt", calledAt).put("alarm", alarm);
    servers.forEach(json.putArray("servers")::add);
    nodes.forEach(
        (node, line) ->
            json.withArray("nodes").addArray().add(node).add(line.answered).add(line.beat));
    session.update(
        "UPDATE doorbuster_roll SET state = ? WHERE campaign_no = " + shard, json.toString());
  }

  boolean answeredByAll(long number) {
    return nodes.values().stream().allMatch(line -> line.answered >= number);
  }
}
