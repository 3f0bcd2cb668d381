package dev.doorbuster.internal.rules;

import dev.doorbuster.Item;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Note;
import dev.doorbuster.Saved;
import java.util.List;

/** Adds items, all or none. */
public record AddItemsCommand(List<ItemSpec> items, Note note)
    implements Operation<Saved<List<Item>>> {
  @Override
  public Saved<List<Item>> decide(WorkingSet work) {
    return ItemRules.add(work, items, note);
  }
}
