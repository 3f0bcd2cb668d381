package dev.doorbuster.internal.rules;

import dev.doorbuster.Adjustment;
import dev.doorbuster.AdjustmentRequest;
import dev.doorbuster.CampaignState;
import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Item;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Note;
import dev.doorbuster.Saved;
import dev.doorbuster.StockEdits;
import dev.doorbuster.internal.model.EventType;
import dev.doorbuster.internal.model.Inputs;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Items;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** Adding and editing items, and changing their stock. */
final class ItemRules {
  private ItemRules() {}

  static Saved<List<Item>> add(WorkingSet work, List<ItemSpec> wanted, Note note) {
    CampaignRules.distinctIds(wanted);
    Items items = work.before().items();
    List<ItemSpec> all = specs(work);
    List<Item> result = new ArrayList<>();
    List<ItemState> added = new ArrayList<>();
    for (ItemSpec spec : wanted) {
      ItemState existing = items.find(spec.id());
      if (existing == null) {
        all.add(spec);
        ItemState stock = new ItemState(all.size(), spec, 0, 0, 0);
        added.add(stock);
        result.add(stock);
      } else if (existing.spec().equals(spec)) {
        result.add(work.stock(existing.no()));
      } else {
        throw differs(existing, spec);
      }
    }
    if (!added.isEmpty()) {
      CampaignRules.expectNotEnded(work);
      CampaignRules.expectNoDraws(work);
      expectStockEditable(work);
      CampaignRules.check(work.settings(), all);
      work.revise(work.settings());
    }
    for (ItemState stock : added) {
      work.set(stock);
      work.record(EventType.ITEM_ADDED, note, stock.no(), null, stock);
    }
    return new Records.SavedRecord<>(List.copyOf(result), added.isEmpty());
  }

  private static DoorbusterException differs(ItemState existing, ItemSpec spec) {
    String how =
        existing.stock() != spec.stock()
            ? "stock " + existing.stock() + ", not " + spec.stock()
            : "another name, limit or probability";
    return new DoorbusterException(
        Code.ALREADY_EXISTS,
        "item "
            + Inputs.quote(spec.id())
            + " already exists with "
            + how
            + ": change stock with an adjustment, and the rest by editing the item");
  }

  static Item edit(WorkingSet work, EditItemCommand edit) {
    ItemState stock = work.stock(edit.from().id());
    CampaignRules.expectNotEnded(work);
    if (!ItemState.restocked(edit.from(), stock.stock()).equals(stock.spec())) {
      throw new DoorbusterException(Code.STALE, "the item was edited in the meantime");
    }
    ItemSpec to = ItemState.restocked(edit.to(), stock.stock());
    if (to.equals(stock.spec())) {
      return stock;
    }
    if (ItemState.odds(to) != ItemState.odds(stock.spec())) {
      CampaignRules.expectNoDraws(work);
    }
    List<ItemSpec> all = specs(work);
    all.set(stock.no() - 1, to);
    CampaignRules.check(work.settings(), all);
    ItemState changed = stock.with(to);
    work.set(changed);
    work.revise(work.settings());
    work.record(EventType.ITEM_EDITED, edit.note(), stock.no(), null, changed);
    return changed;
  }

  static Saved<Adjustment> adjust(WorkingSet work, AdjustmentRequest request) {
    ItemState stock = work.stock(request.item());
    Long expected = request.expectedStock();
    if (work.keyedChange("", request.key()) instanceof Records.AdjustmentRecord earlier) {
      if (earlier.item().no() != stock.no()
          || earlier.delta() != request.delta()
          || !Objects.equals(earlier.expectedStock(), expected)) {
        throw new DoorbusterException(Code.KEY_REUSED, Refusal.KEY_REUSED.detail());
      }
      return new Records.SavedRecord<>(
          new Records.AdjustmentRecord(earlier.delta(), expected, stock), true);
    }
    CampaignRules.expectNotEnded(work);
    expectStockEditable(work);
    if (expected != null && expected != stock.stock()) {
      throw new DoorbusterException(
          Code.STOCK_CHANGED, "the stock is " + stock.stock() + ", not the expected " + expected);
    }
    long total = stock.stock() + request.delta();
    if (total < stock.held() + stock.sold()) {
      throw new DoorbusterException(
          Code.BELOW_COMMITTED,
          "a stock of "
              + total
              + " is below the "
              + stock.held()
              + " held and "
              + stock.sold()
              + " sold");
    }
    ItemState changed = stock.with(ItemState.restocked(stock.spec(), total));
    Adjustment adjustment = new Records.AdjustmentRecord(request.delta(), expected, changed);
    work.set(changed);
    work.record(EventType.ITEM_ADJUSTED, request.note(), stock.no(), request.key(), adjustment);
    work.load("", request.key(), adjustment);
    return new Records.SavedRecord<>(adjustment, false);
  }

  private static void expectStockEditable(WorkingSet work) {
    if (work.settings().stockEdits() == StockEdits.PAUSED_ONLY
        && work.state() == CampaignState.OPEN) {
      throw new DoorbusterException(
          Code.NOT_PAUSED, "this campaign's stock is edited only while it is paused");
    }
  }

  static List<ItemSpec> specs(WorkingSet work) {
    return work.after().items().list().stream()
        .map(Item::spec)
        .collect(Collectors.toCollection(ArrayList::new));
  }
}
