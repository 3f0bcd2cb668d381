package dev.doorbuster.internal.rules.stock;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.BasketRequest;
import dev.doorbuster.CancelRequest;
import dev.doorbuster.Claim;
import dev.doorbuster.ClaimState;
import dev.doorbuster.Code;
import dev.doorbuster.ConfirmRequest;
import dev.doorbuster.Inputs;
import dev.doorbuster.Note;
import dev.doorbuster.Refund;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.model.BasketRecord;
import dev.doorbuster.internal.model.ClaimRecord;
import dev.doorbuster.internal.model.DoubtedCodes;
import dev.doorbuster.internal.model.Errors;
import dev.doorbuster.internal.model.EventType;
import dev.doorbuster.internal.model.Phase;
import dev.doorbuster.internal.model.Refusal;
import dev.doorbuster.internal.model.RowIds;
import dev.doorbuster.internal.rules.Change;
import dev.doorbuster.internal.rules.Charge;
import dev.doorbuster.internal.rules.ClaimRow;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.Outcome;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** What becomes of claims once they are granted. Each step is taken on all its lines, or none. */
public final class Holds {
  private static final Duration HOLD_MAX = Duration.ofHours(24);

  /** A step on one claim or on a basket's lines. */
  public sealed interface Step {
    /** Returns the lines as the step leaves them. */
    Outcome<List<ClaimRow>> take(Draft draft, List<ClaimRow> lines);
  }

  private Holds() {}

  public record Confirm(ConfirmRequest request) implements Step {
    @Override
    public Outcome<List<ClaimRow>> take(Draft draft, List<ClaimRow> lines) {
      Claim leading = basket(lines).leading();
      if (leading.state() != ClaimState.CANCELLED && !isPaidFor(lines)) {
        return new Outcome.Refused<>(
            Refusal.about(
                leading,
                Code.BASKET_CHANGED,
                "the basket's lines are not those that were paid for"));
      }
      boolean wouldConfirm =
          leading.state() == ClaimState.HELD
              || (leading.state() == ClaimState.EXPIRED && request.ifAvailable());
      for (ClaimRow line : lines) {
        Refusal closed = DoubtedCodes.closed(draft.before(), draft.item(line.claim().itemNo()));
        if (closed != null && wouldConfirm && isLive(line)) {
          return new Outcome.Refused<>(closed.about(line.claim()));
        }
      }
      return switch (leading.state()) {
        case HELD ->
            eachLive(lines, row -> confirm(draft, row, row.charges(), EventType.CLAIM_CONFIRMED));
        case CONFIRMED -> new Outcome.Repeated<>(lines);
        case CANCELLED -> refused(leading);
        case EXPIRED -> request.ifAvailable() ? confirmLate(draft, lines) : refused(leading);
      };
    }

    /** A line that was refunded since still counts, so that a repeat is known as one. */
    private boolean isPaidFor(List<ClaimRow> lines) {
      return request.lines().isEmpty()
          || Set.copyOf(request.lines())
              .equals(
                  lines.stream()
                      .filter(line -> isLive(line) || line.claim().confirmedMillis() != 0)
                      .map(
                          line ->
                              new BasketRequest.Line(line.claim().item(), line.claim().quantity()))
                      .collect(Collectors.toSet()));
    }

    private Outcome<List<ClaimRow>> confirmLate(Draft draft, List<ClaimRow> lines) {
      List<ClaimRow> live = lines.stream().filter(Holds::isLive).toList();
      if (draft.phase() == Phase.PAUSED || draft.before().gaps().halted()) {
        return new Outcome.Refused<>(Refusal.PAUSED.about(live.get(0).claim()));
      }
      List<Refusal> faults =
          Grants.obstacles(
              draft, live.get(0).holder(), live.stream().map(row -> again(draft, row)).toList());
      if (!faults.isEmpty()) {
        ClaimRecord claim = live.get(0).claim();
        String detail = Refusal.because(claim).detail() + ", and " + faults.get(0).detail();
        return new Outcome.Refused<>(Refusal.about(claim, Code.HOLD_EXPIRED, detail));
      }
      return eachLive(
          lines,
          row ->
              confirm(
                  draft,
                  row,
                  Grants.chargesAgain(draft, again(draft, row)),
                  EventType.CLAIM_CONFIRMED_LATE));
    }

