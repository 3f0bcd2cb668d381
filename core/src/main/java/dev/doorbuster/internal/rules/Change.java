package dev.doorbuster.internal.rules;

import dev.doorbuster.Gift;
import dev.doorbuster.Note;
import dev.doorbuster.internal.model.EventType;
import org.jspecify.annotations.Nullable;

/**
 * An event that needs a row of its own: every one but the making of a claim or a draw.
 *
 * @param itemNo the item whose row it changed, or 0
 * @param key the idempotency key of an adjustment or a gift
 */
public record Change(
    long seq, EventType type, Note note, int itemNo, @Nullable String key, Object data) {

  /** Returns the user who is given chances; empty for any other change. */
  public String user() {
    return data instanceof Gift gift ? gift.user() : "";
  }
}
