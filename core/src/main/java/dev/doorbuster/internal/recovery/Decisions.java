package dev.doorbuster.internal.recovery;

import dev.doorbuster.LedgerStatus;
import dev.doorbuster.internal.sql.Server;
import dev.doorbuster.internal.sql.Session;
import java.sql.SQLException;
import java.util.List;

/**
 * What only a person can say of a shard. The repairs then write a gap into each of its campaigns.
 */
final class Decisions {
  private Decisions() {}

  /** Stops waiting for the other nodes that have not reported, and returns their names. */
  static List<String> giveUp(Session session, int shard, String self) throws SQLException {
    if (silent(NodeRoster.read(session, shard), self).isEmpty()) {
      return List.of();
    }
    // Campaigns are locked before the roll, as everywhere.
    Bar.GIVEN_UP.putOnAll(session, shard);
    NodeRoster roll = NodeRoster.lock(session, shard);
    List<String> silent = silent(roll, self);
    if (silent.isEmpty()) {
      session.rollback();
      session.begin();
      return silent;
    }
    silent.forEach(roll::strikeOff);
    roll.incidents.get(0).givenUp = silent;
    roll.endAlarmIfAnswered();
    roll.write(session);
    return silent;
  }

  private static List<String> silent(NodeRoster roll, String self) {
    return roll.owing(roll.alarm).stream().filter(node -> !node.equals(self)).toList();
  }

  /** Declares that the shard is meant to be as it is. Nobody waits for the nodes of the backup. */
  static NodeRoster restored(Session session, int shard) throws SQLException {
    Bar.RESTORED.putOnAll(session, shard);
    NodeRoster roll = NodeRoster.lock(session, shard);
    roll.settleOn(Server.describe(session, shard, roll.server));
    List.copyOf(roll.lines.keySet()).forEach(roll::strikeOff);
    roll.endAlarmIfAnswered();
    roll.begin(LedgerStatus.Cause.RESTORED);
    roll.incidents.get(0).endedAt = roll.clock;
    roll.restoredAt = Math.max(roll.clock, roll.restoredAt + 1);
    roll.write(session);
    return roll;
  }
}
