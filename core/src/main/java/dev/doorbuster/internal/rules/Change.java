package dev.doorbuster.internal.rules;

import dev.doorbuster.Gift;
import dev.doorbuster.Note;
import dev.doorbuster.Refund;
import dev.doorbuster.internal.model.EventType;
import org.jspecify.annotations.Nullable;

/**
 * An event that needs a row of its own: every one but the making of a claim, a draw or an entry.
 *
 * @param itemNo the item whose row it changed, or 0
 * @param before what an edit replaced
 * @param itemsByReference for an event of the campaign that is stored without its items, the
 *     highest of their numbers; else 0
 */
public record Change(
    long seq, Cause cause, int itemNo, Object data, @Nullable Object before, int itemsByReference) {
  /**
   * What was done, and by whom.
   *
   * @param key the idempotency key of an adjustment, a gift or a refund
   */
  public record Cause(EventType type, Note note, @Nullable String key, @Nullable Refund refund) {
    public Cause(EventType type, Note note) {
      this(type, note, null, null);
    }
  }

  /** Returns the user who is given chances; empty for any other change. */
  public String user() {
    return data instanceof Gift gift ? gift.user() : "";
  }
}
