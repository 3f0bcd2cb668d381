package dev.doorbuster.internal.rules.campaign;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Inputs;
import dev.doorbuster.Item;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Note;
import dev.doorbuster.internal.model.EventType;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.ItemsCheck;
import dev.doorbuster.internal.rules.Change;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.Operation;
import dev.doorbuster.internal.rules.draw.OddsRules;
import java.util.List;

/** Takes the details of {@code to}, if the item still has those of {@code from}. */
public record EditItemCommand(ItemSpec from, ItemSpec to, Note note) implements Operation<Item> {
  @Override
  public Item decide(Draft draft) {
    ItemState item = draft.item(from.id());
    ItemSpec old = item.spec();
    draft.expectNotEnded();
    if (!from.withStock(old.stock()).equals(old)) {
      throw DoorbusterException.of(Code.STALE, "the item was edited in the meantime");
    }
    ItemSpec wanted = to.withStock(old.stock());
    if (wanted.equals(old)) {
      return draft.shown(item);
    }
    if (wanted.codes() != old.codes()) {
      throw DoorbusterException.invalid("codes", "of an item never changes");
    }
    if (item.used() && !wanted.tags().equals(old.tags())) {
      throw DoorbusterException.of(
          Code.IN_USE,
          "the tags of item %s are fixed, as it has had claims or entries",
          Inputs.quote(item.id()));
    }
    OddsRules.BlankDraws blankDraws = OddsRules.checkEdit(draft, old, wanted);
    ItemState edited = item.with(wanted);
    List<ItemSpec> specs = draft.items().with(List.of(edited)).specs();
    ItemsCheck.check(draft.settings(), specs);
    Timetable.checkItem(draft.settings(), item, edited, draft.now());
    List<String> kept = wanted.tags().stream().filter(old.tags()::contains).toList();
    specs.replaceAll(spec -> spec.id().equals(item.id()) ? spec.withTags(kept) : spec);
    Tags tags = new Tags(draft.settings().limits(), specs);
    wanted.tags().stream().filter(tag -> !kept.contains(tag)).forEach(tag -> tags.add("tags", tag));
    draft.revise(draft.settings());
    draft.set(blankDraws);
    replace(draft, edited, note);
    return draft.shown(edited);
  }

  /** Gives an item other details, with their event. */
  static void replace(Draft draft, ItemState edited, Note note) {
    ItemSpec old = draft.item(edited.no()).spec();
    if (!old.equals(edited.spec())) {
      draft.set(edited);
      draft
          .journal()
          .record(new Change.OfItem(EventType.ITEM_EDITED, draft.shown(edited), old), note);
    }
  }
}
