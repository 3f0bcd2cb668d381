package dev.doorbuster.internal.rules.campaign;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Inputs;
import dev.doorbuster.Item;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Note;
import dev.doorbuster.Saved;
import dev.doorbuster.internal.model.EventType;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Items;
import dev.doorbuster.internal.model.ItemsCheck;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.rules.Change;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.Operation;
import dev.doorbuster.internal.rules.draw.OddsRules;
import dev.doorbuster.internal.rules.stock.AdjustCommand;
import java.util.ArrayList;
import java.util.List;

/** Adds items, all or none. */
public record AddItemsCommand(List<ItemSpec> items, Note note)
    implements Operation<Saved<List<Item>>> {
  /** Removed items keep their numbers, which must fit the ledger's column. */
  private static final int NUMBERS_MAX = 30_000;

  @Override
  public Saved<List<Item>> decide(Draft draft) {
    ItemsCheck.distinctIds(items);
    Items existing = draft.items();
    List<ItemSpec> all = existing.specs();
    List<Item> result = new ArrayList<>();
    List<ItemState> added = new ArrayList<>();
    for (ItemSpec spec : items) {
      ItemState item = existing.find(spec.id());
      if (item == null) {
        item = ItemState.added(existing.size() + added.size() + 1, spec);
        all.add(spec);
        added.add(item);
      } else if (!asMade(item.spec()).equals(spec)) {
        throw differs(asMade(item.spec()), spec);
      }
      result.add(draft.shown(item));
    }
    if (!added.isEmpty()) {
      draft.expectNotEnded();
      OddsRules.BlankDraws blankDraws = OddsRules.checkPrizes(draft);
      AdjustCommand.expectStockEditable(draft);
      ItemsCheck.check(draft.settings(), all);
      Tags tags = new Tags(draft.settings().limits(), existing.specs());
      for (ItemState item : added) {
        tags.addItem(item.spec());
        Timetable.checkItem(draft.settings(), null, item, draft.now());
      }
      if (existing.size() + added.size() > NUMBERS_MAX) {
        throw DoorbusterException.invalid(
            "items", "would number over %s with those that were removed", NUMBERS_MAX);
      }
      draft.revise(draft.settings());
      draft.set(blankDraws);
    }
    for (ItemState item : added) {
      draft.set(item);
      draft
          .journal()
          .record(new Change.OfItem(EventType.ITEM_ADDED, draft.shown(item), null), note);
    }
    return new Records.SavedRecord<>(List.copyOf(result), added.isEmpty());
  }

  private static ItemSpec asMade(ItemSpec item) {
    return item.codes() ? item.withStock(0) : item;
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
            ItemsCheck.difference(existing.fields(), spec.fields()));
  }
}
