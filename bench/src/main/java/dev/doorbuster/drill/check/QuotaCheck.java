package dev.doorbuster.drill.check;

import dev.doorbuster.drill.history.Answer.Outcome;
import dev.doorbuster.drill.history.Call;
import dev.doorbuster.drill.history.History.Quota;
import java.util.List;

/** Holds a fixed-window limiter to its limit, wherever it puts the edges of its windows. */
record QuotaCheck(Quota quota, List<Call> calls, Findings findings) {
  /** Redis keeps time in milliseconds, on a clock of its own. */
  private static final long TOLERANCE_MICROS = 50_000;

  void run() {
    List<Call> allowed = calls.stream().filter(call -> call.answer().succeeded()).toList();
    for (Call first : allowed) {
      // A span as long as one window touches two of them.
      long end = first.sentMicros() + quota.windowMicros() - TOLERANCE_MICROS;
      long passed =
          allowed.stream()
              .filter(
                  call -> call.sentMicros() >= first.sentMicros() && call.answeredMicros() <= end)
              .count();
      if (passed > 2 * quota.limit()) {
        findings.broken(
            Promise.LIMIT_HOLDS,
            "%d calls passed within the length of one window of %d"
                .formatted(passed, quota.limit()));
        break;
      }
    }
    calls.stream()
        .filter(call -> call.answer().outcome() == Outcome.REFUSED)
        .forEach(this::checkRefusal);
  }

  private void checkRefusal(Call refusal) {
    long start = refusal.sentMicros() - quota.windowMicros() - TOLERANCE_MICROS;
    long spent =
        calls.stream()
            .filter(call -> call.answer().mayHaveActed())
            .filter(
                call ->
                    call.answeredMicros() >= start && call.sentMicros() <= refusal.answeredMicros())
            .count();
    if (spent < quota.limit()) {
      findings.broken(
          Promise.LIMIT_REOPENS,
          "%s was refused, though only %d of %d had passed in the window before it"
              .formatted(refusal.request().key(), spent, quota.limit()));
    }
  }
}
