package dev.doorbuster.internal.recovery;

import dev.doorbuster.internal.async.Ticker;
import java.util.HashMap;
import java.util.Map;

/** Times how long each node's line on the roll has stayed the same, by this node's own ticker. */
final class Silence {
  private record Heard(long signedAt, long nanos) {}

  private final Ticker ticker;
  private final Map<String, Heard> heard = new HashMap<>();

  Silence(Ticker ticker) {
    this.ticker = ticker;
  }

  void listen(NodeRoster roll) {
    heard.keySet().retainAll(roll.lines.keySet());
    roll.lines.forEach(
        (node, line) ->
            heard.merge(
                node,
                new Heard(line.signedAt(), ticker.nanos()),
                (old, now) -> old.signedAt == now.signedAt ? old : now));
  }

  /** Starts anew, as the others may have been unable to sign. */
  void restart() {
    heard.clear();
  }

  /** Tells whether a node's line on this roll has been the same for so long. */
  boolean lasted(NodeRoster roll, String node, long nanos) {
    Heard last = heard.get(node);
    NodeRoster.Line line = roll.lines.get(node);
    return last != null
        && line != null
        && last.signedAt == line.signedAt()
        && ticker.nanos() - last.nanos >= nanos;
  }
}
