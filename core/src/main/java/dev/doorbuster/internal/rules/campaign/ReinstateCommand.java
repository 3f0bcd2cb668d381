package dev.doorbuster.internal.rules.campaign;

import dev.doorbuster.Note;
import dev.doorbuster.Reinstated;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.KeptRow;
import dev.doorbuster.internal.rules.LedgerRow;
import dev.doorbuster.internal.rules.Needs;
import dev.doorbuster.internal.rules.Operation;
import dev.doorbuster.internal.rules.codes.LostCodes;
import dev.doorbuster.internal.rules.stock.LostClaims;
import dev.doorbuster.internal.rules.waitlist.LostEntries;
import java.util.List;

/**
 * Makes claims and entries again that were lost for good, and brings those that the ledger still
 * has up to their lost state. It changes nothing when it is repeated.
 *
 * @param rows oldest first, with a basket's lines together
 */
public record ReinstateCommand(List<KeptRow> rows, Note note) implements Operation<Reinstated> {
  @Override
  public void declare(Needs needs, Draft draft) {
    for (KeptRow row : rows) {
      LedgerRow.Origin origin = row.origin();
      needs.key(origin.user(), origin.key());
      needs.key(origin.user(), LedgerRow.furtherKey(origin.key(), row.item()));
      if (row instanceof KeptRow.OfEntry entry) {
        LostEntries.declare(needs, draft, entry);
      } else {
        new LostCodes(draft).declare(needs, (KeptRow.OfClaim) row);
      }
    }
  }

  @Override
  public Reinstated decide(Draft draft) {
    for (KeptRow row : rows) {
      if (row instanceof KeptRow.OfClaim line) {
        new LostCodes(draft).note(line);
      }
    }
    long done = 0;
    long refused = 0;
    for (int from = 0, to; from < rows.size(); from = to) {
      to = endOfBasket(rows, from);
      Reinstated some = reinstate(draft, rows.subList(from, to));
      done += some.rows();
      refused += some.refused();
    }
    return new Records.ReinstatedRecord(done, refused);
  }

  /** Returns the index after a row, and after the further lines of its basket. */
  public static int endOfBasket(List<KeptRow> rows, int index) {
    LedgerRow.Origin first = rows.get(index).origin();
    int end = index + 1;
    while (end < rows.size()
        && first.groupSeq() != 0
        && rows.get(end).origin().groupSeq() == first.groupSeq()
        && rows.get(end).origin().user().equals(first.user())
        && rows.get(end).origin().key().equals(first.key())) {
      end++;
    }
    return end;
  }

  private Reinstated reinstate(Draft draft, List<KeptRow> group) {
    if (group.stream().anyMatch(row -> draft.before().items().find(row.item()) == null)) {
      return new Records.ReinstatedRecord(0, group.size());
    }
    if (group.get(0) instanceof KeptRow.OfEntry entry) {
      return LostEntries.reinstate(draft, entry, note);
    }
    List<KeptRow.OfClaim> lines = group.stream().map(KeptRow.OfClaim.class::cast).toList();
    return LostClaims.reinstate(draft, lines, note, LostEntries::serve, new LostCodes(draft));
  }
}
