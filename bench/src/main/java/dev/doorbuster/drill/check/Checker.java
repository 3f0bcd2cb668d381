package dev.doorbuster.drill.check;

import dev.doorbuster.drill.history.Call;
import dev.doorbuster.drill.history.History;
import dev.doorbuster.drill.history.History.Quota;
import dev.doorbuster.drill.history.Ledger;
import dev.doorbuster.drill.history.Loss;
import dev.doorbuster.drill.history.RoomRecord;
import java.util.ArrayList;
import java.util.List;

/** Judges a history. No verdict depends on how fast the machine was. */
public final class Checker {
  private Checker() {}

  public static List<Violation> check(History history) {
    List<Violation> violations = new ArrayList<>();
    for (Ledger ledger : history.ledgers()) {
      String campaign = ledger.terms().campaign();
      Findings findings = into(violations, campaign);
      List<Call> calls = callsTo(history, campaign);
      Replay replay = new Replay(ledger, calls);
      Loss loss = history.loss();
      long intactMicros = loss == null ? Long.MAX_VALUE : loss.fromMicros();
      List<Call> intact =
          calls.stream().filter(call -> call.answeredMicros() < intactMicros).toList();
      new LedgerCheck(ledger, replay, loss == null, findings).run();
      new DrawCheck(ledger, replay, findings).run();
      new WholeCheck(ledger, replay, findings).run(calls);
      new LineCheck(ledger, replay, findings).run(calls);
      new CodeCheck(ledger, replay, findings).run(calls, intact);
      new CauseCheck(ledger, calls, intactMicros, findings).run();
      new AnswerCheck(replay, new Seeded(ledger.seed()), new Order(ledger, intact), findings)
          .run(intact);
      if (loss != null) {
        new LossCheck(ledger, replay, loss, findings)
            .run(calls.stream().filter(call -> call.answeredMicros() >= intactMicros).toList());
      }
    }
    for (Quota quota : history.quotas()) {
      new QuotaCheck(quota, callsTo(history, quota.policy()), into(violations, quota.policy()))
          .run();
    }
    new RoomCheck(history.room(), history.loss() == null, into(violations, RoomRecord.CAMPAIGN))
        .run();
    return violations;
  }

  private static Findings into(List<Violation> violations, String target) {
    return (promise, evidence) -> violations.add(new Violation(promise, target, evidence));
  }

  private static List<Call> callsTo(History history, String target) {
    return history.calls().stream().filter(call -> call.request().target().equals(target)).toList();
  }
}
