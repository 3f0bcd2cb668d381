package dev.doorbuster.internal.rules;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Guarantee;
import dev.doorbuster.Item;
import dev.doorbuster.Note;
import dev.doorbuster.internal.model.EventType;
import dev.doorbuster.internal.model.Inputs;
import dev.doorbuster.internal.model.ItemState;

/** Removes an item that nothing has used. */
public record RemoveItemCommand(String id, Note note) implements Operation<Item> {
  @Override
  public Item decide(WorkingSet work) {
    ItemState item = work.item(id);
    CampaignRules.expectNotEnded(work);
    Guarantee guarantee = work.settings().guarantee();
    if (item.used()) {
      throw DoorbusterException.of(
          Code.IN_USE,
          "item %s has had claims or entries; take its stock down instead",
          Inputs.quote(id));
    }
    if (work.isFallback(id) || (guarantee != null && guarantee.item().equals(id))) {
      throw DoorbusterException.of(
          Code.IN_USE, "item %s is the fallback or the guarantee", Inputs.quote(id));
    }
    ItemRules.expectStockEditable(work);
    OddsRules.edited(work, OddsRules.checkEdit(work, false));
    work.set(item.asRemoved());
    work.revise(work.settings());
    work.requireReader();
    work.record(new Change.Cause(EventType.ITEM_REMOVED, note), item.no(), work.shown(item));
    return work.shown(item);
  }
}
