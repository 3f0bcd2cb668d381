package dev.doorbuster.internal.rules.stock;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Inputs;
import dev.doorbuster.Role;
import dev.doorbuster.internal.model.RowIds;
import dev.doorbuster.internal.rules.ClaimRow;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.LedgerRow;
import java.util.List;

/** Finds a basket's lines, and adds to them. */
final class Baskets {
  /** Lines that were taken out stay in a basket, and every step on it reads them all. */
  static final int ROWS_MAX = 200;

  private Baskets() {}

  /** Returns the lines of the basket with an id, or throws {@code not_found}. */
  static List<ClaimRow> find(Draft draft, String id) {
    long seq = RowIds.seqOf(RowIds.BASKET, id);
    // One that this transaction makes is known to no caller yet, and nothing was read for it.
    if (seq <= draft.before().version()
        && draft.rows().find(seq) instanceof ClaimRow first
        && id.equals(first.claim().basket())) {
      return draft.rows().group(first, ClaimRow.class);
    }
    throw DoorbusterException.of(
        Code.NOT_FOUND, "campaign %s has no basket %s", Inputs.quote(draft.id()), Inputs.quote(id));
  }

  /** Lists the next row among a basket's lines, and returns that row's origin. */
  static LedgerRow.Origin nextLine(Draft draft, long basketSeq, Role role, long createdAt) {
    ClaimRow first = (ClaimRow) requireNonNull(draft.rows().find(basketSeq));
    LedgerRow.Origin of = first.origin();
    long seq = draft.journal().nextSeq();
    draft.rows().replace(first.with(first.standing().plusLine(seq)));
    // No item's id can hold a line break.
    String rowKey = LedgerRow.furtherKey(of.key(), "\n" + seq);
    return new LedgerRow.Origin(
        seq,
        of.user(),
        of.key(),
        rowKey,
        role,
        createdAt,
        basketSeq,
        of.groupSize(),
        of.identities());
  }
}
