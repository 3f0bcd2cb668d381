package dev.doorbuster.internal.rules.waitlist;

import dev.doorbuster.Claim;
import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.EntryState;
import dev.doorbuster.Role;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.model.ClaimRecord;
import dev.doorbuster.internal.model.EntryRecord;
import dev.doorbuster.internal.model.EventType;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.RaffleProgress;
import dev.doorbuster.internal.rules.Change;
import dev.doorbuster.internal.rules.ClaimRow;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.EntryRow;
import dev.doorbuster.internal.rules.Journal;
import dev.doorbuster.internal.rules.LedgerRow;
import dev.doorbuster.internal.rules.Lookup;
import dev.doorbuster.internal.rules.stock.Allowances;
import dev.doorbuster.internal.rules.stock.Grants;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The order behind waiting lists and raffles. Whenever an item has free units and someone waits for
 * it, the first entry that fits becomes a held claim, ahead of any newcomer.
 */
public final class Waitlist {
  /** An entry's row on the waiting list, and whether it is there. The lower place goes first. */
  public record Spot(int itemNo, int quantity, long place, long seq) implements Lookup<Boolean> {}

  private Waitlist() {}

  public static boolean exists(Settings settings) {
    return settings.waitlist() || settings.raffle() != null;
  }

  /** Returns an entry's spot, or null while its raffle is not drawn. */
  public static @Nullable Spot spot(Draft draft, EntryRecord entry) {
    RaffleProgress raffle = draft.raffle();
    long place = entry.seq();
    if (raffle != null && raffle.shuffles(entry.seq())) {
      byte[] ticket = Raffles.ticket(draft, entry);
      if (ticket == null) {
        return null;
      }
      // Below zero, so that later entries join behind.
      place = (ByteBuffer.wrap(ticket).getLong() >>> 1) + Long.MIN_VALUE;
    }
    return new Spot(entry.itemNo(), entry.quantity(), place, entry.seq());
  }

  /** Throws unless an edit of the settings leaves every entry its chance. */
  public static void checkEdit(Draft draft, Settings to) {
    Raffles.checkEdit(draft, to.raffle());
    if (!exists(to) && draft.items().present().anyMatch(item -> item.waiting().total() > 0)) {
      throw DoorbusterException.of(
          Code.IN_USE, "the waiting list cannot be turned off while entries wait in it");
    }
  }

  /** Gives an entry its spot if it waits, and else takes that away. */
  static void place(Draft draft, EntryRecord entry) {
    Spot spot = spot(draft, entry);
    if (spot != null) {
      draft.put(spot, entry.waiting());
    }
  }

  /** Serves an entry whose units are free, or skips it if a limit bars it. */
  static EntryRow giveTurn(Draft draft, EntryRow row) {
    EntryRecord entry = row.entry();
    Grants.Want want = new Grants.Want(draft.item(entry.itemNo()), entry.quantity(), null);
    if (Grants.overLimit(draft, row.holder(), want, List.of()) != null) {
      EntryRow skipped = leave(draft, row, EntryState.SKIPPED, 0);
      draft
          .journal()
          .record(new Change.OfEntry(EventType.ENTRY_SKIPPED, skipped.entry()), Journal.BY_SYSTEM);
      return skipped;
    }
    LedgerRow.Origin origin =
        new LedgerRow.Origin(
            draft.journal().nextSeq(),
            entry.user(),
            entry.key(),
            LedgerRow.furtherKey(entry.key(), entry.item()),
            Role.SYSTEM,
            draft.now(),
            0,
            0,
            row.origin().identities());
    EntryRow served = leave(draft, row, EntryState.SERVED, origin.seq());
    ClaimRecord claim =
        Grants.claim(draft, origin, entry.reference(), want.item(), entry.quantity(), entry.seq());
    Grants.add(draft, new ClaimRow.Ordered(origin, Grants.charged(draft, origin, claim)));
    return served;
  }

  /** Takes an entry off the waiting list. The caller records why. */
  static EntryRow leave(Draft draft, EntryRow row, EntryState state, long claimSeq) {
    EntryRecord entry = row.entry();
    EntryRow left = new EntryRow(row.origin(), entry.with(state, claimSeq), row.charges());
    Allowances.count(draft, row, -1);
    draft.rows().replace(left);
    draft.set(draft.item(entry.itemNo()).plusWaiting(entry.quantity(), -1));
    place(draft, left.entry());
    return left;
  }

  /** Returns an entry as callers see it. */
  static EntryRecord shown(Draft draft, EntryRecord entry) {
    Claim claim =
        entry.claimSeq() != 0 && draft.rows().find(entry.claimSeq()) instanceof ClaimRow served
            ? served.claim()
            : null;
    return entry.shown(hasLapsed(draft, draft.item(entry.itemNo())), claim, null, null);
  }

  /** Tells whether the entries that wait for an item have lapsed. Nothing is written for that. */
  public static boolean hasLapsed(Draft draft, ItemState item) {
    return item.servesNoMore(draft.settings(), draft.phase(), draft.now());
  }
}
