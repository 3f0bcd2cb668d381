package dev.doorbuster.internal.rules.stock;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.Saved;
import dev.doorbuster.StockLevel;
import dev.doorbuster.StockRequest;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.Needs;
import dev.doorbuster.internal.rules.Operation;
import dev.doorbuster.internal.rules.Receipt;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Changes the stock of many items, once for its key. A line that changes nothing has no event, so
 * another system can send all its figures again and again.
 */
public record AdjustAllCommand(StockRequest request) implements Operation<Saved<List<StockLevel>>> {
  private Receipt.Key key() {
    return new Receipt.Key(Receipt.Key.ADJUSTMENTS, request.key());
  }

  @Override
  public void declare(Needs needs, Draft draft) {
    needs.add(key());
  }

  @Override
  public Saved<List<StockLevel>> decide(Draft draft) {
    List<StockRequest.Line> lines = request.lines();
    String hash =
        Receipt.hash(
            request.clamp() ? "clamp" : "exact",
            lines.stream()
                .flatMap(
                    line ->
                        Stream.of(line.item(), line.delta(), line.stock(), line.expectedStock()))
                .map(Objects::toString)
                .toList());
    Receipt earlier = Receipt.earlier(draft, key(), hash);
    if (earlier != null) {
      return new Records.SavedRecord<>(levels(draft, earlier.shortfalls()), true);
    }
    List<Long> deltas = new ArrayList<>();
    List<Long> shortfalls = new ArrayList<>();
    for (StockRequest.Line line : lines) {
      ItemState item = draft.item(line.item());
      Long stock = line.stock();
      long wanted = stock == null ? requireNonNull(line.delta()) : stock - item.spec().stock();
      long delta = request.clamp() ? Math.max(wanted, -item.untaken()) : wanted;
      AdjustCommand.check(draft, item, delta, line.expectedStock());
      deltas.add(delta);
      shortfalls.add(delta - wanted);
    }
    draft.put(
        key(),
        new Receipt(
            hash,
            draft.journal().nextSeq(),
            deltas.stream().mapToLong(Math::abs).sum(),
            shortfalls.stream().allMatch(units -> units == 0) ? List.of() : shortfalls));
    for (int i = 0; i < lines.size(); i++) {
      if (deltas.get(i) != 0) {
        StockRequest.Line line = lines.get(i);
        AdjustCommand.apply(
            draft,
            draft.item(line.item()),
            deltas.get(i),
            line.expectedStock(),
            null,
            request.note());
      }
    }
    return new Records.SavedRecord<>(levels(draft, shortfalls), false);
  }

  private List<StockLevel> levels(Draft draft, List<Long> shortfalls) {
    List<StockLevel> levels = new ArrayList<>();
    for (StockRequest.Line line : request.lines()) {
      // A repeat may come after the item was removed.
      boolean exists = draft.before().items().find(line.item()) != null;
      levels.add(
          new Records.StockLevelRecord(
              line.item(),
              exists ? draft.item(line.item()).spec().stock() : 0,
              shortfalls.isEmpty() ? 0 : shortfalls.get(levels.size())));
    }
    return List.copyOf(levels);
  }
}
