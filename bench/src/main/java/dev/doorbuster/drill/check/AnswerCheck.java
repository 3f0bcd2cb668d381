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
import java.util.function.Predicate;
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
          changes.size() == request.wants().size()
              && claims.size() >= changes.size()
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
      case CONFIRM, CONFIRM_LATE, CONFIRM_BASKET ->
          left(call, Grant.CONFIRMED)
              && (request.lines().isEmpty()
                  || replay.cart(request.subject()).last().equals(request.lines()));
      case CHANGE_BASKET ->
          replay
              .cart(request.subject())
              .ever(new Versions(0, versions.last()), request.lines()::equals);
      case WITHDRAW_CODES -> changes.size() == (answer.withdrawn().isEmpty() ? 0 : 1);
      case CANCEL, REFUND, CANCEL_BASKET -> left(call, Grant.CANCELLED);
      case EXTEND, EXTEND_BASKET -> {
        long until =
            call.sentMicros() + request.amount() * 1_000 - CauseCheck.CLOCK_TOLERANCE_MICROS;
        yield left(call, Grant.HELD)
            && claims.stream()
                .allMatch(claim -> claim.units() == 0 || claim.expiresAtMicros() >= until);
      }
      case ADJUST, LOAD_CODES -> changes.size() == 1;
      case PART_REFUND -> !changes.isEmpty();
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
    List<String> subjects = subjects(call.request());
    // Lines can join a basket for as long as it is held.
    int lines =
        state.equals(Grant.HELD) ? Math.min(claims.size(), subjects.size()) : subjects.size();
    return claims.stream().map(Grant::id).toList().equals(subjects.subList(0, lines))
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
    // The repeat of a change tells of a basket that is over by now.
    boolean over =
        call.request().op() == Op.CHANGE_BASKET
            && Set.of("hold_expired", "claim_cancelled").contains(call.answer().code());
    if (justified(call, over ? versions : unspent)) {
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
    boolean changing = op == Op.CHANGE_BASKET;
    boolean needsHold =
        extending
            || changing
            || op == Op.CONFIRM
            || op == Op.CONFIRM_LATE
            || op == Op.CONFIRM_BASKET;
    List<String> subjects = subjects(request);
    return switch (call.answer().code()) {
      case "sold_out" ->
          changing
              ? anyGrowth(request, versions, more -> anyShort(more, versions))
              : buying && anyShort(request.wants(), versions);
      case "basket_changed" ->
          op == Op.CONFIRM_BASKET
              && !request.lines().isEmpty()
              && replay
                  .cart(request.subject())
                  .ever(versions, cart -> !cart.equals(request.lines()));
      case "below_committed" ->
          op == Op.ADJUST
              && replay
                  .available(request.item())
                  .ever(versions, units -> units < -request.amount());
      case "user_limit" ->
          op == Op.ENTER
              ? cannotWait(request, versions)
              : changing
                  ? cannotGrow(request, versions)
                  : buying
                      && replay.overLimit(
                          request.user(), request.key(), request.wants(), false, versions);
      case "no_chances" ->
          drawing
              && replay
                  .drawsMade(request.user())
                  .ever(versions, made -> made + request.amount() > replay.terms().chances());
      case "paused" ->
          (buying || changing || drawing || op == Op.ENTER || op == Op.CONFIRM_LATE)
              && replay.state().ever(versions, Replay.PAUSED::equals);
      case "not_paused" -> op == Op.SET_ODDS && replay.state().ever(versions, Replay.OPEN::equals);
      case "not_started" ->
          (buying && tooEarly(call))
              || (replay.drawn().ever(versions, drawn -> !drawn)
                  && (buying
                      || (op == Op.ENTER
                          && call.answeredMicros() + CauseCheck.CLOCK_TOLERANCE_MICROS
                              >= replay.terms().extras().closesAtMillis() * 1_000)));
      case "already_entered" -> op == Op.ENTER && cannotEnterAgain(request, versions);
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
          (op == Op.CANCEL || op == Op.CANCEL_BASKET || extending || changing)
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
      case CONFIRM_BASKET, CANCEL_BASKET, EXTEND_BASKET, CHANGE_BASKET ->
          replay.lines(request.subject());
      default -> List.of(request.subject());
    };
  }

  private boolean tooEarly(Call call) {
    return !call.request().tier().equals(Terms.VIP)
        && call.sentMicros() - CauseCheck.CLOCK_TOLERANCE_MICROS
            < replay.terms().extras().startsAtMillis() * 1_000;
  }

  private boolean cannotEnterAgain(Request request, Versions versions) {
    List<String> awaited =
        replay.terms().lots().stream()
            .map(Terms.Lot::item)
            .filter(
                item -> replay.userWaiting(request.user(), item).ever(versions, units -> units > 0))
            .toList();
    return awaited.contains(request.item())
        || awaited.size() >= replay.terms().extras().entriesPerUser();
  }

  /** Tests what a change would add to each item, or take away, at each of the versions. */
  private boolean anyGrowth(Request request, Versions versions, Predicate<Map<String, Long>> test) {
    return replay
        .cart(request.subject())
        .ever(
            versions,
            cart -> {
              Map<String, Long> more = new HashMap<>(request.lines());
              cart.forEach((item, units) -> more.merge(item, -units, Long::sum));
              return test.test(more);
            });
  }

  private boolean cannotGrow(Request request, Versions versions) {
    return replay.lines(request.subject()).stream()
        .limit(1)
        .map(line -> replay.claim(line).last())
        .anyMatch(
            first ->
                anyGrowth(
                    request,
                    versions,
                    more -> replay.overLimit(first.user(), first.key(), more, false, versions)));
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
        && replay
            .claim(claim.id())
            .ever(
                versions,
                then -> then.refunded() == claim.refunded() && then.quantity() == claim.quantity());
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
