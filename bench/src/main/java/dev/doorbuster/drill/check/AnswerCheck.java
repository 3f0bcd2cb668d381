package dev.doorbuster.drill.check;

import dev.doorbuster.drill.history.Answer;
import dev.doorbuster.drill.history.Call;
import dev.doorbuster.drill.history.Change;
import dev.doorbuster.drill.history.Grant;
import dev.doorbuster.drill.history.Request;
import dev.doorbuster.drill.history.Request.Op;
import dev.doorbuster.drill.history.Spin;
import dev.doorbuster.drill.history.Terms;
import dev.doorbuster.drill.history.Turn;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Every answer must be true of the ledger at some version that its call can have seen. */
record AnswerCheck(Replay replay, Seeded seeded, Order order, Findings findings) {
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
    List<Grant> claims = call.answer().claims();
    Turn entry = call.answer().entry();
    Versions versions = order.between(call.sentMicros(), call.answeredMicros());
    if (!recorded(call, versions) || !claims.stream().allMatch(this::kept)) {
      findings.broken(Promise.GRANT_IS_DURABLE, "the ledger does not bear out " + call);
    } else if (versions.isEmpty()
        || !claims.stream().allMatch(claim -> shownTruly(claim, call, versions))
        || (entry != null
            && !replay.entryState(entry.id()).ever(versions, entry.state()::equals))) {
      findings.broken(Promise.HONEST_ANSWERS, "not true at " + versions + ": " + call);
    }
  }

  private boolean recorded(Call call, Versions versions) {
    Request request = call.request();
    Answer answer = call.answer();
    List<Grant> claims = answer.claims();
    List<Change> changes = replay.changes(request.key());
    Turn entry = answer.entry();
    return switch (request.op()) {
      case CLAIM, BASKET ->
          claims.size() == request.wants().size()
              && claims.stream().allMatch(claim -> claim.key().equals(request.key()));
      case ENTER ->
          entry != null
              && changes.stream().anyMatch(change -> entry.in(Turn.WAITING).equals(change.entry()));
      case DRAW, DRAW_BATCH ->
          answer.draws().size() == request.amount()
              && answer.draws().equals(replay.draws(request.key()))
              && answer.draws().stream()
                  .map(Spin::prize)
                  .filter(prize -> !prize.isEmpty())
                  .toList()
                  .equals(claims.stream().map(Grant::item).toList());
      case CONFIRM, CONFIRM_LATE, CONFIRM_BASKET -> left(call, Grant.CONFIRMED);
      case CANCEL, REFUND, CANCEL_BASKET -> left(call, Grant.CANCELLED);
      case EXTEND, EXTEND_BASKET -> {
        long until =
            call.sentMicros() + request.amount() * 1_000 - CauseCheck.CLOCK_TOLERANCE_MICROS;
        yield left(call, Grant.HELD)
            && claims.stream()
                .allMatch(claim -> claim.units() == 0 || claim.expiresAtMicros() >= until);
      }
      case ADJUST, PART_REFUND -> changes.size() == 1;
      case WRITE_OFF -> changes.size() == 2;
      case WITHDRAW -> replay.entryState(request.subject()).ever(versions, Turn.WITHDRAWN::equals);
      case SET_ODDS ->
          replay.rolls(request.item()).ever(versions, rolls -> rolls == request.amount());
      case PAUSE -> replay.state().ever(versions, Replay.PAUSED::equals);
      case RESUME -> replay.state().ever(versions, Replay.OPEN::equals);
      case ACQUIRE -> false;
    };
  }

  /** Tells whether the answer has the claims asked about: in the state, or cancelled singly. */
  private boolean left(Call call, String state) {
    List<Grant> claims = call.answer().claims();
    return claims.stream().map(Grant::id).toList().equals(subjects(call.request()))
        && claims.stream().anyMatch(claim -> claim.state().equals(state))
        && claims.stream()
            .allMatch(
                claim -> claim.state().equals(state) || claim.state().equals(Grant.CANCELLED));
  }

  private void checkRefusal(Call call) {
    Versions versions =
        order.between(call.sentMicros() - REFUSAL_SLACK_MICROS, call.answeredMicros());
    List<Change> granted = replay.changes(call.request().key());
    // From the change that its key made on, the only right answer is the repeat.
    Versions unspent = granted.isEmpty() ? versions : versions.before(granted.get(0).seq());
    if (justified(call, unspent)) {
      return;
    }
    if (!granted.isEmpty() && (unspent.isEmpty() || justified(call, versions))) {
      findings.broken(
          Promise.REPEAT_IS_SAFE,
          "a repeat of change " + granted.get(0).seq() + " was refused: " + call);
    } else {
      findings.broken(Promise.NEVER_UNDERSOLD, "nothing at " + versions + " justifies " + call);
    }
  }

  private boolean justified(Call call, Versions versions) {
    Request request = call.request();
    Op op = request.op();
    boolean buying = op == Op.CLAIM || op == Op.BASKET;
    boolean drawing = op == Op.DRAW || op == Op.DRAW_BATCH;
    boolean extending = op == Op.EXTEND || op == Op.EXTEND_BASKET;
    boolean refunding = op == Op.PART_REFUND || op == Op.WRITE_OFF;
    boolean needsHold =
        extending || op == Op.CONFIRM || op == Op.CONFIRM_LATE || op == Op.CONFIRM_BASKET;
    List<String> subjects = subjects(request);
    return switch (call.answer().code()) {
      case "sold_out" -> buying && anyShort(request.wants(), versions);
      case "below_committed" ->
          op == Op.ADJUST
              && replay
                  .available(request.item())
                  .ever(versions, units -> units < -request.amount());
      case "user_limit" ->
          op == Op.ENTER
              ? cannotWait(request, versions)
              : buying
                  && replay.overLimit(
                      request.user(), request.key(), request.wants(), false, versions);
      case "no_chances" ->
          drawing
              && replay
                  .drawsMade(request.user())
                  .ever(versions, made -> made + request.amount() > replay.terms().chances());
      case "paused" ->
          (buying || drawing || op == Op.ENTER || op == Op.CONFIRM_LATE)
              && replay.state().ever(versions, Replay.PAUSED::equals);
      case "not_paused" -> op == Op.SET_ODDS && replay.state().ever(versions, Replay.OPEN::equals);
      case "not_started" ->
          replay.drawn().ever(versions, drawn -> !drawn)
              && (buying
                  || (op == Op.ENTER
                      && call.answeredMicros() + CauseCheck.CLOCK_TOLERANCE_MICROS
                          >= replay.terms().extras().closesAtMillis() * 1_000));
      case "already_entered" ->
          op == Op.ENTER
              && replay
                  .userWaiting(request.user(), request.item())
                  .ever(versions, units -> units > 0);
      case "in_use" ->
          op == Op.WITHDRAW
              && replay
                  .entryState(request.subject())
                  .ever(versions, Set.of(Turn.SERVED, Turn.SKIPPED)::contains);
      case "hold_expired" ->
          needsHold
              && subjects.stream().anyMatch(id -> wasIn(Grant.EXPIRED, id, call, versions))
              && (op != Op.CONFIRM_LATE || cannotRevive(call, versions));
      case "claim_cancelled" ->
          needsHold && subjects.stream().allMatch(id -> wasIn(Grant.CANCELLED, id, call, versions));
      case "claim_confirmed" ->
          (op == Op.CANCEL || op == Op.CANCEL_BASKET || extending)
              && subjects.stream().anyMatch(id -> wasIn(Grant.CONFIRMED, id, call, versions));
      case "not_confirmed" ->
          refunding
              && Stream.of(Grant.HELD, Grant.EXPIRED, Grant.CANCELLED)
                  .anyMatch(state -> wasIn(state, request.subject(), call, versions));
      case "over_refund" ->
          refunding
              && replay
                  .claim(request.subject())
                  .ever(versions, claim -> claim.units() < request.amount());
      default -> false;
    };
  }

  /** Returns the ids of the claims that a step is about. */
  private List<String> subjects(Request request) {
    return switch (request.op()) {
      case CONFIRM_BASKET, CANCEL_BASKET, EXTEND_BASKET -> replay.lines(request.subject());
      default -> List.of(request.subject());
    };
  }

  private boolean cannotWait(Request request, Versions versions) {
    Terms terms = replay.terms();
    long units = request.amount();
    Timeline<Long> waiting = replay.deviceWaiting(request.device(), request.item());
    return units > Math.min(terms.userLimit(), terms.lot(request.item()).userLimit())
        || terms.capsOn(request.item()).stream()
            .anyMatch(
                cap ->
                    waiting.ever(
                        versions, then -> (cap.perDevice() ? then : 0) + units > cap.max()));
  }

  /** A line of a basket comes back with all the others that were not cancelled, or not at all. */
  private boolean cannotRevive(Call call, Versions versions) {
    String id = call.request().subject();
    Grant claim = replay.claim(id).last();
    Map<String, Long> wants = new HashMap<>();
    for (String line : claim.basket().isEmpty() ? List.of(id) : replay.lines(claim.basket())) {
      if (!replay.claim(line).at(versions.first()).state().equals(Grant.CANCELLED)) {
        wants.put(replay.claim(line).last().item(), replay.claim(line).last().quantity());
      }
    }
    long earliestMillis = (call.sentMicros() - CauseCheck.CLOCK_TOLERANCE_MICROS) / 1_000;
    Terms.Lot lot = replay.terms().lot(claim.item());
    long unreleased = seeded.heldBack(lot, Math.max(earliestMillis, lot.startsAtMillis()));
    return anyShort(wants, versions)
        || anyShort(Map.of(claim.item(), claim.quantity() + unreleased), versions)
        || replay.overLimit(claim.user(), claim.key(), wants, true, versions);
  }

  private boolean anyShort(Map<String, Long> wants, Versions versions) {
    return wants.entrySet().stream()
        .anyMatch(
            line -> replay.onSale(line.getKey()).ever(versions, units -> units < line.getValue()));
  }

  /** Tells whether the ledger has the claim, with a hold at least as long. */
  private boolean kept(Grant claim) {
    return replay.has(claim)
        && replay.claim(claim.id()).last().expiresAtMicros() >= claim.expiresAtMicros();
  }

  private boolean shownTruly(Grant claim, Call call, Versions versions) {
    return wasIn(claim.state(), claim.id(), call, versions)
        && replay.claim(claim.id()).ever(versions, then -> then.refunded() == claim.refunded());
  }

  /** A hold counts as expired from its time on, whether or not a change says so yet. */
  private boolean wasIn(String state, String id, Call call, Versions versions) {
    boolean due =
        state.equals(Grant.EXPIRED)
            && replay.claim(id).last().expiresAtMicros()
                <= call.answeredMicros() + CauseCheck.CLOCK_TOLERANCE_MICROS;
    return replay
        .claim(id)
        .ever(
            versions,
            then -> then.state().equals(state) || (due && then.state().equals(Grant.HELD)));
  }
}
