package dev.doorbuster;

import static java.util.Objects.requireNonNull;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A request to change the stock of many items in one commit, once for its idempotency key. */
public final class StockRequest {
  /** The most lines that a request can have. */
  public static final int LINES_MAX = 1_000;

  /**
   * One item's change: a {@code delta}, or else a new {@code stock}.
   *
   * @param expectedStock what the stock must be beforehand, or null for any
   */
  public record Line(
      String item, @Nullable Long delta, @Nullable Long stock, @Nullable Long expectedStock) {
    /** Checks each value. */
    public Line {
      Inputs.item("item", item);
      if ((delta == null) == (stock == null)) {
        throw DoorbusterException.invalid("delta", "or stock must be given, and not both");
      }
      if (delta != null) {
        Inputs.delta(delta);
      }
      if (stock != null) {
        Inputs.range("stock", stock, 0, Inputs.STOCK_MAX);
      }
      if (expectedStock != null) {
        Inputs.range("expectedStock", expectedStock, 0, Inputs.STOCK_MAX);
      }
    }

    /** Adds units, or takes them away when the delta is negative. */
    public static Line delta(String item, long delta) {
      return new Line(item, delta, null, null);
    }

    /** Sets the stock, which counts held and sold units too. */
    public static Line stock(String item, long stock) {
      return new Line(item, null, stock, null);
    }

    /** Returns a copy that is refused unless the stock is this beforehand. */
    public Line withExpectedStock(long expected) {
      return new Line(item, delta, stock, expected);
    }
  }

  private final List<Line> lines;
  private final String key;
  private final boolean clamp;
  private final Note note;

  private StockRequest(List<Line> lines, String key, boolean clamp, Note note) {
    this.lines = lines;
    this.key = key;
    this.clamp = clamp;
    this.note = requireNonNull(note);
  }

  /** Changes 1 to 1,000 different items, all or none. */
  public static StockRequest of(List<Line> lines, String key) {
    if (lines.isEmpty() || lines.size() > LINES_MAX) {
      throw DoorbusterException.invalid(
          "items", "number %s: give 1 to %s", lines.size(), LINES_MAX);
    }
    Set<String> items = new HashSet<>();
    for (Line line : lines) {
      if (!items.add(line.item)) {
        throw DoorbusterException.invalid("items", "have the id %s twice", Inputs.quote(line.item));
      }
    }
    return new StockRequest(List.copyOf(lines), Inputs.key(key), false, Note.none());
  }

  /** Returns a copy in which a cut below what is held and sold goes as far as it can. */
  public StockRequest withClamp(boolean clamp) {
    return new StockRequest(lines, key, clamp, note);
  }

  /** Returns a copy that notes who adjusts and why. */
  public StockRequest withNote(Note note) {
    return new StockRequest(lines, key, clamp, note);
  }

  /** Returns the lines. */
  public List<Line> lines() {
    return lines;
  }

  /** Returns the idempotency key. */
  public String key() {
    return key;
  }

  /** Tells whether a cut that is too deep is made in part, and not refused. */
  public boolean clamp() {
    return clamp;
  }

  /** Returns the note for the events. */
  public Note note() {
    return note;
  }
}
