package dev.doorbuster.internal.view;

import dev.doorbuster.internal.model.Refusal;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.model.TimedSnapshot;
import dev.doorbuster.internal.rules.Command;
import dev.doorbuster.internal.rules.Purchase;
import dev.doorbuster.internal.rules.campaign.Features;
import org.jspecify.annotations.Nullable;

/** What the view says of a command: where it goes next, and why if it is refused. */
public record Verdict(Next next, @Nullable Refusal refusal) {
  /** Where a command goes next. */
  public enum Next {
    /** Nowhere: the view can answer it. */
    ANSWER,
    /** A new user, and units for them: the gate should reserve those. */
    RESERVE,
    /** Only the ledger can say, and the call may well take nothing: a repeat, for one. */
    ASK_LEDGER,
    /** The view could say more once it has been brought up to date. */
    REFRESH
  }

  static final Verdict LOOK = new Verdict(Next.ANSWER, null);
  static final Verdict RESERVE = new Verdict(Next.RESERVE, null);
  static final Verdict ASK_LEDGER = new Verdict(Next.ASK_LEDGER, null);
  static final Verdict REFRESH = new Verdict(Next.REFRESH, null);

  /**
   * Judges a command by what a view knows.
   *
   * @param ledgerBusy lets a refusal stand although units began to move within the last second, so
   *     that a whole crowd does not go after them
   */
  public static Verdict of(View view, Command<?> command, long nanos, boolean ledgerBusy) {
    TimedSnapshot seen = view.seen();
    Purchase<?> purchase = command.purchase();
    if (purchase == null && !command.onlyLooks()) {
      return seen == null ? REFRESH : ASK_LEDGER;
    }
    if (purchase != null) {
      view.users().want();
    }
    if (seen == null || !seen.fresh(nanos)) {
      return REFRESH;
    }
    if (purchase == null) {
      return LOOK;
    }
    Verdict verdict = of(view.users(), seen, purchase, seen.now(nanos), ledgerBusy);
    return verdict.refusal() == null || view.isComplete(seen) ? verdict : ASK_LEDGER;
  }

  private static Verdict of(
      KnownUsers users, TimedSnapshot seen, Purchase<?> purchase, long now, boolean ledgerBusy) {
    Snapshot campaign = seen.snapshot();
    if (campaign.phase().deleted() || campaign.endDueAt() <= now) {
      return ASK_LEDGER;
    }
    // In this order: the filter holds every user up to the version that it was seen to cover.
    boolean covered = users.covers(campaign.version());
    if (users.mayContain(purchase.user())) {
      return ASK_LEDGER;
    }
    Refusal refusal = purchase.refusalForNewcomer(campaign, now);
    if (refusal == null) {
      return purchase.units().isEmpty() ? ASK_LEDGER : RESERVE;
    }
    if (refusal.forWantOfUnits()
        && Features.unitsMoveAt(campaign)
            <= (ledgerBusy ? now - TimedSnapshot.STALE_MILLIS : now)) {
      return ASK_LEDGER;
    }
    return covered ? new Verdict(Next.ANSWER, refusal) : REFRESH;
  }
}
