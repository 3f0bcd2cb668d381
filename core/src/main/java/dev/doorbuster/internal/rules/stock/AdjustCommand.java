package dev.doorbuster.internal.rules.stock;

import dev.doorbuster.Adjustment;
import dev.doorbuster.AdjustmentRequest;
import dev.doorbuster.CampaignState;
import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Inputs;
import dev.doorbuster.Note;
import dev.doorbuster.Saved;
import dev.doorbuster.StockEdits;
import dev.doorbuster.internal.model.Errors;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.rules.Change;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.Lookup;
import dev.doorbuster.internal.rules.Needs;
import dev.doorbuster.internal.rules.Operation;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Changes an item's stock, once for its key. */
public record AdjustCommand(AdjustmentRequest request) implements Operation<Saved<Adjustment>> {
  /** The adjustment that was made under a key. */
  public record Key(String key) implements Lookup<Records.AdjustmentRecord> {}

  public static void expectStockEditable(Draft draft) {
    if (draft.settings().stockEdits() == StockEdits.PAUSED_ONLY
        && EarlyAccess.earliestState(draft) == CampaignState.OPEN) {
      throw DoorbusterException.of(
          Code.NOT_PAUSED, "this campaign's stock is edited only while it is paused");
    }
  }

  @Override
  public void declare(Needs needs, Draft draft) {
    needs.add(new Key(request.key()));
  }

  @Override
  public Saved<Adjustment> decide(Draft draft) {
    ItemState item = draft.item(request.item());
    Long expected = request.expectedStock();
    Records.AdjustmentRecord earlier = draft.get(new Key(request.key()));
    if (earlier != null) {
      if (earlier.item().state().no() != item.no()
          || earlier.delta() != request.delta()
          || !Objects.equals(earlier.expectedStock(), expected)) {
        throw Errors.keyReused();
      }
      return new Records.SavedRecord<>(
          new Records.AdjustmentRecord(earlier.delta(), expected, draft.shown(item)), true);
    }
    check(draft, item, request.delta(), expected);
    Records.AdjustmentRecord adjustment =
        apply(draft, item, request.delta(), expected, request.key(), request.note());
    draft.put(new Key(request.key()), adjustment);
    return new Records.SavedRecord<>(adjustment, false);
  }

  /** Throws unless an item's stock can be changed so. */
  static void check(Draft draft, ItemState item, long delta, @Nullable Long expected) {
    String id = Inputs.quote(item.id());
    if (item.spec().codes()) {
      throw DoorbusterException.invalid(
          "item", "%s has codes: load or withdraw them to change its stock", id);
    }
    draft.expectNotEnded();
    expectStockEditable(draft);
    long stock = item.spec().stock();
    if (expected != null && expected != stock) {
      throw DoorbusterException.of(
          Code.STOCK_CHANGED, "item %s: the stock is %s, not the expected %s", id, stock, expected);
    }
    if (item.untaken() + delta < 0) {
      throw DoorbusterException.of(
          Code.BELOW_COMMITTED,
          "item %s: a stock of %s is below the %s held and %s sold",
          id,
          stock + delta,
          item.counts().held(),
          item.counts().sold());
    }
    if (stock + delta > Inputs.STOCK_MAX) {
      throw DoorbusterException.invalid(
          "stock", "of item %s would be %s; the most is %s", id, stock + delta, Inputs.STOCK_MAX);
    }
  }

  /** Changes an item's stock, and records the event. */
  public static Records.AdjustmentRecord apply(
      Draft draft,
      ItemState item,
      long delta,
      @Nullable Long expected,
      @Nullable String key,
      Note note) {
    ItemState changed = item.with(item.spec().withStock(item.spec().stock() + delta));
    Records.AdjustmentRecord adjustment =
        new Records.AdjustmentRecord(delta, expected, draft.shown(changed));
    draft.set(changed);
    draft.journal().record(new Change.Adjusted(adjustment, key), note);
    return adjustment;
  }
}
