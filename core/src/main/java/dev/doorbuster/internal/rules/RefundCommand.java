package dev.doorbuster.internal.rules;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.ClaimState;
import dev.doorbuster.Code;
import dev.doorbuster.Note;
import dev.doorbuster.Refund;
import dev.doorbuster.RefundResult;
import dev.doorbuster.internal.model.ClaimRecord;
import dev.doorbuster.internal.model.EventType;
import dev.doorbuster.internal.model.Inputs;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.Refusal;
import dev.doorbuster.internal.model.RowIds;
import dev.doorbuster.internal.model.Snapshot;

/** Refunds some units of a confirmed claim, once for its key. */
public record RefundCommand(String claim, Refund refund, String key, Note note)
    implements FollowUp<RefundResult> {
  public RefundCommand {
    requireNonNull(claim);
    requireNonNull(refund);
    Inputs.key(key);
    requireNonNull(note);
  }

  @Override
  public void declare(Needs needs, Snapshot campaign) {
    needs.refund(RowIds.seqOf(RowIds.CLAIM, claim), key);
  }

  @Override
  public RefundResult decide(WorkingSet work) {
    ClaimRow row = Holds.find(work, claim);
    ClaimRecord from = Holds.claim(row);
    Refund earlier = work.refund(row.seq(), key);
    if (earlier != null) {
      return earlier.equals(refund) ? new Records.RefundedRecord(from, true) : Refusal.KEY_REUSED;
    }
    if (from.confirmedMillis() == 0) {
      return Refusal.about(from, Code.NOT_CONFIRMED, "only a confirmed claim can be refunded");
    }
    if (refund.units() > from.units()) {
      return Refusal.about(
          from,
          Code.OVER_REFUND,
          "the claim has " + from.units() + " of its " + from.quantity() + " units left");
    }
    work.requireReader();
    boolean last = refund.units() == from.units();
    ClaimRecord to =
        last
            ? from.with(ClaimState.CANCELLED, from.confirmedMillis(), work.now())
            : from.with(
                from.state(),
                from.expiresMillis(),
                from.confirmedMillis(),
                0,
                from.partRefunded() + (int) refund.units());
    EventType type = last ? EventType.CLAIM_REFUNDED : EventType.CLAIM_PARTLY_REFUNDED;
    Grants.move(work, row, to, row.charges(), new Change.Cause(type, note, key, refund));
    work.loadRefund(row.seq(), key, refund);
    if (!refund.restock()) {
      ItemState item = work.item(from.itemNo()).writeOff(refund.units());
      work.set(item);
      work.record(
          new Change.Cause(EventType.ITEM_ADJUSTED, note),
          item.no(),
          new Records.AdjustmentRecord(-refund.units(), null, work.shown(item)));
    }
    return new Records.RefundedRecord(to, false);
  }
}
