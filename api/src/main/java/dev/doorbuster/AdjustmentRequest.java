package dev.doorbuster;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** A request to change an item's stock, once for its idempotency key. */
public final class AdjustmentRequest {
  private final String item;
  private final long delta;
  private final @Nullable Long expectedStock;
  private final String key;
  private final Note note;

  private AdjustmentRequest(
      String item, long delta, @Nullable Long expectedStock, String key, Note note) {
    this.item = Inputs.item("item", item);
    this.delta = delta;
    this.expectedStock = expectedStock;
    this.key = Inputs.key(key);
    this.note = requireNonNull(note);
  }

  /** Adds units, or takes them away when the delta is negative. */
  public static AdjustmentRequest delta(String item, long delta, String key) {
    return new AdjustmentRequest(item, Inputs.delta(delta), null, key, Note.none());
  }

  /** Sets the stock, if it still is what the caller last saw. */
  public static AdjustmentRequest compareAndSet(
      String item, long expectedStock, long stock, String key) {
    long delta =
        Inputs.range("stock", stock, 0, Inputs.STOCK_MAX)
            - Inputs.range("expectedStock", expectedStock, 0, Inputs.STOCK_MAX);
    return new AdjustmentRequest(item, delta, expectedStock, key, Note.none());
  }

  /** Returns a copy that notes who adjusts and why. */
  public AdjustmentRequest withNote(Note note) {
    return new AdjustmentRequest(item, delta, expectedStock, key, note);
  }

  /** Returns the item's id. */
  public String item() {
    return item;
  }

  /** Returns by how much the stock is to change. */
  public long delta() {
    return delta;
  }

  /** Returns what the stock must be beforehand, for a compare-and-set. */
  public @Nullable Long expectedStock() {
    return expectedStock;
  }

  /** Returns the idempotency key. */
  public String key() {
    return key;
  }

  /** Returns the note for the event. */
  public Note note() {
    return note;
  }
}
