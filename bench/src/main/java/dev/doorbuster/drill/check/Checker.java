package dev.doorbuster.drill.check;

import dev.doorbuster.drill.history.Call;
import dev.doorbuster.drill.history.History;
import dev.doorbuster.drill.history.History.Quota;
import dev.doorbuster.drill.history.Ledger;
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
      Replay replay = new Replay(ledger);
      new LedgerCheck(ledger, replay, findings).run();
      new DrawCheck(ledger, replay, findings).run();
      new CauseCheck(ledger, calls, findings).run();
      new AnswerCheck(replay, new Order(ledger, calls), findings).run(calls);
    }
    for (Quota quota : history.quotas()) {
      new QuotaCheck(quota, callsTo(history, quota.policy()), into(violations, quota.policy()))
          .run();
    }
    return violations;
  }

  private static Findings into(List<Violation> violations, String target) {
    return (promise, evidence) -> violations.add(new Violation(promise, target, evidence));
  }

  private static List<Call> callsTo(History history, String target) {
    return history.calls().stream().filter(call -> call.request().target().equals(target)).toList();
  }
}
