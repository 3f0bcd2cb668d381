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
import dev.doorbuster.internal.rules.DrawRow;
import dev.doorbuster.internal.rules.EntryRow;
import dev.doorbuster.internal.rules.KeptRow;
import dev.doorbuster.internal.rules.LedgerRow;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Brings back a claim, or the lines of a basket, from lost commits. */
public final class LostClaims {

  /** Takes an entry off the waiting list, as it is served by the claim that is made next. */
  public interface Offer {
    void serve(Draft draft, EntryRow entry);
  }

  /** The codes that a confirmed claim was shown. */
  public interface KeptCodes {
    /** Tells whether a line needs none, or all its own are still unused. */
    boolean canGive(KeptRow.OfClaim line);

    void give(KeptRow.OfClaim line, long claimSeq);
  }

  private LostClaims() {}

  public static Reinstated reinstate(
      Draft draft, List<KeptRow.OfClaim> kept, Note note, Offer entries, KeptCodes codes) {
    List<KeptRow.OfClaim> lines = withoutRemoved(kept);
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
      return catchUp(draft, first, kept, note, codes);
    }
    if (lines.stream()
        .anyMatch(
            line ->
                line.source() == KeptRow.Source.DRAW
                    || !fits(draft, line)
                    || !codes.canGive(line))) {
      return new Records.ReinstatedRecord(0, lines.size());
    }
    long groupSeq = origin.groupSeq() == 0 ? 0 : draft.journal().nextSeq();
    if (entry != null) {
      entries.serve(draft, entry);
    }
    for (KeptRow.OfClaim line : lines) {
      codes.give(line, draft.journal().nextSeq());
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

  /** Leaves out the lines that a change took out of a basket: their items may be in it again. */
  private static List<KeptRow.OfClaim> withoutRemoved(List<KeptRow.OfClaim> lines) {
    List<KeptRow.OfClaim> live =
        lines.stream().filter(line -> line.state() != ClaimState.CANCELLED).toList();
    Set<String> items = new HashSet<>();
    return live.isEmpty() ? lines.stream().filter(line -> items.add(line.item())).toList() : live;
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

  /**
   * Takes the lost steps of what the ledger has. A basket's lines take them together, or not at
   * all.
   */
  private static Reinstated catchUp(
      Draft draft, LedgerRow first, List<KeptRow.OfClaim> lines, Note note, KeptCodes codes) {
    LedgerRow.Origin origin = lines.get(0).origin();
    LedgerRow head =
        first instanceof EntryRow
            ? draft
                .rows()
                .find(origin.user(), LedgerRow.furtherKey(origin.key(), lines.get(0).item()))
            : first;
    List<ClaimRow> group =
        !(head instanceof ClaimRow row)
            ? List.of()
            : head instanceof DrawRow ? List.of(row) : draft.rows().group(row, ClaimRow.class);
    Map<KeptRow.OfClaim, ClaimRow> pairs = new LinkedHashMap<>();
    for (KeptRow.OfClaim line : lines) {
      // A buyer's repeat may have made another claim under the key since.
      ClaimRow row =
          group.stream()
              .filter(
                  each ->
                      each.claim().item().equals(line.item())
                          && each.origin().createdAt() == line.origin().createdAt())
              .findFirst()
              .orElse(null);
      if (row == null
          ? line.state() != ClaimState.CANCELLED
          : !canCatchUp(draft, row.claim(), line) || (isUnpaid(row) && !codes.canGive(line))) {
        return new Records.ReinstatedRecord(0, lines.size());
      }
      if (row != null) {
        pairs.put(line, row);
      }
    }
    long done = 0;
    for (Map.Entry<KeptRow.OfClaim, ClaimRow> pair : pairs.entrySet()) {
      if (isUnpaid(pair.getValue())) {
        codes.give(pair.getKey(), pair.getValue().seq());
      }
      done += step(draft, pair.getValue(), pair.getKey(), note) ? 1 : 0;
    }
    return new Records.ReinstatedRecord(done, 0);
  }

  private static boolean isUnpaid(ClaimRow row) {
    return row.claim().state() == ClaimState.HELD || row.claim().state() == ClaimState.EXPIRED;
  }

  /** Whether refunded units went back on sale is not kept, so a person must repeat a refund. */
  private static boolean canCatchUp(Draft draft, ClaimRecord claim, KeptRow.OfClaim line) {
    if (claim.state() == ClaimState.CANCELLED) {
      return true;
    }
    boolean refunded =
        line.confirmedMillis() != 0
            && (line.state() == ClaimState.CANCELLED || line.partRefunded() > claim.partRefunded());
    boolean late = line.state() == ClaimState.CONFIRMED && claim.state() == ClaimState.EXPIRED;
    return !refunded && claim.quantity() == line.quantity() && (!late || fits(draft, line));
  }

  /** Tells whether there was a step to take. It never takes one back. */
  private static boolean step(Draft draft, ClaimRow row, KeptRow.OfClaim line, Note note) {
    ClaimRecord claim = row.claim();
    if (claim.state() == ClaimState.CANCELLED || claim.state() == ClaimState.CONFIRMED) {
      return false;
    }
    if (line.state() == ClaimState.CONFIRMED) {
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
    } else if (line.state() == ClaimState.CANCELLED) {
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
      return false;
    }
    return true;
  }
}
