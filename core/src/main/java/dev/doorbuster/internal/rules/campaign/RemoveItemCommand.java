package dev.doorbuster.internal.rules.campaign;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Guarantee;
import dev.doorbuster.Inputs;
import dev.doorbuster.Item;
import dev.doorbuster.Note;
import dev.doorbuster.internal.model.EventType;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.rules.Change;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.Operation;
import dev.doorbuster.internal.rules.draw.OddsRules;
import dev.doorbuster.internal.rules.stock.AdjustCommand;

/** Removes an item that nothing has used. */
public record RemoveItemCommand(String id, Note note) implements Operation<Item> {
  @Override
  public Item decide(Draft draft) {
    ItemState item = draft.item(id);
    draft.expectNotEnded();
    Guarantee guarantee = draft.settings().guarantee();
    if (item.used()) {
      throw DoorbusterException.of(
          Code.IN_USE,
          "item %s has had claims or entries; take its stock down instead",
          Inputs.quote(id));
    }
    if (item.spec().codes() && item.spec().stock() > 0) {
      throw DoorbusterException.of(
          Code.IN_USE, "item %s has codes: withdraw them first", Inputs.quote(id));
    }
    if (draft.isFallback(id) || (guarantee != null && guarantee.item().equals(id))) {
      throw DoorbusterException.of(
          Code.IN_USE, "item %s is the fallback or the guarantee", Inputs.quote(id));
    }
    AdjustCommand.expectStockEditable(draft);
    draft.set(OddsRules.checkPrizes(draft));
    draft.set(item.asRemoved());
    draft.revise(draft.settings());
    draft
        .journal()
        .record(new Change.OfItem(EventType.ITEM_REMOVED, draft.shown(item), null), note);
    return draft.shown(item);
  }
}
