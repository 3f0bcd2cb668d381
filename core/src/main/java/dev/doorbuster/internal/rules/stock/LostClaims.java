package dev.doorbuster.internal.rules.stock;

import dev.doorbuster.CancelRequest;
import dev.doorbuster.ClaimState;
import dev.doorbuster.Note;
import dev.doorbuster.Reinstated;
import dev.doorbuster.internal.model.ClaimRecord;
import dev.doorbuster.internal.model.EventType;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.rules.Change;
import dev.doorbuster.internal.rules.ClaimRow;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.EntryRow;
import dev.doorbuster.internal.rules.KeptRow;
import dev.doorbuster.internal.rules.LedgerRow;
import java.util.List;

/** Brings back a claim, or the lines of a basket, from lost commits. */
public final class LostClaims {
  private static final Reinstated NOTHING = new Records.ReinstatedRecord(0, 0);

  /** Takes an entry off the waiting list, as it is served by the claim that is made next. */
  public interface Offer {
    void serve(Draft draft, EntryRow entry);
  }

  private LostClaims() {}

  public static Reinstated reinstate(
      Draft draft, List<KeptRow.OfClaim> lines, Note note, Offer entries) {
    LedgerRow.Origin origin = lines.get(0).origin();
    LedgerRow first = draft.rows().find(origin.user(), origin.key());
    boolean offer = lines.get(0).source() == KeptRow.Source.OFFER;
    EntryRow entry =
        offer
                && first instanceof EntryRow row
                && row.entry().waiting()
                && row.entry().item().equals(lines.get(0).item())
            ? row
            : null;
    if (first != null && entry == null) {
      long done = 0;
      long refused = 0;
      for (KeptRow.OfClaim line : lines) {
        Reinstated one = catchUp(draft, first, line, note);
        done += one.rows();
        refused += one.refused();
      }
      return new Records.ReinstatedRecord(done, refused);
    }
    if (lines.stream()
        .anyMatch(line -> line.source() == KeptRow.Source.DRAW || !fits(draft, line))) {
      return new Records.ReinstatedRecord(0, lines.size());
    }
    long groupSeq = origin.groupSeq() == 0 ? 0 : draft.journal().nextSeq();
    if (entry != null) {
      entries.serve(draft, entry);
    }
    for (KeptRow.OfClaim line : lines) {
      add(
          draft,
          line,
          groupSeq,
          groupSeq == 0 ? 0 : lines.size(),
          entry == null ? 0 : entry.seq(),
          note);
    }
    return new Records.ReinstatedRecord(lines.size(), 0);
  }

  /** A claim that was confirmed uses its codes up, even if it has been refunded. */
  private static boolean fits(Draft draft, KeptRow.OfClaim line) {
    ItemState item = draft.item(line.item());
    boolean live = line.state() == ClaimState.HELD || line.state() == ClaimState.CONFIRMED;
    boolean refundedCodes =
        item.spec().codes() && line.confirmedMillis() != 0 && (!live || line.partRefunded() > 0);
    return !refundedCodes && (!live || line.quantity() - line.partRefunded() <= item.untaken());
  }

  /** It counts as imported, so that a receiver which had its events ships nothing twice. */
  private static void add(
      Draft draft, KeptRow.OfClaim line, long groupSeq, int groupSize, long entrySeq, Note note) {
    LedgerRow.Origin was = line.origin();
    String rowKey =
        draft.rows().find(was.user(), was.key()) == null
            ? was.key()
            : LedgerRow.furtherKey(was.key(), line.item());
    LedgerRow.Origin origin =
        new LedgerRow.Origin(
            draft.journal().nextSeq(),
            was.user(),
            was.key(),
            rowKey,
            note.role(),
            was.createdAt(),
            groupSeq,
            groupSize,
            was.identities());
    boolean confirmed = line.state() == ClaimState.CONFIRMED;
    int refunded = confirmed ? line.partRefunded() : 0;
    // An imported claim with no expiry counts as confirmed.
    long expires = confirmed ? 0 : line.expiresMillis() == 0 ? draft.now() : line.expiresMillis();
    ClaimRecord claim =
        Grants.claim(
                draft, origin, line.reference(), draft.item(line.item()), line.quantity(), entrySeq)
            .with(
                line.state(),
                expires,
                confirmed ? was.createdAt() : 0,
                line.state() == ClaimState.CANCELLED ? draft.now() : 0,
                refunded);
    Grants.add(
        draft,
        new ClaimRow.Imported(
            origin, Grants.charged(draft, origin, claim), draft.now(), line.state(), refunded));
  }

  /** Takes the steps that were lost of a claim that the ledger has. It never takes one back. */
  private static Reinstated catchUp(Draft draft, LedgerRow first, KeptRow.OfClaim line, Note note) {
    LedgerRow.Origin origin = line.origin();
    LedgerRow found =
        first instanceof ClaimRow row && row.claim().item().equals(line.item())
            ? first
            : draft.rows().find(origin.user(), LedgerRow.furtherKey(origin.key(), line.item()));
    if (!(found instanceof ClaimRow row)) {
      return new Records.ReinstatedRecord(0, 1);
    }
    ClaimRecord claim = row.claim();
    // A buyer's repeat may have made another claim under the key since.
    if (claim.createdMillis() != origin.createdAt() || claim.state() == ClaimState.CANCELLED) {
      return NOTHING;
    }
    if (line.state() == ClaimState.CONFIRMED && claim.state() != ClaimState.CONFIRMED) {
      if (claim.quantity() != line.quantity()
          || (claim.state() == ClaimState.EXPIRED && !fits(draft, line))) {
        return new Records.ReinstatedRecord(0, 1);
      }
      EventType type =
          claim.state() == ClaimState.HELD
              ? EventType.CLAIM_CONFIRMED
              : EventType.CLAIM_CONFIRMED_LATE;
      Grants.move(
          draft,
          row,
          row.charges(),
          new Change.Moved(type, claim.with(ClaimState.CONFIRMED, draft.now(), 0)),
          note);
    } else if (line.state() == ClaimState.CANCELLED
        && line.confirmedMillis() == 0
        && claim.state() != ClaimState.CONFIRMED) {
      new Holds.Cancel(CancelRequest.of(claim.id()).withNote(note)).take(draft, List.of(row));
    } else if (line.state() == ClaimState.HELD
        && claim.state() == ClaimState.HELD
        && line.expiresMillis() > claim.expiresMillis()) {
      Grants.move(
          draft,
          row,
          row.charges(),
          new Change.Extended(claim.with(ClaimState.HELD, line.expiresMillis(), 0, 0, 0)),
          note);
    } else {
      // Whether refunded units went back on sale is not kept, so a person must repeat that.
      boolean refundLost =
          line.confirmedMillis() != 0
              && (line.state() == ClaimState.CANCELLED
                  || line.partRefunded() > claim.partRefunded());
      return new Records.ReinstatedRecord(0, refundLost ? 1 : 0);
    }
    return new Records.ReinstatedRecord(1, 0);
  }
}
