package dev.doorbuster;

import static java.util.Objects.requireNonNull;

import java.util.List;

/** A request to turn a hold into a sale. Each {@code with} method returns a changed copy. */
public final class ConfirmRequest {
  private final String claim;
  private final boolean ifAvailable;
  private final Note note;
  private final List<BasketRequest.Line> lines;

  private ConfirmRequest(
      String claim, boolean ifAvailable, Note note, List<BasketRequest.Line> lines) {
    this.lines = lines;
    this.claim = requireNonNull(claim);
    this.ifAvailable = ifAvailable;
    this.note = requireNonNull(note);
  }

  /** Asks to confirm the claim with this id. */
  public static ConfirmRequest of(String claim) {
    return new ConfirmRequest(claim, false, Note.none(), List.of());
  }

  /**
   * Also confirms an expired hold, if stock and limits allow. On {@code paused}, try again later.
   */
  public ConfirmRequest withIfAvailable(boolean ifAvailable) {
    return new ConfirmRequest(claim, ifAvailable, note, lines);
  }

  /** Notes who confirms and why. */
  public ConfirmRequest withNote(Note note) {
    return new ConfirmRequest(claim, ifAvailable, note, lines);
  }

  /** Names the cart that was paid for. Any other is refused as {@code basket_changed}. */
  public ConfirmRequest withLines(List<BasketRequest.Line> lines) {
    return new ConfirmRequest(claim, ifAvailable, note, BasketRequest.byItem(lines));
  }

  /** Returns the cart that was paid for, or nothing if any will do. */
  public List<BasketRequest.Line> lines() {
    return lines;
  }

  /** Returns the claim's id. */
  public String claim() {
    return claim;
  }

  /** Returns whether an expired hold may be confirmed. */
  public boolean ifAvailable() {
    return ifAvailable;
  }

  /** Returns the note for the event. */
  public Note note() {
    return note;
  }
}
