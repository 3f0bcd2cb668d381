package dev.doorbuster;

import static java.util.Objects.requireNonNull;

/** A request to give a claim's units back. Each {@code with} method returns a changed copy. */
public final class CancelRequest {
  private final String claim;
  private final boolean refund;
  private final Note note;

  private CancelRequest(String claim, boolean refund, Note note) {
    this.claim = requireNonNull(claim);
    this.refund = refund;
    this.note = requireNonNull(note);
  }

  /** Asks to cancel the claim with this id. */
  public static CancelRequest of(String claim) {
    return new CancelRequest(claim, false, Note.none());
  }

  /** Also cancels a claim that is confirmed. */
  public CancelRequest withRefund(boolean refund) {
    return new CancelRequest(claim, refund, note);
  }

  /** Notes who cancels and why. */
  public CancelRequest withNote(Note note) {
    return new CancelRequest(claim, refund, note);
  }

  /** Returns the claim's id. */
  public String claim() {
    return claim;
  }

  /** Returns whether a confirmed claim may be cancelled. */
  public boolean refund() {
    return refund;
  }

  /** Returns the note for the event. */
  public Note note() {
    return note;
  }
}
