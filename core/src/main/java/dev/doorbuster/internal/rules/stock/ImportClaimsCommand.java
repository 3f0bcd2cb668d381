package dev.doorbuster.internal.rules.stock;

import dev.doorbuster.ClaimState;
import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.ImportedClaim;
import dev.doorbuster.Inputs;
import dev.doorbuster.Kind;
import dev.doorbuster.Note;
import dev.doorbuster.internal.model.ClaimRecord;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.rules.Change;
import dev.doorbuster.internal.rules.ClaimRow;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.EntryRow;
import dev.doorbuster.internal.rules.LedgerRow;
import dev.doorbuster.internal.rules.Needs;
import dev.doorbuster.internal.rules.Operation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds some claims from before Doorbuster, all or none, and answers with how many were new. */
public record ImportClaimsCommand(List<ImportedClaim> rows, int part, Note note)
    implements Operation<Integer> {
  @Override
  public void declare(Needs needs, Draft draft) {
    for (ImportedClaim row : rows) {
      needs.key(row.user(), row.key());
      needs.key(row.user(), LedgerRow.furtherKey(row.key(), row.item()));
    }
  }

  @Override
  public Integer decide(Draft draft) {
    expectImportable(draft);
    Map<Integer, Long> taken = new HashMap<>();
    List<ImportedClaim> fresh = new ArrayList<>();
    for (ImportedClaim row : rows) {
      try {
        if (isNew(draft, row, taken)) {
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
    fresh.forEach(row -> add(draft, row));
    if (!fresh.isEmpty()) {
      draft.journal().record(new Change.ImportMade(part, fresh.size()), note);
    }
    return fresh.size();
  }

  public static void expectImportable(Draft draft) {
    draft.expectKind(Kind.SALE);
    draft.expectNotEnded();
  }

  /**
   * Tells whether the ledger lacks a row, and throws if it cannot take it.
   *
   * @param taken the units of the new rows before it, by item; it adds its own
   */
  public static boolean isNew(Draft draft, ImportedClaim row, Map<Integer, Long> taken) {
    ItemState item = draft.item(row.item());
    LedgerRow known = earlier(draft, row);
    if (known != null) {
      if (!(known instanceof ClaimRow claim && same(claim, row, draft.now()))) {
        throw DoorbusterException.of(
            Code.KEY_REUSED,
            "the ledger has this user, key and item with another quantity, state or reference");
      }
      return false;
    }
    Grants.expectQuantity(item, row.quantity());
    if (row.inBasket()) {
      ClaimRecord sibling = sibling(draft, row);
      expectInBasket(
          sibling == null || sibling.asOf(draft.now()).state() == state(draft, row),
          basket(draft, row).size());
    }
    if (item.spec().codes() && expiry(draft, row) == 0) {
      throw DoorbusterException.invalid(
          "item",
          "%s has codes, and a claim that was confirmed elsewhere has none of them",
          Inputs.quote(item.id()));
    }
    ClaimState state = state(draft, row);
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

  /** Returns the lines of the basket with a row's user and key, if there is one. */
  private static List<ClaimRow> basket(Draft draft, ImportedClaim row) {
    return draft.rows().find(row.user(), row.key()) instanceof ClaimRow first
            && first.claim().basketSeq() != 0
        ? draft.rows().group(first, ClaimRow.class)
        : List.of();
  }

  /** Returns the line whose state and expiry a row must share, if any. */
  private static @Nullable ClaimRecord sibling(Draft draft, ImportedClaim row) {
    return !row.inBasket() || row.state() == ClaimState.CANCELLED
        ? null
        : basket(draft, row).stream()
            .filter(Holds::isLive)
            .map(ClaimRow::claim)
            .findFirst()
            .orElse(null);
  }

  /** Throws unless a row can be one more line of a basket. */
  public static void expectInBasket(boolean sameState, long linesBefore) {
    if (!sameState) {
      throw DoorbusterException.invalid(
          "state", "or the expiry differs from that of the basket's other lines");
    }
    if (linesBefore >= Baskets.ROWS_MAX) {
      throw DoorbusterException.invalid(
          "lines", "would number over %s with those that were removed", Baskets.ROWS_MAX);
    }
  }

  /** Returns the claim with a row's user, key and item, or else an entry with them. */
  private static @Nullable LedgerRow earlier(Draft draft, ImportedClaim row) {
    LedgerRow first = draft.rows().find(row.user(), row.key());
    List<ClaimRow> ofItem =
        basket(draft, row).stream().filter(line -> line.claim().item().equals(row.item())).toList();
    if (!ofItem.isEmpty()) {
      // A changed basket may have had an item more than once.
      return Stream.concat(
              ofItem.stream().filter(line -> same(line, row, draft.now())),
              ofItem.stream().filter(line -> !row.inBasket() || Holds.isLive(line)))
          .findFirst()
          .orElse(null);
    }
    if (first == null
        || (first instanceof ClaimRow line && line.claim().item().equals(row.item()))) {
      return first;
    }
    LedgerRow further = draft.rows().find(row.user(), LedgerRow.furtherKey(row.key(), row.item()));
    boolean entered =
        first instanceof EntryRow waiting && waiting.entry().item().equals(row.item());
    return further == null && entered ? first : further;
  }

  /**
   * The claim may have moved on since it was imported or exported, so its first state counts too.
   */
  private static boolean same(ClaimRow known, ImportedClaim row, long now) {
    ClaimRecord claim = known.claim();
    if ((claim.quantity() != row.quantity() && known.claimAsMade().quantity() != row.quantity())
        || !Objects.equals(claim.reference(), row.reference())) {
      return false;
    }
    ClaimState made = known.claimAsMade().state();
    return row.state() == claim.asOf(now).state()
        || row.state() == made
        || (row.state() == ClaimState.HELD && made == ClaimState.EXPIRED);
  }

  private static ClaimState state(Draft draft, ImportedClaim row) {
    return row.state() == ClaimState.HELD && expiry(draft, row) <= draft.now()
        ? ClaimState.EXPIRED
        : row.state();
  }

  /** A claim with no expiry counts as confirmed when it was made, so every other needs one. */
  private static long expiry(Draft draft, ImportedClaim row) {
    Duration hold = draft.settings().hold();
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
    return draft.now() + (row.state() == ClaimState.HELD && hold != null ? hold.toMillis() : 0);
  }

  private void add(Draft draft, ImportedClaim row) {
    ItemState item = draft.item(row.item());
    ClaimState state = state(draft, row);
    int refunded = state == ClaimState.CONFIRMED ? (int) row.refunded() : 0;

    long createdAt =
        row.createdAt() == null
            ? draft.now()
            : Math.max(1, Math.min(draft.now(), row.createdAt().toEpochMilli()));
    ClaimRecord sibling = sibling(draft, row);
    long expires =
        sibling != null && state == ClaimState.HELD ? sibling.expiresMillis() : expiry(draft, row);
    LedgerRow.Origin origin = origin(draft, row, createdAt);
    ClaimRecord claim =
        Grants.claim(draft, origin, row.reference(), item, (int) row.quantity(), 0)
            .with(
                state,
                expires,
                expires == 0 ? createdAt : 0,
                state == ClaimState.CANCELLED ? draft.now() : 0,
                refunded);
    Grants.add(
        draft,
        new ClaimRow.Imported(
            origin, Grants.charged(draft, origin, claim), draft.now(), state, refunded));
  }

  private LedgerRow.Origin origin(Draft draft, ImportedClaim row, long createdAt) {
    List<ClaimRow> basket = row.inBasket() ? basket(draft, row) : List.of();
    if (!basket.isEmpty()) {
      return Baskets.nextLine(draft, basket.get(0).seq(), note.role(), createdAt);
    }
    long seq = draft.journal().nextSeq();
    boolean first = draft.rows().find(row.user(), row.key()) == null;
    boolean starts = first && row.inBasket();
    return new LedgerRow.Origin(
        seq,
        row.user(),
        row.key(),
        first ? row.key() : LedgerRow.furtherKey(row.key(), row.item()),
        note.role(),
        createdAt,
        starts ? seq : 0,
        starts ? 1 : 0,
        Map.of());
  }
}
