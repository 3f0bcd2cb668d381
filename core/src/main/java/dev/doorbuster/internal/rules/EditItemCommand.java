package dev.doorbuster.internal.rules;

import dev.doorbuster.Item;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Note;

/** Takes the details of {@code to}, if the item still has those of {@code from}. */
public record EditItemCommand(ItemSpec from, ItemSpec to, Note note) implements Operation<Item> {
  @Override
  public Item decide(WorkingSet work) {
    return ItemRules.edit(work, this);
  }
}