    private static Grants.Want again(Draft draft, ClaimRow row) {
      return new Grants.Want(draft.item(row.claim().itemNo()), row.claim().quantity(), row);
    }

    private ClaimRow confirm(Draft draft, ClaimRow row, List<Charge> charges, EventType type) {
      ClaimRecord confirmed = row.claim().with(ClaimState.CONFIRMED, draft.now(), 0);
      return Grants.move(draft, row, charges, new Change.Moved(type, confirmed), request.note());
    }
  }

  public record Cancel(CancelRequest request) implements Step {
    @Override
    public Outcome<List<ClaimRow>> take(Draft draft, List<ClaimRow> lines) {
      Claim leading = basket(lines).leading();
      if (leading.state() == ClaimState.CANCELLED) {
        return new Outcome.Repeated<>(lines);
      }
      if (leading.state() == ClaimState.CONFIRMED && !request.refund()) {
        return refused(leading);
      }
      return eachLive(lines, row -> cancel(draft, row));
    }

    private ClaimRow cancel(Draft draft, ClaimRow row) {
      ClaimRecord from = row.claim();
      ClaimRecord to = from.with(ClaimState.CANCELLED, from.confirmedMillis(), draft.now());
      return from.state() == ClaimState.CONFIRMED
          ? Grants.refund(draft, row, to, new Refund(from.units(), true), request.note())
          : Grants.move(
              draft,
              row,
              row.charges(),
              new Change.Moved(EventType.CLAIM_CANCELLED, to),
              request.note());
    }
  }

  public record Extend(Duration hold, Note note) implements Step {
    public Extend {
      Inputs.duration("hold", hold, Inputs.DAYS_MAX);
      requireNonNull(note);
    }

    @Override
    public Outcome<List<ClaimRow>> take(Draft draft, List<ClaimRow> lines) {
      Claim leading = basket(lines).leading();
      if (leading.state() == ClaimState.CONFIRMED) {
        return new Outcome.Refused<>(
            Refusal.about(
                leading,
                Code.CLAIM_CONFIRMED,
                "the claim is confirmed, and has no hold to extend"));
      }
      if (leading.state() != ClaimState.HELD) {
        return refused(leading);
      }
      long until =
          Math.min(
              draft.now() + hold.toMillis(),
              lines.get(0).claim().createdMillis() + holdMax(draft.settings()).toMillis());
      if (until <= requireNonNull(leading.expiresAt()).toEpochMilli()) {
        return new Outcome.Repeated<>(lines);
      }
      return eachLive(
          lines,
          row -> {
            ClaimRecord extended = row.claim().with(ClaimState.HELD, until, 0, 0, 0);
            return Grants.move(draft, row, row.charges(), new Change.Extended(extended), note);
          });
    }

    private static Duration holdMax(Settings settings) {
      Duration hold = requireNonNullElse(settings.hold(), HOLD_MAX);
      return requireNonNullElse(settings.holdMax(), hold.compareTo(HOLD_MAX) > 0 ? hold : HOLD_MAX);
    }
  }

  /** Returns the claim with an id, or throws {@code not_found}. */
  static ClaimRow find(Draft draft, String id) {
    if (draft.rows().find(RowIds.seqOf(RowIds.CLAIM, id)) instanceof ClaimRow row
        && row.claim().id().equals(id)) {
      return row;
    }
    throw Errors.noClaim(draft.id(), id);
  }

  static BasketRecord basket(List<ClaimRow> lines) {
    return new BasketRecord(
        lines.size() == 1
            ? List.of(lines.get(0).claim())
            : lines.stream().<Claim>map(ClaimRow::claim).toList());
  }

  static boolean isLive(ClaimRow line) {
    return line.claim().state() != ClaimState.CANCELLED;
  }

  private static Outcome<List<ClaimRow>> eachLive(
      List<ClaimRow> lines, UnaryOperator<ClaimRow> change) {
    List<ClaimRow> changed = new ArrayList<>(lines);
    changed.replaceAll(line -> isLive(line) ? change.apply(line) : line);
    return new Outcome.Done<>(changed);
  }

  private static Outcome<List<ClaimRow>> refused(Claim because) {
    return new Outcome.Refused<>(Refusal.because(because));
  }
}
