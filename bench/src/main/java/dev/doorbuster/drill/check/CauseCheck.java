package dev.doorbuster.drill.check;

import dev.doorbuster.drill.history.Answer.Outcome;
import dev.doorbuster.drill.history.Call;
import dev.doorbuster.drill.history.Change;
import dev.doorbuster.drill.history.Grant;
import dev.doorbuster.drill.history.Ledger;
import dev.doorbuster.drill.history.Request;
import dev.doorbuster.drill.history.Request.Op;
import dev.doorbuster.drill.history.Spin;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Every change must stem from one call, which asked for it and was not told that it took nothing.
 */
record CauseCheck(Ledger ledger, List<Call> calls, Findings findings) {
  /** How old a call must be before its caller may count on it never being committed. */
  private static final long FINAL_AFTER_MICROS = 15_000_000;

  /** Between the recorder's clock and the database's. The nodes' skew is far larger. */
  static final long CLOCK_TOLERANCE_MICROS = 2_000_000;

  private static final Map<String, Set<Op>> CAUSES =
      Map.of(
          "claim.held", Set.of(Op.CLAIM, Op.DRAW),
          "claim.confirmed", Set.of(Op.CLAIM, Op.DRAW, Op.CONFIRM, Op.CONFIRM_LATE),
          "claim.confirmed_late", Set.of(Op.CONFIRM_LATE),
          "claim.cancelled", Set.of(Op.CANCEL, Op.REFUND),
          "claim.refunded", Set.of(Op.REFUND),
          "draw.made", Set.of(Op.DRAW),
          "item.adjusted", Set.of(Op.ADJUST),
          "campaign.paused", Set.of(Op.PAUSE),
          "campaign.resumed", Set.of(Op.RESUME));

  void run() {
    Map<String, List<Call>> byKey =
        calls.stream().collect(Collectors.groupingBy(call -> call.request().key()));
    Set<List<String>> seen = new HashSet<>();
    for (Change change : ledger.changes()) {
      Set<Op> causes = CAUSES.get(change.type());
      if (causes == null) {
        continue;
      }
      if (!seen.add(List.of(change.type(), change.key()))) {
        findings.broken(Promise.REPEAT_IS_SAFE, change + " is the second under its key");
      }
      List<Call> attempts = byKey.getOrDefault(change.key(), List.of());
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

  private void checkOneIsFirst(List<Call> attempts) {
    if (attempts.stream().filter(call -> call.answer().outcome() == Outcome.DONE).count() > 1) {
      findings.broken(
          Promise.REPEAT_IS_SAFE, "two calls were each told to be the first: " + attempts);
    }
  }

  private static boolean matches(Request request, Change change) {
    Grant claim = change.claim();
    Spin draw = change.draw();
    return switch (request.op()) {
      case CLAIM ->
          claim != null
              && claim.user().equals(request.user())
              && claim.item().equals(request.item())
              && claim.quantity() == request.amount();
      case DRAW ->
          (claim == null || (claim.user().equals(request.user()) && claim.quantity() == 1))
              && (draw == null || draw.user().equals(request.user()));
      case CONFIRM, CONFIRM_LATE, CANCEL, REFUND ->
          claim != null && claim.id().equals(request.claim());
      case ADJUST -> change.item().equals(request.item()) && change.delta() == request.amount();
      case PAUSE, RESUME, ACQUIRE -> true;
    };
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
