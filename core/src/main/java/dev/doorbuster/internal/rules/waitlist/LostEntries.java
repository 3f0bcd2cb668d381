package dev.doorbuster.internal.rules.waitlist;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.ClaimRequest;
import dev.doorbuster.EntryState;
import dev.doorbuster.Note;
import dev.doorbuster.Reinstated;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.RaffleProgress;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.EntryRow;
import dev.doorbuster.internal.rules.Holder;
import dev.doorbuster.internal.rules.KeptRow;
import dev.doorbuster.internal.rules.LedgerRow;
import dev.doorbuster.internal.rules.Needs;
import dev.doorbuster.internal.rules.stock.Allowances;

/** Brings back an entry from lost commits. */
public final class LostEntries {
  private LostEntries() {}

  public static void declare(Needs needs, Draft draft, KeptRow.OfEntry kept) {
    ItemState item = draft.before().items().find(kept.item());
    if (item != null) {
      needs.addFor(kept.origin().user(), EnterCommand.waiting(kept.origin().user(), draft, item));
    }
  }

  /** One that was served waits again, until its claim is reinstated in turn. */
  public static Reinstated reinstate(Draft draft, KeptRow.OfEntry kept, Note note) {
    LedgerRow.Origin origin = kept.origin();
    LedgerRow found = draft.rows().find(origin.user(), origin.key());
    boolean withdrawn = kept.state() == EntryState.WITHDRAWN;
    if (withdrawn
        && found instanceof EntryRow row
        && row.entry().waiting()
        && row.origin().createdAt() == origin.createdAt()) {
      WithdrawCommand.withdraw(draft, row, note);
      return new Records.ReinstatedRecord(1, 0);
    }
    if (found != null || withdrawn || kept.state() == EntryState.SKIPPED) {
      return new Records.ReinstatedRecord(0, 0);
    }
    ItemState item = draft.item(kept.item());
    EnterCommand again =
        new EnterCommand(
            ClaimRequest.of(origin.user(), kept.item(), origin.key())
                .withQuantity(kept.quantity())
                .withReference(kept.reference()),
            kept.weight());
    if (!Waitlist.exists(draft.settings())
        || !fitsRaffle(draft, origin.createdAt())
        || again.awaitedItems(draft, item).contains(item.no())) {
      return new Records.ReinstatedRecord(0, 1);
    }
    Holder holder = new Holder(origin.user(), origin.identities());
    again.add(
        draft,
        holder,
        item,
        Allowances.charges(Allowances.onWaiting(draft, holder, item)),
        origin.createdAt());
    return new Records.ReinstatedRecord(1, 0);
  }

  /** A raffle takes only what came before its close, and nothing between that and its draw. */
  private static boolean fitsRaffle(Draft draft, long enteredAt) {
    RaffleProgress raffle = draft.raffle();
    return raffle == null
        || raffle.drawn()
        || (!raffle.closed()
            && enteredAt < requireNonNull(draft.settings().raffle()).closesAt().toEpochMilli());
  }

  public static void serve(Draft draft, EntryRow row) {
    Waitlist.leave(draft, row, EntryState.SERVED, draft.journal().nextSeq());
  }
}
