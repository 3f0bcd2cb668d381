package dev.doorbuster.internal.rules;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.CancelRequest;
import dev.doorbuster.CancelResult;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.ClaimResult;
import dev.doorbuster.ClaimState;
import dev.doorbuster.Code;
import dev.doorbuster.ConfirmRequest;
import dev.doorbuster.Kind;
import dev.doorbuster.Note;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.model.ClaimRecord;
import dev.doorbuster.internal.model.Errors;
import dev.doorbuster.internal.model.EventType;
import dev.doorbuster.internal.model.Inputs;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Phase;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.Refusal;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Claims, from their making to their end. */
public final class ClaimRules {
  private ClaimRules() {}

  static ClaimResult claim(WorkingSet work, ClaimRequest request) {
    work.expectKind(Kind.SALE);
    ItemState stock = work.stock(request.item());
    Account account = work.account(request.user());
    ClaimRow earlier = account.entry(request.key());
    if (earlier != null) {
      return repeat(requireNonNull(earlier.claim()), request);
    }
    Refusal refusal = Refusal.of(work.state());
    if (refusal == null) {
      refusal = obstacle(work, account, stock, request.quantity());
    }
    if (refusal != null) {
      return refusal;
    }
    ClaimRecord claim =
        take(work, account, request.key(), request.reference(), stock, request.quantity());
    work.add(
        ClaimRow.made(
            claim.seq(), claim.user(), claim.key(), request.role(), work.now(), null, claim),
        account);
    return new Records.GrantedRecord(claim, false);
  }

  private static ClaimResult repeat(ClaimRecord claim, ClaimRequest request) {
    if (!claim.item().equals(request.item())
        || claim.quantity() != request.quantity()
        || !Objects.equals(claim.reference(), request.reference())) {
      return Refusal.KEY_REUSED;
    }
    return claim.units() > 0 ? new Records.GrantedRecord(claim, true) : Refusal.because(claim);
  }

  /** Returns what keeps a user from so many units, or null. */
  static @Nullable Refusal obstacle(
      WorkingSet work, Account account, ItemState stock, int quantity) {
    return obstacle(
        work.settings(),
        stock,
        quantity,
        account.totals().units(),
        stock.spec().userLimit() == null ? 0 : account.units(stock.no()));
  }

  /** The same, given the units that the user has in all and of this item. The view asks it too. */
  public static @Nullable Refusal obstacle(
      Settings settings, ItemState stock, int quantity, long units, long itemUnits) {
    Long limit = settings.userLimit();
    if (limit != null && units + quantity > limit && !stock.id().equals(settings.fallback())) {
      return overLimit("the campaign", limit, units);
    }
    Long itemLimit = stock.spec().userLimit();
    if (itemLimit != null && itemUnits + quantity > itemLimit) {
      return overLimit("item " + Inputs.quote(stock.id()), itemLimit, itemUnits);
    }
    return quantity > stock.available() ? stock.soldOut() : null;
  }

  private static Refusal overLimit(String what, long limit, long units) {
    return Refusal.of(
        Code.USER_LIMIT, what + " allows a user " + limit + ", and this user has " + units);
  }

  /** Takes units for a new claim, whose row the caller adds next. */
  static ClaimRecord take(
      WorkingSet work,
      Account account,
      String key,
      @Nullable String reference,
      ItemState stock,
      int quantity) {
    Duration hold = work.settings().hold();
    long now = work.now();
    work.set(hold == null ? stock.plus(0, quantity, 1) : stock.plus(quantity, 0, 1));
    account.addUnits(stock.no(), quantity, work.isFallback(stock.id()));
    return new ClaimRecord(
        work.id(),
        work.nextSeq(),
        account.user(),
        key,
        reference,
        stock.no(),
        stock.id(),
        quantity,
        hold == null ? ClaimState.CONFIRMED : ClaimState.HELD,
        now,
        hold == null ? 0 : now + hold.toMillis(),
        hold == null ? now : 0,
        0);
  }

