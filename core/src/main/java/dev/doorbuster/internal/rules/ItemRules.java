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
import dev.doorbuster.internal.model.Errors;
import dev.doorbuster.internal.model.EventType;
import dev.doorbuster.internal.model.Inputs;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Items;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.SettingsCheck;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** Adding and editing items, and changing their stock. */
final class ItemRules {
  /** Removed items keep their numbers, which must fit the ledger's column. */
  private static final int NUMBERS_MAX = 30_000;

  private ItemRules() {}

  static Saved<List<Item>> add(WorkingSet work, List<ItemSpec> wanted, Note note) {
    SettingsCheck.distinctIds(wanted);
    Items items = work.before().items();
    List<ItemSpec> all = specs(work);
    List<Item> result = new ArrayList<>();
    List<ItemState> added = new ArrayList<>();
    for (ItemSpec spec : wanted) {
      ItemState existing = items.find(spec.id());
      if (existing == null) {
        all.add(spec);
        added.add(ItemState.added(items.size() + added.size() + 1, spec));
        result.add(work.shown(added.get(added.size() - 1)));
      } else if (existing.spec().equals(spec)) {
        result.add(work.shown(work.item(existing.no())));
      } else {
        throw differs(existing.spec(), spec);
      }
    }
    if (!added.isEmpty()) {
      CampaignRules.expectNotEnded(work);
      long blankDraws = OddsRules.checkEdit(work, false);
      expectStockEditable(work);
      SettingsCheck.check(work.settings(), all);
      if (items.size() + added.size() > NUMBERS_MAX) {
        throw DoorbusterException.invalid(
            "items", "would number over %s with those that were removed", NUMBERS_MAX);
      }
      work.revise(work.settings());
      OddsRules.edited(work, blankDraws);
    }
    for (ItemState item : added) {
      set(work, item);
      work.record(new Change.Cause(EventType.ITEM_ADDED, note), item.no(), work.shown(item));
    }
    return new Records.SavedRecord<>(List.copyOf(result), added.isEmpty());
  }

  private static void set(WorkingSet work, ItemState item) {
    if (CampaignRules.usesNew(item.spec())) {
      work.requireReader();
    }
    work.set(item);
  }

  private static DoorbusterException differs(ItemSpec existing, ItemSpec spec) {
    String id = Inputs.quote(spec.id());
    return existing.stock() != spec.stock()
        ? DoorbusterException.of(
            Code.ALREADY_EXISTS,
            "item %s already exists with stock %s, not %s: change stock with an adjustment, and the rest by editing the item",
            id,
            existing.stock(),
            spec.stock())
        : DoorbusterException.of(
            Code.ALREADY_EXISTS,
            "item %s already exists, and its %s differs: change that by editing the item",
            id,
            SettingsCheck.difference(existing.fields(), spec.fields()));
  }

  static Item edit(WorkingSet work, EditItemCommand edit) {
    ItemState item = work.item(edit.from().id());
    ItemSpec from = item.spec();
    CampaignRules.expectNotEnded(work);
    if (!edit.from().withStock(from.stock()).equals(from)) {
      throw DoorbusterException.of(Code.STALE, "the item was edited in the meantime");
    }
    ItemSpec to = edit.to().withStock(from.stock());
    if (to.equals(from)) {
      return work.shown(item);
    }
    if (item.used() && !to.tags().equals(from.tags())) {
      throw DoorbusterException.of(
          Code.IN_USE,
          "the tags of item %s are fixed, as it has had claims or entries",
          Inputs.quote(item.id()));
    }
    boolean oddsChange =
        ItemState.odds(to, null) != ItemState.odds(from, null) || !to.tiers().equals(from.tiers());
    long blankDraws = oddsChange ? OddsRules.checkEdit(work, false) : work.extras().blankDraws();
    List<ItemSpec> all = specs(work);
    all.replaceAll(spec -> spec.id().equals(to.id()) ? to : spec);
    SettingsCheck.check(work.settings(), all);
    work.revise(work.settings());
    OddsRules.edited(work, blankDraws);
    set(work, item.with(to));
    Item changed = work.shown(item.with(to));
    work.record(new Change.Cause(EventType.ITEM_EDITED, edit.note()), item.no(), changed, from);
    return changed;
  }

  static Saved<Adjustment> adjust(WorkingSet work, AdjustmentRequest request) {
    ItemState item = work.item(request.item());
    Long expected = request.expectedStock();
    if (work.keyedChange("", request.key()) instanceof Records.AdjustmentRecord earlier) {
      if (earlier.item().state().no() != item.no()
          || earlier.delta() != request.delta()
          || !Objects.equals(earlier.expectedStock(), expected)) {
        throw Errors.keyReused();
      }
      return new Records.SavedRecord<>(
          new Records.AdjustmentRecord(earlier.delta(), expected, work.shown(item)), true);
    }
    CampaignRules.expectNotEnded(work);
    expectStockEditable(work);
    long stock = item.spec().stock();
    if (expected != null && expected != stock) {
      throw DoorbusterException.of(
          Code.STOCK_CHANGED, "the stock is %s, not the expected %s", stock, expected);
    }
    if (item.untaken() + request.delta() < 0) {
      throw DoorbusterException.of(
          Code.BELOW_COMMITTED,
          "a stock of %s is below the %s held and %s sold",
          stock + request.delta(),
          item.counts().held(),
          item.counts().sold());
    }
    ItemState changed = item.with(item.spec().withStock(stock + request.delta()));
    Adjustment adjustment =
        new Records.AdjustmentRecord(request.delta(), expected, work.shown(changed));
    work.set(changed);
    work.record(
        new Change.Cause(EventType.ITEM_ADJUSTED, request.note(), request.key(), null),
        item.no(),
        adjustment);
    work.load("", request.key(), adjustment);
    return new Records.SavedRecord<>(adjustment, false);
  }

  static void expectStockEditable(WorkingSet work) {
    if (work.settings().stockEdits() == StockEdits.PAUSED_ONLY
        && work.state() == CampaignState.OPEN) {
      throw DoorbusterException.of(
          Code.NOT_PAUSED, "this campaign's stock is edited only while it is paused");
    }
  }

  static List<ItemSpec> specs(WorkingSet work) {
    return work.items()
        .present()
        .map(ItemState::spec)
        .collect(Collectors.toCollection(ArrayList::new));
  }
}
