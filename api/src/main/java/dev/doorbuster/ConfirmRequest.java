package dev.doorbuster;

import static java.util.Objects.requireNonNull;

/** A request to turn a hold into a sale. Each {@code with} method returns a changed copy. */
public final class ConfirmRequest {
  private final String claim;
  private final boolean ifAvailable;
  private final Note note;

  private ConfirmRequest(String claim, boolean ifAvailable, Note note) {
    this.claim = requireNonNull(claim);
    this.ifAvailable = ifAvailable;
    this.note = requireNonNull(note);
  }

  /** Asks to confirm the claim with this id. */
  public static ConfirmRequest of(String claim) {
    return new ConfirmRequest(claim, false, Note.none());
  }

  /**
   * Also confirms an expired hold, if stock and limits allow. On {@code paused}, try again later.
   */
  public ConfirmRequest withIfAvailable(boolean ifAvailable) {
    return new ConfirmRequest(claim, ifAvailable, note);
  }

  /** Notes who confirms and why. */
  public ConfirmRequest withNote(Note note) {
    return new ConfirmRequest(claim, ifAvailable, note);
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