  static ClaimResult confirm(WorkingSet work, ConfirmRequest request) {
    ClaimRow entry = find(work, request.claim());
    ClaimRecord claim = requireNonNull(entry.claim());
    return switch (claim.state()) {
      case HELD -> confirmed(work, entry, EventType.CLAIM_CONFIRMED, request.note());
      case CONFIRMED -> new Records.GrantedRecord(claim, true);
      case CANCELLED -> Refusal.because(claim);
      case EXPIRED ->
          request.ifAvailable()
              ? confirmLate(work, entry, claim, request.note())
              : Refusal.because(claim);
    };
  }

  private static ClaimResult confirmLate(
      WorkingSet work, ClaimRow entry, ClaimRecord claim, Note note) {
    Refusal obstacle =
        work.phase() == Phase.PAUSED
            ? Refusal.PAUSED
            : obstacle(
                work, work.account(claim.user()), work.stock(claim.itemNo()), claim.quantity());
    if (obstacle != null) {
      return Refusal.about(
          claim, Code.HOLD_EXPIRED, Refusal.because(claim).detail() + ", and " + obstacle.detail());
    }
    return confirmed(work, entry, EventType.CLAIM_CONFIRMED_LATE, note);
  }

  private static ClaimResult confirmed(WorkingSet work, ClaimRow entry, EventType type, Note note) {
    ClaimRecord changed = requireNonNull(entry.claim()).with(ClaimState.CONFIRMED, work.now(), 0);
    move(work, entry, changed, type, note);
    return new Records.GrantedRecord(changed, false);
  }

  static CancelResult cancel(WorkingSet work, CancelRequest request) {
    ClaimRow entry = find(work, request.claim());
    ClaimRecord claim = requireNonNull(entry.claim());
    if (claim.state() == ClaimState.CANCELLED) {
      return new Records.CancelledRecord(claim, true);
    }
    boolean confirmed = claim.state() == ClaimState.CONFIRMED;
    if (confirmed && !request.refund()) {
      return Refusal.because(claim);
    }
    ClaimRecord changed = claim.with(ClaimState.CANCELLED, claim.confirmedMillis(), work.now());
    move(
        work,
        entry,
        changed,
        confirmed ? EventType.CLAIM_REFUNDED : EventType.CLAIM_CANCELLED,
        request.note());
    return new Records.CancelledRecord(changed, false);
  }

  static void expireIfDue(WorkingSet work, ClaimRow entry) {
    ClaimRecord claim = entry.claim();
    if (claim != null && claim.due(work.now())) {
      move(work, entry, claim.asOf(work.now()), EventType.CLAIM_EXPIRED, WorkingSet.BY_SYSTEM);
    }
  }

  /** Counts follow from the states before and after, so units cannot go back twice. */
  private static void move(
      WorkingSet work, ClaimRow entry, ClaimRecord to, EventType type, Note note) {
    ClaimRecord from = requireNonNull(entry.claim());
    long held = in(to, ClaimState.HELD) - in(from, ClaimState.HELD);
    long sold = in(to, ClaimState.CONFIRMED) - in(from, ClaimState.CONFIRMED);
    work.set(work.stock(to.itemNo()).plus(held, sold, 0));
    work.account(to.user()).addUnits(to.itemNo(), held + sold, work.isFallback(to.item()));
    entry.set(to);
    work.record(type, note, to.itemNo(), null, to);
  }

  private static long in(ClaimRecord claim, ClaimState state) {
    return claim.state() == state ? claim.quantity() : 0;
  }

  private static ClaimRow find(WorkingSet work, String claim) {
    ClaimRow entry = work.entry(ClaimRecord.seqOf(claim));
    ClaimRecord found = entry == null ? null : entry.claim();
    if (entry == null || found == null || !found.id().equals(claim)) {
      throw Errors.noClaim(work.id(), claim);
    }
    return entry;
  }
}
