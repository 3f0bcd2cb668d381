package dev.doorbuster.internal.rules;

import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Snapshot;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/**
 * What a transaction's rules have changed, for the ledger to write.
 *
 * @param counted the units to add to the counters of limits
 * @param values what the rules put under lookups
 */
public record Diff(
    Snapshot before,
    Snapshot after,
    long now,
    List<LedgerRow> made,
    List<Update> updates,
    Collection<Account> accounts,
    Map<CounterKey, Long> counted,
    Collection<ItemState> items,
    List<Journal.Numbered> events,
    List<Journal.PastItem> pastItems,
    Map<Lookup<?>, Object> values) {

  /** A row as the ledger has it, and as it is to be. */
  public record Update(LedgerRow from, LedgerRow to) {}

  /** Returns the number of the first change, which is far ahead if it is a gap. */
  public long firstSeq() {
    return after.gaps().plus(before.version(), 1);
  }

  /** Passes on what the rules put under the lookups of one type, in the order in which they did. */
  @SuppressWarnings("unchecked") // Only Draft.put adds values, each of its lookup's type.
  public <V, L extends Lookup<V>> void forEach(Class<L> type, BiConsumer<L, V> action) {
    values.forEach(
        (lookup, value) -> {
          if (type.isInstance(lookup)) {
            action.accept(type.cast(lookup), (V) value);
          }
        });
  }
}
