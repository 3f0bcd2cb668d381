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
 * What is promised when a node dies in a failover that loses commits, and a person gives up on it:
 * nothing is sold again, the campaign is paused, and the survivors log the claims that they kept.
 */
record LossCheck(Ledger ledger, Replay replay, Loss loss, Findings findings) {
  /** Takes the calls that were answered once the replica had fallen behind. */
  void run(List<Call> calls) {
    if (ledger.changes().stream().noneMatch(Change::stopsForLoss)) {
      findings.broken(Promise.NEVER_OVERSOLD, "no pause, though a node's commits may be lost");
    }
    for (Call call : calls) {
      Answer answer = call.answer();
      // What was lost is not found.
      if (answer.outcome() == Outcome.UNEXPECTED && !answer.code().startsWith("404 ")) {
        findings.broken(Promise.HONEST_ANSWERS, "no such answer is allowed: " + call);
      }
      if (call.sentMicros() > loss.movedMicros()
          && answer.outcome() == Outcome.DONE
          && makesClaims(call)) {
        findings.broken(Promise.NEVER_OVERSOLD, "sold over lost commits: " + call);
      }
      for (Grant claim : answer.claims()) {
        if (call.node() != loss.killedNode() && !replay.has(claim)) {
          checkLost(call, claim);
        }
      }
    }
  }

  private void checkLost(Call call, Grant claim) {
    if (call.answer().outcome() == Outcome.DONE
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
