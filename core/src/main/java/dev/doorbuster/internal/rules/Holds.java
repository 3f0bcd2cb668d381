package dev.doorbuster.internal.rules;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.CancelRequest;
import dev.doorbuster.Claim;
import dev.doorbuster.ClaimResult;
import dev.doorbuster.ClaimState;
import dev.doorbuster.Code;
import dev.doorbuster.ConfirmRequest;
import dev.doorbuster.Note;
import dev.doorbuster.Refund;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.model.BasketRecord;
import dev.doorbuster.internal.model.ClaimRecord;
import dev.doorbuster.internal.model.Errors;
import dev.doorbuster.internal.model.EventType;
import dev.doorbuster.internal.model.Inputs;
import dev.doorbuster.internal.model.Phase;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.Refusal;
import dev.doorbuster.internal.model.RowIds;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What becomes of claims once they are granted. Each step is taken on all its lines, or none. */
public final class Holds {
  private static final Duration HOLD_MAX = Duration.ofHours(24);

  /** A step on one claim or on a basket's lines. */
  public interface Step {
    /** Returns why it cannot be taken, or null. If it changes nothing, it is a repeat. */
    @Nullable Refusal take(WorkingSet work, List<ClaimRow> lines);
  }

  private Holds() {}

  public static Step confirm(ConfirmRequest request) {
    return (work, lines) -> {
      Claim leading = basket(lines).leading();
      return switch (leading.state()) {
        case HELD -> {
          for (ClaimRow row : live(lines)) {
            confirm(work, row, row.charges(), EventType.CLAIM_CONFIRMED, request.note());
          }
          yield null;
        }
        case CONFIRMED -> null;
        case CANCELLED -> Refusal.because(leading);
        case EXPIRED ->
            request.ifAvailable()
                ? confirmLate(work, live(lines), request.note())
                : Refusal.because(leading);
      };
    };
  }

  private static @Nullable Refusal confirmLate(WorkingSet work, List<ClaimRow> lines, Note note) {
    List<Grants.Want> wants =
        lines.stream()
            .map(row -> new Grants.Want(work.item(claim(row).itemNo()), claim(row).quantity(), row))
            .toList();
    List<Refusal> faults =
        work.phase() == Phase.PAUSED
            ? List.of(Refusal.PAUSED)
            : Grants.obstacles(work, lines.get(0).holder(), wants);
    if (!faults.isEmpty()) {
      ClaimRecord claim = claim(lines.get(0));
      return Refusal.about(
          claim,
          Code.HOLD_EXPIRED,
          Refusal.because(claim).detail() + ", and " + faults.get(0).detail());
    }
    for (int i = 0; i < lines.size(); i++) {
      confirm(
          work,
          lines.get(i),
          Grants.chargesAgain(work, wants.get(i)),
          EventType.CLAIM_CONFIRMED_LATE,
          note);
    }
    return null;
  }

  private static void confirm(
      WorkingSet work, ClaimRow row, List<Charge> charges, EventType type, Note note) {
    Grants.move(
        work,
        row,
        claim(row).with(ClaimState.CONFIRMED, work.now(), 0),
        charges,
        new Change.Cause(type, note));
  }

  public static Step cancel(CancelRequest request) {
    return (work, lines) -> {
      Claim leading = basket(lines).leading();
      boolean confirmed = leading.state() == ClaimState.CONFIRMED;
      if (confirmed && !request.refund()) {
        return Refusal.because(leading);
      }
      for (ClaimRow row : live(lines)) {
        ClaimRecord claim = claim(row);
        Change.Cause cause =
            confirmed
                ? new Change.Cause(
                    EventType.CLAIM_REFUNDED, request.note(), null, new Refund(claim.units(), true))
                : new Change.Cause(EventType.CLAIM_CANCELLED, request.note());
        Grants.move(
            work,
            row,
            claim.with(ClaimState.CANCELLED, claim.confirmedMillis(), work.now()),
            row.charges(),
            cause);
      }
      return null;
    };
  }

  public static Step extend(Duration hold, Note note) {
    Inputs.duration("hold", hold, Inputs.DAYS_MAX);
    requireNonNull(note);
    return (work, lines) -> {
      Claim leading = basket(lines).leading();
      if (leading.state() == ClaimState.CONFIRMED) {
        return Refusal.about(
            leading, Code.CLAIM_CONFIRMED, "the claim is confirmed, and has no hold to extend");
      }
      if (leading.state() != ClaimState.HELD) {
        return Refusal.because(leading);
      }
      long until =
          Math.min(
              work.now() + hold.toMillis(),
              leading.createdAt().toEpochMilli() + holdMax(work.settings()).toMillis());
      for (ClaimRow row : live(lines)) {
        if (until > claim(row).expiresMillis()) {
          work.requireReader();
          Grants.move(
              work,
              row,
              claim(row).with(ClaimState.HELD, until, 0, 0, 0),
              row.charges(),
              new Change.Cause(EventType.CLAIM_EXTENDED, note));
        }
      }
      return null;
    };
  }

  private static Duration holdMax(Settings settings) {
    Duration hold = requireNonNullElse(settings.hold(), HOLD_MAX);
    return requireNonNullElse(settings.holdMax(), hold.compareTo(HOLD_MAX) > 0 ? hold : HOLD_MAX);
  }

  /** Expires the holds that have been loaded and are due. A basket's lines are loaded together. */
  public static void expire(WorkingSet work) {
    for (ClaimRow row : work.read()) {
      ClaimRecord claim = row.claim();
      if (claim != null && claim.due(work.now())) {
        Grants.move(
            work,
            row,
            claim.asOf(work.now()),
            row.charges(),
            new Change.Cause(EventType.CLAIM_EXPIRED, WorkingSet.BY_SYSTEM));
      }
    }
  }

  /** Takes a step on a claim, and on the rest of its basket unless it was cancelled. */
  static ClaimResult onClaimAndBasket(WorkingSet work, String id, Step step) {
    ClaimRow row = find(work, id);
    long seq = work.nextSeq();
    boolean alone = claim(row).basketSeq() == 0 || claim(row).state() == ClaimState.CANCELLED;
    Refusal refusal = step.take(work, alone ? List.of(row) : work.group(row));
    return refusal != null
        ? refusal.about(claim(row))
        : new Records.GrantedRecord(claim(row), work.nextSeq() == seq);
  }

  static ClaimRow find(WorkingSet work, String id) {
    ClaimRow row = work.row(RowIds.seqOf(RowIds.CLAIM, id));
    if (row == null || row.claim() == null || !claim(row).id().equals(id)) {
      throw Errors.noClaim(work.id(), id);
    }
    return row;
  }

  static BasketRecord basket(List<ClaimRow> lines) {
    return new BasketRecord(
        lines.size() == 1
            ? List.of(claim(lines.get(0)))
            : lines.stream().<Claim>map(Holds::claim).toList());
  }

  private static List<ClaimRow> live(List<ClaimRow> lines) {
    List<ClaimRow> live = new ArrayList<>(lines);
    live.removeIf(row -> claim(row).state() == ClaimState.CANCELLED);
    return live;
  }

  static ClaimRecord claim(ClaimRow row) {
    return requireNonNull(row.claim());
  }
}
