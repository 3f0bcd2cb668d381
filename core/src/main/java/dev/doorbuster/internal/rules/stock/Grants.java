package dev.doorbuster.internal.rules.stock;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.CampaignState;
import dev.doorbuster.ClaimState;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Kind;
import dev.doorbuster.Note;
import dev.doorbuster.Refund;
import dev.doorbuster.internal.model.ClaimRecord;
import dev.doorbuster.internal.model.DoubtedCodes;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.RaffleProgress;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.Refusal;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.Change;
import dev.doorbuster.internal.rules.Charge;
import dev.doorbuster.internal.rules.ClaimRow;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.Holder;
import dev.doorbuster.internal.rules.LedgerRow;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The one rule that grants, and the one place where units move. Claims, baskets, late
 * confirmations, offers to a waiting list and wins all come through here.
 */
public final class Grants {
  /**
   * Units that are asked for.
   *
   * @param again the expired claim that asks for them again, if any
   */
  public record Want(ItemState item, int quantity, @Nullable ClaimRow again) {}

  /** Bounds an answer, and a page of claims. */
  private static final int CODES_MAX = 100;

  private Grants() {}

  /** Throws if one claim cannot have so many units of an item. */
  static void expectQuantity(ItemState item, long quantity) {
    if (item.spec().codes() && quantity > CODES_MAX) {
      throw DoorbusterException.invalid(
          "quantity", "%s is over the %s codes that one claim can have", quantity, CODES_MAX);
    }
  }

  /** Returns what a new request is told whatever it asks for, or null if the sale is open. */
  public static @Nullable Refusal closed(CampaignState state, @Nullable RaffleProgress raffle) {
    return state == CampaignState.OPEN && raffle != null && !raffle.drawn()
        ? Refusal.NOT_DRAWN
        : Refusal.of(state);
  }

  /** Returns the refusal for an item that takes no new claim, or null. */
  public static @Nullable Refusal closed(Snapshot campaign, ItemState item, long now) {
    Refusal refusal = item.closed(now);
    return refusal != null ? refusal : DoubtedCodes.closed(campaign, item);
  }

  /**
   * Returns a refusal for each line at fault, with the first rule that applies to any line first.
   * Limits count the lines together.
   */
  public static List<Refusal> obstacles(Draft draft, Holder holder, List<Want> wants) {
    List<Refusal> faults = List.of();
    for (Want want : wants) {
      // A late confirmation is for a claim that was made in time.
      Refusal fault = want.again == null ? closed(draft.before(), want.item, draft.now()) : null;
      fault = fault != null ? fault : overLimit(draft, holder, want, wants);
      fault =
          fault != null
              ? fault
              : want.item.shortOf(want.quantity, draft.settings(), draft.phase(), draft.now());
      if (fault != null) {
        faults = faults.isEmpty() ? new ArrayList<>() : faults;
        faults.add(fault);
      }
    }
    return inOrder(faults);
  }

  static List<Refusal> inOrder(List<Refusal> faults) {
    if (faults.size() > 1) {
      // The codes are declared in the order of the rules.
      faults.sort(Comparator.comparing(Refusal::code));
    }
    return faults;
  }

  /** Returns the first limit that a line would pass, or null. */
  public static @Nullable Refusal overLimit(Draft draft, Holder holder, Want want, List<Want> all) {
    for (Allowance allowance : Allowances.on(draft, holder, want.item)) {
      if (keptCharge(draft, want, allowance) != null) {
        continue;
      }
      long more = want.quantity;
      for (Want other : all) {
        if (other.item.no() != want.item.no()
            && allowance.covers(draft, other.item)
            && keptCharge(draft, other, allowance) == null) {
          more += other.quantity;
        }
      }
      if (allowance.used(draft) + more > allowance.max()) {
        return allowance.refusal(draft, want.item);
      }
    }
    return null;
  }

  /** Returns the charge by which an expired claim still counts under a limit, if it does. */
  private static @Nullable Charge keptCharge(Draft draft, Want want, Allowance allowance) {
    return want.again != null
            && allowance instanceof Allowance.Shared shared
            && want.again.counted(shared.limit()) > 0
        ? Allowances.chargeOf(draft, want.again, shared.limit())
        : null;
  }

