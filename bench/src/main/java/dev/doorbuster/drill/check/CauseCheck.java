package dev.doorbuster.drill.check;

import dev.doorbuster.drill.history.Answer.Outcome;
import dev.doorbuster.drill.history.Call;
import dev.doorbuster.drill.history.Change;
import dev.doorbuster.drill.history.Grant;
import dev.doorbuster.drill.history.Ledger;
import dev.doorbuster.drill.history.Request;
import dev.doorbuster.drill.history.Request.Op;
import dev.doorbuster.drill.history.Spin;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Every change must stem from one call, which asked for it and was not told that it took nothing.
 *
 * @param intactMicros from when commits may be lost for good
 */
record CauseCheck(Ledger ledger, List<Call> calls, long intactMicros, Findings findings) {
  /** How old a call must be before its caller may count on it never being committed. */
  private static final long FINAL_AFTER_MICROS = 15_000_000;

  /** Between the recorder's clock and the database's. The nodes' skew is far larger. */
  static final long CLOCK_TOLERANCE_MICROS = 2_000_000;

  private static final Map<String, Set<Op>> CAUSES =
      Map.ofEntries(
          Map.entry("claim.held", Set.of(Op.CLAIM, Op.BASKET, Op.DRAW, Op.DRAW_BATCH)),
          Map.entry(
              "claim.confirmed",
              Set.of(
                  Op.CLAIM,
                  Op.BASKET,
                  Op.DRAW,
                  Op.DRAW_BATCH,
                  Op.CONFIRM,
                  Op.CONFIRM_LATE,
                  Op.CONFIRM_BASKET)),
          Map.entry("claim.confirmed_late", Set.of(Op.CONFIRM_LATE)),
          Map.entry("claim.extended", Set.of(Op.EXTEND, Op.EXTEND_BASKET)),
          Map.entry(
              "claim.cancelled", Set.of(Op.CANCEL, Op.REFUND, Op.CANCEL_BASKET, Op.CHANGE_BASKET)),
          Map.entry("claim.changed", Set.of(Op.CHANGE_BASKET)),
          Map.entry("claim.partly_refunded", Set.of(Op.PART_REFUND, Op.WRITE_OFF)),
          Map.entry("claim.refunded", Set.of(Op.REFUND, Op.PART_REFUND, Op.WRITE_OFF)),
          Map.entry("entry.made", Set.of(Op.ENTER)),
          Map.entry("draw.made", Set.of(Op.DRAW, Op.DRAW_BATCH)),
          Map.entry(
              "item.adjusted",
              Set.of(
                  Op.ADJUST,
                  Op.WRITE_OFF,
                  Op.REFUND,
                  Op.PART_REFUND,
                  Op.LOAD_CODES,
                  Op.WITHDRAW_CODES)),
          Map.entry("item.edited", Set.of(Op.SET_ODDS)),
          Map.entry("campaign.paused", Set.of(Op.PAUSE)),
          Map.entry("campaign.resumed", Set.of(Op.RESUME)),
          Map.entry("lost", Set.of()));

  void run() {
    Map<String, List<Call>> byKey =
        calls.stream().collect(Collectors.groupingBy(call -> call.request().key()));
    Map<List<String>, Long> seen = new HashMap<>();
    for (Change change : ledger.changes()) {
      Set<Op> causes = CAUSES.get(change.type());
      if (causes == null || change.joinsBasket() || needsNoCall(change)) {
        continue;
      }
      List<Call> attempts = byKey.getOrDefault(change.key(), List.of());
      boolean batch = !attempts.isEmpty() && attempts.get(0).request().op() == Op.DRAW_BATCH;
      String line =
          change.claim() == null || change.claim().basket().isEmpty() ? "" : change.claim().item();
      if (seen.merge(List.of(change.type(), change.key(), line), 1L, Long::sum)
          > (batch ? attempts.get(0).request().amount() : 1)) {
        findings.broken(Promise.REPEAT_IS_SAFE, change + " is the second under its key");
      }
      if (attempts.isEmpty()
          || !causes.contains(attempts.get(0).request().op())
          || !matches(attempts.get(0).request(), change)) {
        findings.broken(Promise.HONEST_ANSWERS, "nobody asked for " + change);
      } else if (attempts.stream().noneMatch(call -> call.answer().mayHaveActed())) {
        findings.broken(
            Promise.HONEST_ANSWERS,
            change + " stems from calls that were told they took nothing: " + attempts);
      } else if (attempts.stream().noneMatch(call -> inTime(call, change))) {
        findings.broken(
            Promise.HONEST_ANSWERS, change + " is dated outside its calls: " + attempts);
      }
    }
    byKey.values().forEach(this::checkOneIsFirst);
  }

