package dev.doorbuster.internal.rules;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.ClaimState;
import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.ImportedClaim;
import dev.doorbuster.Kind;
import dev.doorbuster.Note;
import dev.doorbuster.internal.model.ClaimRecord;
import dev.doorbuster.internal.model.EntryRecord;
import dev.doorbuster.internal.model.Inputs;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Snapshot;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Adds some claims from before Doorbuster, all or none, and answers with how many were new. */
public record ImportClaimsCommand(List<ImportedClaim> rows, Note note)
    implements Operation<Integer> {
  @Override
  public void declare(Needs needs, Snapshot campaign) {
    for (ImportedClaim row : rows) {
      if (needs.key(row.user(), row.key())) {
        needs.key(row.user(), ClaimRow.furtherKey(row.key(), row.item()));
      }
    }
  }

  @Override
  public Integer decide(WorkingSet work) {
    expectImportable(work);
    Map<Integer, Long> taken = new HashMap<>();
    List<ImportedClaim> fresh = new ArrayList<>();
    for (ImportedClaim row : rows) {
      try {
        if (isNew(work, row, taken)) {
          fresh.add(row);
        }
      } catch (DoorbusterException e) {
        throw DoorbusterException.invalid(
            "rows",
            "could not all be imported, as the sale has moved on. Row %s: %s",
            row.row(),
            e.getMessage());
      }
    }
    fresh.forEach(row -> add(work, row));
    return fresh.size();
  }

  public static void expectImportable(WorkingSet work) {
    work.expectKind(Kind.SALE);
    CampaignRules.expectNotEnded(work);
  }

  /**
   * Tells whether the ledger lacks a row, and throws if it cannot take it.
   *
   * @param taken the units of the new rows before it, by item; it adds its own
   */
  public static boolean isNew(WorkingSet work, ImportedClaim row, Map<Integer, Long> taken) {
    ItemState item = work.item(row.item());
    Account account = work.account(row.user());
    ClaimRow first = account.row(row.key());
    ClaimRow known = first == null || row.item().equals(itemOf(first)) ? first : null;
    if (first != null && (known == null || known.claim() == null)) {
      ClaimRow further = account.row(ClaimRow.furtherKey(row.key(), row.item()));
      known = further != null ? further : known;
    }
    if (known != null) {
      if (!same(known, row, work.now())) {
        throw DoorbusterException.of(
            Code.KEY_REUSED,
            "the ledger has this user, key and item with another quantity, state or reference");
      }
      return false;
    }
    ClaimState state = state(work, row);
    long units =
        state == ClaimState.HELD || state == ClaimState.CONFIRMED
            ? row.quantity() - row.refunded()
            : 0;
    long all = taken.merge(item.no(), units, Long::sum);
    if (units > 0 && all > item.untaken()) {
      throw DoorbusterException.of(
          Code.SOLD_OUT,
          "item %s has %s units left, and the rows up to here take %s",
          Inputs.quote(item.id()),
          item.untaken(),
          all);
    }
    return true;
  }

  private static String itemOf(ClaimRow row) {
    EntryRecord entry = row.entry();
    return entry != null ? entry.item() : Holds.claim(row).item();
  }

  /**
   * The claim may have moved on since it was imported or exported, so its first state counts too.
   */
  private static boolean same(ClaimRow known, ImportedClaim row, long now) {
    ClaimRecord claim = known.claim();
    if (claim == null
        || claim.quantity() != row.quantity()
        || !Objects.equals(claim.reference(), row.reference())) {
      return false;
    }
    ClaimState made = requireNonNull(known.claimAsMade()).state();
    return row.state() == claim.asOf(now).state()
        || row.state() == made
        || (row.state() == ClaimState.HELD && made == ClaimState.EXPIRED);
  }

  private static ClaimState state(WorkingSet work, ImportedClaim row) {
    return row.state() == ClaimState.HELD && expiry(work, row) <= work.now()
        ? ClaimState.EXPIRED
        : row.state();
  }

  /** A claim with no expiry counts as confirmed when it was made, so every other needs one. */
  private static long expiry(WorkingSet work, ImportedClaim row) {
    Duration hold = work.settings().hold();
    if (row.state() == ClaimState.CONFIRMED || row.refunded() > 0) {
      return 0;
    }
    if (row.expiresAt() != null) {
      return Math.max(1, row.expiresAt().toEpochMilli());
    }
    if (row.state() == ClaimState.HELD && hold == null) {
      throw DoorbusterException.invalid(
          "expiresAt", "is needed for a held claim, as the campaign has no hold");
    }
    return work.now() + (row.state() == ClaimState.HELD && hold != null ? hold.toMillis() : 0);
  }

  private void add(WorkingSet work, ImportedClaim row) {
    work.requireReader();
    ItemState item = work.item(row.item());
    ClaimState state = state(work, row);
    int refunded = state == ClaimState.CONFIRMED ? (int) row.refunded() : 0;
    String rowKey =
        work.account(row.user()).row(row.key()) == null
            ? row.key()
            : ClaimRow.furtherKey(row.key(), row.item());
    long createdAt =
        row.createdAt() == null
            ? work.now()
            : Math.max(1, Math.min(work.now(), row.createdAt().toEpochMilli()));
    ClaimRow.Origin origin =
        new ClaimRow.Origin(
            work.nextSeq(),
            row.user(),
            row.key(),
            rowKey,
            note.role(),
            createdAt,
            0,
            0,
            Map.of(),
            new ClaimRow.Imported(work.now(), state, refunded));
    long expires = expiry(work, row);
    ClaimRecord claim = Grants.claim(work, origin, row.reference(), item, (int) row.quantity(), 0);
    Grants.add(
        work,
        origin,
        null,
        claim.with(
            state,
            expires,
            expires == 0 ? createdAt : 0,
            state == ClaimState.CANCELLED ? work.now() : 0,
            refunded));
  }
}
