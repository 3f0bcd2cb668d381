package dev.doorbuster.drill.check;

import dev.doorbuster.drill.history.Call;
import dev.doorbuster.drill.history.Change;
import dev.doorbuster.drill.history.Ledger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Which versions the ledger can have been at during a call. A change commits after a request for it
 * was sent, before any success for its key was answered, and after every change with a lower
 * number. Only the recorder's clock is used.
 */
final class Order {
  /** By time: the version that had surely been reached. */
  private final Timeline<Long> reached = new Timeline<>(0L);

  /** By time: the first change that no request had yet asked for. */
  private final NavigableMap<Long, Long> notYetAsked = new TreeMap<>();

  Order(Ledger ledger, List<Call> calls) {
    Map<String, Long> firstSent = new HashMap<>();
    Map<String, Long> firstSuccess = new HashMap<>();
    for (Call call : calls) {
      firstSent.merge(call.request().key(), call.sentMicros(), Math::min);
      if (call.answer().succeeded()) {
        firstSuccess.merge(call.request().key(), call.answeredMicros(), Math::min);
      }
    }
    NavigableMap<Long, Long> acknowledged = new TreeMap<>();
    for (Change change : ledger.changes()) {
      Long sent = firstSent.get(change.key());
      if (sent != null && notYetAsked.ceilingKey(sent) == null) {
        notYetAsked.put(sent, change.seq());
      }
      Long success = firstSuccess.get(change.key());
      if (success != null) {
        acknowledged.put(success, change.seq());
      }
    }
    acknowledged.forEach((micros, seq) -> reached.set(micros, Math.max(seq, reached.last())));
  }

  Versions between(long fromMicros, long toMicros) {
    Map.Entry<Long, Long> future = notYetAsked.higherEntry(toMicros);
    return new Versions(
        reached.at(fromMicros - 1), future == null ? Long.MAX_VALUE : future.getValue() - 1);
  }
}
