package dev.doorbuster.drill.check;

import dev.doorbuster.drill.history.Answer;
import dev.doorbuster.drill.history.Answer.Outcome;
import dev.doorbuster.drill.history.Call;
import dev.doorbuster.drill.history.Change;
import dev.doorbuster.drill.history.Grant;
import dev.doorbuster.drill.history.Ledger;
import dev.doorbuster.drill.history.Loss;
import java.util.List;

/**
 * What is still promised when a node dies in a failover that loses commits. If a surviving node saw
 * a claim that is gone, the campaign is paused before it sells again. The survivors log their own.
 */
record LossCheck(Ledger ledger, Replay replay, Loss loss, Findings findings) {
  /** Takes the calls that were answered once the replica had fallen behind. */
  void run(List<Call> calls) {
    boolean paused = ledger.changes().stream().anyMatch(Change::stopsForLoss);
    for (Call call : calls) {
      Answer answer = call.answer();
      // What was lost is not found, and its id may have gone to something else.
      if (answer.outcome() == Outcome.UNEXPECTED && !answer.code().startsWith("404 ")) {
        findings.broken(Promise.HONEST_ANSWERS, "no such answer is allowed: " + call);
      }
      if (paused
          && call.sentMicros() > loss.movedMicros()
          && answer.outcome() == Outcome.DONE
          && makesClaims(call)) {
        findings.broken(Promise.NEVER_OVERSOLD, "sold over lost commits: " + call);
      }
      for (Grant claim : answer.claims()) {
        if (call.node() != loss.killedNode() && !replay.has(claim)) {
          checkLost(call, claim, paused);
        }
      }
    }
  }

  private void checkLost(Call call, Grant claim, boolean paused) {
    if (!paused) {
      findings.broken(Promise.GRANT_IS_DURABLE, "no pause, though a survivor saw " + claim);
    } else if (call.answer().outcome() == Outcome.DONE
        && makesClaims(call)
        && !loss.logged()
            .contains(Loss.name(ledger.terms().campaign(), claim.key(), claim.item()))) {
      findings.broken(Promise.GRANT_IS_DURABLE, "neither put back nor logged: " + call);
    }
  }

  private static boolean makesClaims(Call call) {
    return !call.request().user().isEmpty() && !call.answer().claims().isEmpty();
  }
}