  /** An offer to a line is for {@link LineCheck} to judge. */
  private boolean needsNoCall(Change change) {
    return (change.type().equals("claim.held")
            && change.claim() != null
            && !change.claim().entry().isEmpty())
        || (intactMicros != Long.MAX_VALUE
            && (change.stopsForLoss() || change.type().equals("lost")));
  }

  private void checkOneIsFirst(List<Call> attempts) {
    if (attempts.get(0).request().op() != Op.CHANGE_BASKET
        && attempts.stream()
                .filter(call -> call.answeredMicros() < intactMicros)
                .filter(call -> call.answer().outcome() == Outcome.DONE)
                .count()
            > 1) {
      findings.broken(
          Promise.REPEAT_IS_SAFE, "two calls were each told to be the first: " + attempts);
    }
  }

  private boolean matches(Request request, Change change) {
    Grant claim = change.claim();
    Spin draw = change.draw();
    return switch (request.op()) {
      case CLAIM, BASKET ->
          claim != null
              && claim.user().equals(request.user())
              && request.wants().getOrDefault(claim.item(), 0L) == claim.quantity()
              && claim.basket().isEmpty() == (request.op() == Op.CLAIM);
      case ENTER ->
          change.entry() != null
              && change.entry().user().equals(request.user())
              && request.wants().equals(Map.of(change.entry().item(), change.entry().quantity()));
      case DRAW, DRAW_BATCH ->
          (claim == null || (claim.user().equals(request.user()) && claim.quantity() == 1))
              && (draw == null || draw.user().equals(request.user()));
      case CANCEL, REFUND ->
          claim == null
              ? ledger.terms().hasCodes(change.item())
              : claim.id().equals(request.subject());
      case CHANGE_BASKET ->
          claim != null
              && claim.basket().equals(request.subject())
              && claim.units() == request.lines().getOrDefault(claim.item(), 0L);
      case WITHDRAW_CODES ->
          change.item().equals(request.item())
              && change.delta() < 0
              && -change.delta() <= request.amount();
      case CONFIRM, CONFIRM_LATE, EXTEND ->
          claim != null
              && (claim.id().equals(request.subject())
                  || inBasket(request.subject(), claim.basket()));
      case CONFIRM_BASKET, CANCEL_BASKET, EXTEND_BASKET ->
          claim != null && claim.basket().equals(request.subject());
      case PART_REFUND, WRITE_OFF ->
          claim == null
              ? change.delta() == -request.amount()
              : claim.id().equals(request.subject()) && change.delta() == request.amount();
      case ADJUST, LOAD_CODES, SET_ODDS ->
          change.item().equals(request.item()) && change.delta() == request.amount();
      case WITHDRAW -> false;
      case PAUSE, RESUME, ACQUIRE -> true;
    };
  }

  private boolean inBasket(String claim, String basket) {
    return !basket.isEmpty()
        && ledger.claims().stream()
            .anyMatch(row -> row.id().equals(claim) && row.basket().equals(basket));
  }

  private static boolean inTime(Call call, Change change) {
    // A call that got no answer may have lain unread at a frozen node for any length of time.
    boolean unanswered = call.answer().outcome() == Outcome.LOST;
    long latest =
        Math.max(
            call.answeredMicros() + CLOCK_TOLERANCE_MICROS, call.sentMicros() + FINAL_AFTER_MICROS);
    return call.answer().mayHaveActed()
        && change.atMicros() >= call.sentMicros() - CLOCK_TOLERANCE_MICROS
        && (unanswered || change.atMicros() <= latest);
  }
}
