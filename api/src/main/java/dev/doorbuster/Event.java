package dev.doorbuster;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One change to a campaign. Later releases may add types. */
public interface Event {
  /** Returns the campaign's id. */
  String campaign();

  /** Returns the place in the campaign's sequence, from 1 and without gaps. */
  long seq();

  /** Returns the type, such as {@code claim.held} or {@code item.adjusted}. */
  String type();

  /** Returns when, by the ledger's clock. */
  Instant at();

  /** Returns who made the change and why. */
  Note note();

  /** Returns the name of the access key behind the change, if there was one. */
  default @Nullable String by() {
    return note().key();
  }

  /**
   * Returns the record as the change left it: a {@link Campaign} for {@code campaign.*} and {@code
   * raffle.*}, an {@link Entry} for {@code entry.*}, an {@link Item} for {@code item.added}, {@code
   * item.edited} and {@code item.removed}, an {@link Adjustment} for {@code item.adjusted}, a
   * {@link Claim} for {@code claim.*}, a {@link Draw} for {@code draw.made}, and a {@link Gift} for
   * {@code chances.given}. For {@code import.made} it is a map of {@code part} and {@code claims},
   * and for {@code lost} an empty one.
   */
  Object data();

  /**
   * Returns how many items a server left out of the {@link Campaign} in a batch, to keep it small:
   * all or none. {@link CampaignHandle#events} has the event whole.
   */
  default int itemsLeftOut() {
    return 0;
  }

  /**
   * Returns what an edit replaced: {@link Settings}, an {@link ItemSpec}, or the {@link Claim}
   * before a {@code claim.changed}. Null for any other event, and for edits that an earlier release
   * stored.
   */
  @Nullable Object before();

  /** Returns the units of a {@code claim.refunded} or {@code claim.partly_refunded}; else null. */
  @Nullable Refund refund();
}
