package dev.doorbuster.internal.rules;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.Entry;
import dev.doorbuster.EntryState;
import dev.doorbuster.Role;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.model.EntryRecord;
import dev.doorbuster.internal.model.EventType;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Phase;
import dev.doorbuster.internal.model.RaffleProgress;
import dev.doorbuster.internal.model.Snapshot;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The line behind waiting lists and raffles. Whenever an item has free units and someone waits for
 * it, the first entry that fits becomes a held claim, ahead of any newcomer.
 */
public final class Line {
  /** A waiting entry's row in the line. The lower place goes first. */
  public record Spot(int itemNo, int quantity, long place, long seq) {}

  private Line() {}

  public static boolean exists(Settings settings) {
    return settings.waitlist() || settings.raffle() != null;
  }

  /** Returns an entry's spot, or null while its raffle is not drawn. */
  public static @Nullable Spot spot(WorkingSet work, EntryRecord entry) {
    RaffleProgress raffle = work.extras().raffle();
    long place = entry.seq();
    if (raffle != null && raffle.shuffles(entry.seq())) {
      byte[] ticket = Raffles.ticket(work, entry);
      if (ticket == null) {
        return null;
      }
      // Below zero, so that later entries join behind.
      place = (ByteBuffer.wrap(ticket).getLong() >>> 1) + Long.MIN_VALUE;
    }
    return new Spot(entry.itemNo(), entry.quantity(), place, entry.seq());
  }

  /** Returns when an entry for an item can next be served, if nothing else changes. */
  static long nextOffer(WorkingSet work, ItemState item) {
    Settings settings = work.settings();
    RaffleProgress raffle = work.extras().raffle();
    if (item.waiting().total() == 0
        || work.phase() != Phase.RUNNING
        || (raffle != null && !raffle.ranked())) {
      return Snapshot.NEVER;
    }
    long from = Math.max(work.now(), item.startsAt(settings));
    long at =
        item.waiting().anyFits(item.available(settings, from))
            ? from
            : item.nextReleaseAt(settings, from);
    return at < item.endsAt(settings) ? at : Snapshot.NEVER;
  }

  /** Returns the items that have an entry to serve now. */
  public static List<ItemState> servable(WorkingSet work) {
    return work.items().present().filter(item -> nextOffer(work, item) <= work.now()).toList();
  }

  /** Gives the entries with these sequence numbers their turns, in order. */
  public static void offer(WorkingSet work, List<Long> seqs) {
    for (long seq : seqs) {
      ClaimRow row = requireNonNull(work.row(seq));
      EntryRecord entry = requireNonNull(row.entry());
      if (entry.waiting()
          && entry.quantity() <= work.item(entry.itemNo()).available(work.settings(), work.now())) {
        giveTurn(work, row);
      }
    }
  }

  /** Works out afresh when the next offer is due, but not before a time. */
  public static void reschedule(WorkingSet work, long notBefore) {
    if (exists(work.settings())) {
      long next =
          work.items()
              .present()
              .mapToLong(item -> nextOffer(work, item))
              .min()
              .orElse(Snapshot.NEVER);
      work.set(work.extras().withOffersAt(Math.max(notBefore, next)));
    }
  }

  /** Serves an entry whose units are free, or skips it if a limit bars it. */
  static void giveTurn(WorkingSet work, ClaimRow row) {
    EntryRecord entry = requireNonNull(row.entry());
    Grants.Want want = new Grants.Want(work.item(entry.itemNo()), entry.quantity(), null);
    if (Grants.overLimit(work, row.holder(), want, List.of()) != null) {
      leave(work, row, EntryState.SKIPPED, 0);
      work.record(
          new Change.Cause(EventType.ENTRY_SKIPPED, WorkingSet.BY_SYSTEM),
          entry.itemNo(),
          requireNonNull(row.entry()));
      return;
    }
    ClaimRow.Origin origin =
        new ClaimRow.Origin(
            work.nextSeq(),
            entry.user(),
            entry.key(),
            ClaimRow.furtherKey(entry.key(), entry.item()),
            Role.SYSTEM,
            work.now(),
            0,
            0,
            row.origin().identities(),
            null);
    leave(work, row, EntryState.SERVED, origin.seq());
    Grants.add(
        work,
        origin,
        null,
        Grants.claim(work, origin, entry.reference(), want.item(), entry.quantity(), entry.seq()));
  }

  /** Takes an entry out of the line. The caller records why. */
  static void leave(WorkingSet work, ClaimRow row, EntryState state, long claimSeq) {
    EntryRecord entry = requireNonNull(row.entry());
    work.counters().apply(row, -1);
    row.set(entry.with(state, claimSeq));
    work.set(work.item(entry.itemNo()).plusWaiting(entry.quantity(), -1));
  }

  /** Returns an entry as callers see it. */
  static Entry shown(WorkingSet work, ClaimRow row) {
    EntryRecord entry = requireNonNull(row.entry());
    ClaimRow served = entry.claimSeq() == 0 ? null : work.row(entry.claimSeq());
    return entry.shown(work.phase(), served == null ? null : served.claim(), null, null);
  }
}