  /** Returns the charges of an expired claim that takes its units again. None counts it twice. */
  static List<Charge> chargesAgain(Draft draft, Want want) {
    List<Charge> charges = new ArrayList<>();
    for (Allowance allowance :
        Allowances.on(draft, requireNonNull(want.again).holder(), want.item)) {
      if (allowance instanceof Allowance.Shared shared) {
        charges.add(requireNonNullElse(keptCharge(draft, want, shared), shared.charge()));
      }
    }
    return charges;
  }

  /** Returns a claim that starts now, held if the campaign holds. It is not yet added. */
  public static ClaimRecord claim(
      Draft draft,
      LedgerRow.Origin origin,
      @Nullable String reference,
      ItemState item,
      int quantity,
      long entrySeq) {
    Duration hold = draft.settings().hold();
    long now = draft.now();
    return new ClaimRecord(
        draft.id(),
        origin.seq(),
        origin.user(),
        origin.key(),
        reference,
        item.no(),
        item.id(),
        quantity,
        draft.settings().kind() == Kind.SALE ? origin.groupSeq() : 0,
        entrySeq,
        origin.createdAt(),
        hold == null ? ClaimState.CONFIRMED : ClaimState.HELD,
        hold == null ? 0 : now + hold.toMillis(),
        hold == null ? now : 0,
        0,
        0,
        List.of());
  }

  /** Returns a new claim with the charges to the limits that it is under. */
  public static ClaimRow.Standing charged(Draft draft, LedgerRow.Origin origin, ClaimRecord claim) {
    List<Charge> charges = List.of();
    if (!draft.settings().limits().isEmpty() && claim.units() > 0) {
      Holder holder = new Holder(origin.user(), origin.identities());
      charges =
          Allowances.charges(
              Allowances.on(draft, holder, draft.item(claim.itemNo()), origin.createdAt()));
    }
    return new ClaimRow.Standing(claim, charges);
  }

  /** Adds a claim's row, and takes its units. */
  public static void add(Draft draft, ClaimRow row) {
    ClaimRecord claim = row.claim();
    count(draft, claim, in(claim, ClaimState.HELD), in(claim, ClaimState.CONFIRMED), 1);
    Allowances.count(draft, row, 1);
    draft.rows().add(row);
  }

  /**
   * Changes a claim. Counts follow from the states before and after, so no unit goes back twice.
   */
  static ClaimRow move(
      Draft draft, ClaimRow row, List<Charge> charges, Change.OfClaim change, Note note) {
    ClaimRecord from = row.claim();
    ClaimRecord to = change.claim();
    count(
        draft,
        to,
        in(to, ClaimState.HELD) - in(from, ClaimState.HELD),
        in(to, ClaimState.CONFIRMED) - in(from, ClaimState.CONFIRMED),
        0);
    ClaimRow moved = row.with(row.standing().next(to, charges));
    Allowances.count(draft, row, -1);
    Allowances.count(draft, moved, 1);
    draft.rows().replace(moved);
    draft.journal().record(change, note);
    return moved;
  }

  /** Takes confirmed units back. A code has been shown, so its unit is always written off. */
  static ClaimRow refund(Draft draft, ClaimRow row, ClaimRecord to, Refund asked, Note note) {
    Refund refund =
        new Refund(asked.units(), asked.restock() && !draft.item(to.itemNo()).spec().codes());
    ClaimRow moved = move(draft, row, row.charges(), new Change.Refunded(to, refund), note);
    if (!refund.restock()) {
      ItemState item = draft.item(to.itemNo()).writeOff(refund.units());
      draft.set(item);
      Records.AdjustmentRecord writeOff =
          new Records.AdjustmentRecord(-refund.units(), null, draft.shown(item));
      draft.journal().record(new Change.Adjusted(writeOff, null), note);
    }
    return moved;
  }

  private static void count(Draft draft, ClaimRecord claim, long held, long sold, long claims) {
    draft.set(draft.item(claim.itemNo()).plus(held, sold, claims));
    if (held + sold != 0) {
      draft
          .rows()
          .account(claim.user())
          .addUnits(claim.itemNo(), held + sold, draft.isFallback(claim.item()));
    }
    if (claim.state() == ClaimState.HELD) {
      draft.setNextExpiry(Math.min(draft.nextExpiry(), claim.expiresMillis()));
    }
  }

  private static long in(ClaimRecord claim, ClaimState state) {
    return claim.state() == state ? claim.units() : 0;
  }
}
