package dev.doorbuster.internal.rules;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.CampaignState;
import dev.doorbuster.ClaimState;
import dev.doorbuster.Kind;
import dev.doorbuster.Limit;
import dev.doorbuster.internal.model.ClaimRecord;
import dev.doorbuster.internal.model.Extras;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.RaffleProgress;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.Refusal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The one rule that grants, and the one place where units move. Claims, baskets, late
 * confirmations, offers to a line and wins all come through here.
 */
final class Grants {
  /**
   * Units that are asked for.
   *
   * @param again the expired claim that asks for them again, if any
   */
  record Want(ItemState item, int quantity, @Nullable ClaimRow again) {}

  private Grants() {}

  /** Returns what a new request is told whatever it asks for, or null if the sale is open. */
  static @Nullable Refusal closed(CampaignState state, Extras extras) {
    RaffleProgress raffle = extras.raffle();
    return state == CampaignState.OPEN && raffle != null && !raffle.drawn()
        ? Refusal.NOT_DRAWN
        : Refusal.of(state);
  }

  /**
   * Returns a refusal for each line at fault, with the first rule that applies to any line first.
   * Limits count the lines together.
   */
  static List<Refusal> obstacles(WorkingSet work, Holder holder, List<Want> wants) {
    List<Refusal> faults = List.of();
    for (Want want : wants) {
      // A late confirmation is for a claim that was made in time.
      Refusal fault = want.again == null ? want.item.closed(work.now()) : null;
      fault = fault != null ? fault : overLimit(work, holder, want, wants);
      fault =
          fault != null
              ? fault
              : want.item.shortOf(want.quantity, work.settings(), work.phase(), work.now());
      if (fault != null) {
        faults = faults.isEmpty() ? new ArrayList<>() : faults;
        faults.add(fault);
      }
    }
    if (faults.size() > 1) {
      // The codes are declared in the order of the rules.
      faults.sort(Comparator.comparing(Refusal::code));
    }
    return faults;
  }

  /** Returns the first limit that a line would pass, or null. */
  static @Nullable Refusal overLimit(WorkingSet work, Holder holder, Want want, List<Want> all) {
    Counters counters = work.counters();
    for (Counters.Allowance allowance : counters.allowances(holder, want.item)) {
      if (reuses(work, want, allowance)) {
        continue;
      }
      long more = want.quantity;
      for (Want other : all) {
        if (other.item.no() != want.item.no()
            && counters.counts(allowance, other.item)
            && !reuses(work, other, allowance)) {
          more += other.quantity;
        }
      }
      Refusal refusal = counters.over(allowance, want.item, more);
      if (refusal != null) {
        return refusal;
      }
    }
    return null;
  }

  /**
   * Tells whether an expired claim still counts under a limit, which then does not count it twice.
   */
  private static boolean reuses(WorkingSet work, Want want, Counters.Allowance allowance) {
    Limit limit = allowance.limit();
    return want.again != null
        && limit != null
        && work.counters().chargeOf(want.again, limit) != null
        && want.again.counted(limit) > 0;
  }

  /** Returns the charges of an expired claim that takes its units again. */
  static List<Charge> chargesAgain(WorkingSet work, Want want) {
    ClaimRow row = requireNonNull(want.again);
    List<Charge> charges = new ArrayList<>();
    for (Counters.Allowance allowance : work.counters().allowances(row.holder(), want.item)) {
      Limit limit = allowance.limit();
      if (limit != null) {
        charges.add(
            reuses(work, want, allowance)
                ? requireNonNull(work.counters().chargeOf(row, limit))
                : new Charge(allowance.counter().scope(), allowance.counter().period()));
      }
    }
    return charges;
  }

  /** Returns a claim that starts now, held if the campaign holds. It is not yet added. */
  static ClaimRecord claim(
      WorkingSet work,
      ClaimRow.Origin origin,
      @Nullable String reference,
      ItemState item,
      int quantity,
      long entrySeq) {
    Duration hold = work.settings().hold();
    long now = work.now();
    return new ClaimRecord(
        work.id(),
        origin.seq(),
        origin.user(),
        origin.key(),
        reference,
        item.no(),
        item.id(),
        quantity,
        work.settings().kind() == Kind.SALE ? origin.groupSeq() : 0,
        entrySeq,
        origin.createdAt(),
        hold == null ? ClaimState.CONFIRMED : ClaimState.HELD,
        hold == null ? 0 : now + hold.toMillis(),
        hold == null ? now : 0,
        0,
        0);
  }

  /** Adds a claim's row, and takes its units. */
  static void add(
      WorkingSet work,
      ClaimRow.Origin origin,
      Records.@Nullable DrawRecord draw,
      ClaimRecord claim) {
    List<Charge> charges = List.of();
    if (!work.settings().limits().isEmpty() && claim.units() > 0) {
      Holder holder = new Holder(origin.user(), origin.identities());
      charges =
          Counters.charges(
              work.counters().allowances(holder, work.item(claim.itemNo()), origin.createdAt()));
    }
    ClaimRow row = ClaimRow.made(origin, draw, new ClaimRow.State(claim, null, charges, 0));
    count(work, claim, in(claim, ClaimState.HELD), in(claim, ClaimState.CONFIRMED), 1);
    work.counters().apply(row, 1);
    work.add(row);
  }

  /**
   * Changes a claim. Counts follow from the states before and after, so units cannot go back twice.
   */
  static void move(
      WorkingSet work, ClaimRow row, ClaimRecord to, List<Charge> charges, Change.Cause cause) {
    ClaimRecord from = requireNonNull(row.claim());
    count(
        work,
        to,
        in(to, ClaimState.HELD) - in(from, ClaimState.HELD),
        in(to, ClaimState.CONFIRMED) - in(from, ClaimState.CONFIRMED),
        0);
    work.counters().apply(row, -1);
    row.set(to, charges);
    work.counters().apply(row, 1);
    work.record(cause, to.itemNo(), to);
  }

  private static void count(WorkingSet work, ClaimRecord claim, long held, long sold, long claims) {
    work.set(work.item(claim.itemNo()).plus(held, sold, claims));
    if (held + sold != 0) {
      work.account(claim.user())
          .addUnits(claim.itemNo(), held + sold, work.isFallback(claim.item()));
    }
    if (claim.state() == ClaimState.HELD) {
      work.expiresAt(claim.expiresMillis());
    }
  }

  private static long in(ClaimRecord claim, ClaimState state) {
    return claim.state() == state ? claim.units() : 0;
  }
}
