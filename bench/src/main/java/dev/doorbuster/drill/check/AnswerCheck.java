package dev.doorbuster.drill.check;

import dev.doorbuster.drill.history.Call;
import dev.doorbuster.drill.history.Change;
import dev.doorbuster.drill.history.Grant;
import dev.doorbuster.drill.history.Request;
import dev.doorbuster.drill.history.Request.Op;
import dev.doorbuster.drill.history.Spin;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Every answer must be true of the ledger at some version that its call can have seen. */
record AnswerCheck(Replay replay, Order order, Findings findings) {
  /** The one slack in the promises: a refusal may go by the ledger as it stood a second earlier. */
  private static final long REFUSAL_SLACK_MICROS = 1_000_000;

  void run(List<Call> calls) {
    for (Call call : calls) {
      switch (call.answer().outcome()) {
        case DONE, REPEATED -> checkSuccess(call);
        case REFUSED -> checkRefusal(call);
        case UNEXPECTED ->
            findings.broken(Promise.HONEST_ANSWERS, "no such answer is allowed: " + call);
        case DECLINED, UNKNOWN, LOST -> {} // They say nothing of the ledger's state.
      }
    }
  }

  private void checkSuccess(Call call) {
    Request request = call.request();
    Grant claim = call.answer().claim();
    Spin draw = call.answer().draw();
    Versions versions = order.between(call.sentMicros(), call.answeredMicros());
    boolean recorded =
        switch (request.op()) {
          case CLAIM -> claim != null && claim.key().equals(request.key());
          case DRAW ->
              draw != null
                  && draw.equals(replay.draw(request.key()))
                  && draw.prize().equals(claim == null ? "" : claim.item());
          case CONFIRM, CONFIRM_LATE -> is(claim, request.claim(), Grant.CONFIRMED);
          case CANCEL, REFUND -> is(claim, request.claim(), Grant.CANCELLED);
          case ADJUST -> replay.firstChange(request.key()) != null;
          case PAUSE -> replay.state().ever(versions, Replay.PAUSED::equals);
          case RESUME -> replay.state().ever(versions, Replay.OPEN::equals);
          case ACQUIRE -> false;
        };
    if (!recorded || (claim != null && !inLedger(claim))) {
      findings.broken(Promise.GRANT_IS_DURABLE, "the ledger does not bear out " + call);
    } else if (versions.isEmpty()
        || (claim != null && !wasIn(claim.state(), claim.id(), call, versions))) {
      findings.broken(Promise.HONEST_ANSWERS, "not true at " + versions + ": " + call);
    }
  }

  private void checkRefusal(Call call) {
    Versions versions =
        order.between(call.sentMicros() - REFUSAL_SLACK_MICROS, call.answeredMicros());
    Change granted = replay.firstChange(call.request().key());
    // From the change that its key made on, the only right answer is the repeat.
    Versions unspent = granted == null ? versions : versions.before(granted.seq());
    if (justified(call, unspent)) {
      return;
    }
    if (granted != null && (unspent.isEmpty() || justified(call, versions))) {
      findings.broken(
          Promise.REPEAT_IS_SAFE, "a repeat of change " + granted.seq() + " was refused: " + call);
    } else {
      findings.broken(Promise.NEVER_UNDERSOLD, "nothing at " + versions + " justifies " + call);
    }
  }

  private boolean justified(Call call, Versions versions) {
    Request request = call.request();
    Op op = request.op();
    boolean confirm = op == Op.CONFIRM || op == Op.CONFIRM_LATE;
    return switch (call.answer().code()) {
      case "sold_out" -> op == Op.CLAIM && fewerThan(request.amount(), request.item(), versions);
      case "below_committed" ->
          op == Op.ADJUST && fewerThan(-request.amount(), request.item(), versions);
      case "user_limit" ->
          op == Op.CLAIM
              && replay.overLimit(request.user(), request.item(), request.amount(), versions);
      case "no_chances" ->
          replay.drawsMade(request.user()).ever(versions, made -> made >= replay.terms().chances());
      case "paused" ->
          (op == Op.CLAIM || op == Op.DRAW || op == Op.CONFIRM_LATE)
              && replay.state().ever(versions, Replay.PAUSED::equals);
      case "hold_expired" ->
          confirm
              && wasIn(Grant.EXPIRED, request.claim(), call, versions)
              && (op == Op.CONFIRM || cannotRevive(request.claim(), versions));
      case "claim_cancelled" -> confirm && wasIn(Grant.CANCELLED, request.claim(), call, versions);
      case "claim_confirmed" ->
          op == Op.CANCEL && wasIn(Grant.CONFIRMED, request.claim(), call, versions);
      default -> false;
    };
  }

  private boolean cannotRevive(String id, Versions versions) {
    Grant claim = Objects.requireNonNull(replay.claims().get(id));
    return fewerThan(claim.quantity(), claim.item(), versions)
        || replay.overLimit(claim.user(), claim.item(), claim.quantity(), versions)
        || replay.state().ever(versions, Replay.PAUSED::equals);
  }

  private boolean fewerThan(long units, String item, Versions versions) {
    return replay.available(item).ever(versions, available -> available < units);
  }

  private boolean inLedger(Grant claim) {
    Grant stored = replay.claims().get(claim.id());
    return stored != null && stored.sameClaimAs(claim);
  }

  /** A hold counts as expired from its time on, whether or not a change says so yet. */
  private boolean wasIn(String state, String id, Call call, Versions versions) {
    Grant claim = replay.claims().get(id);
    boolean due =
        claim != null
            && state.equals(Grant.EXPIRED)
            && claim.expiresAtMicros() <= call.answeredMicros() + CauseCheck.CLOCK_TOLERANCE_MICROS;
    return replay
        .claimState(id)
        .ever(versions, then -> then.equals(state) || (due && then.equals(Grant.HELD)));
  }

  private static boolean is(@Nullable Grant claim, String id, String state) {
    return claim != null && claim.id().equals(id) && claim.state().equals(state);
  }
}
