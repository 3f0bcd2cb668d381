package dev.doorbuster.internal.rules.stock;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.ClaimState;
import dev.doorbuster.Code;
import dev.doorbuster.Inputs;
import dev.doorbuster.Note;
import dev.doorbuster.Refund;
import dev.doorbuster.RefundResult;
import dev.doorbuster.internal.model.ClaimRecord;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.Refusal;
import dev.doorbuster.internal.model.RowIds;
import dev.doorbuster.internal.rules.ClaimRow;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.FollowUp;
import dev.doorbuster.internal.rules.Lookup;
import dev.doorbuster.internal.rules.Needs;

/** Refunds some units of a confirmed claim, once for its key. */
public record RefundCommand(String claim, Refund refund, String key, Note note)
    implements FollowUp<RefundResult> {
  /** The refund that a claim has had under a key. */
  public record Key(long claimSeq, String key) implements Lookup<Refund> {}

  public RefundCommand {
    requireNonNull(claim);
    requireNonNull(refund);
    Inputs.key(key);
    requireNonNull(note);
  }

  @Override
  public void declare(Needs needs, Draft draft) {
    long seq = RowIds.seqOf(RowIds.CLAIM, claim);
    needs.row(seq);
    needs.add(new Key(seq, key));
  }

  @Override
  public RefundResult decide(Draft draft) {
    ClaimRow row = Holds.find(draft, claim);
    ClaimRecord from = row.claim();
    Refund earlier = draft.get(new Key(row.seq(), key));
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
    ClaimRecord to =
        refund.units() == from.units()
            ? from.with(ClaimState.CANCELLED, from.confirmedMillis(), draft.now())
            : from.with(
                from.state(),
                from.expiresMillis(),
                from.confirmedMillis(),
                0,
                from.partRefunded() + (int) refund.units());
    Grants.refund(draft, row, to, refund, note);
    draft.put(new Key(row.seq(), key), refund);

    return new Records.RefundedRecord(to, false);
  }
}
