package dev.doorbuster.drill.check;

import dev.doorbuster.drill.history.Call;
import dev.doorbuster.drill.history.Change;
import dev.doorbuster.drill.history.Grant;
import dev.doorbuster.drill.history.Ledger;
import dev.doorbuster.drill.history.Request.Op;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** No code has two owners, even across lost commits, and every unit that was paid for has one. */
record CodeCheck(Ledger ledger, Replay replay, Findings findings) {
  /** Takes all calls, and those among them whose commits cannot have been lost. */
  void run(List<Call> calls, List<Call> intact) {
    Map<String, String> loadedTo = new HashMap<>();
    calls.forEach(
        call -> call.request().loads().forEach(code -> loadedTo.put(code, call.request().item())));
    Map<String, Set<String>> owners = new HashMap<>();
    Stream.concat(
            ledger.claims().stream(),
            calls.stream().flatMap(call -> call.answer().claims().stream()))
        .distinct()
        .forEach(
            claim -> {
              checkCount(claim, loadedTo);
              claim
                  .codes()
                  .forEach(
                      code ->
                          owners
                              .computeIfAbsent(code, first -> new TreeSet<>())
                              .add("claim " + claim.id()));
            });
    // An admin who withdraws the next codes after a loss is meant to get those that were shown.
    for (Call call : intact) {
      call.answer()
          .withdrawn()
          .forEach(
              code ->
                  owners
                      .computeIfAbsent(code, first -> new TreeSet<>())
                      .add("withdrawal " + call.request().key()));
    }
    owners.forEach(
        (code, all) -> {
          if (all.size() > 1) {
            findings.broken(Promise.NEVER_OVERSOLD, "code " + code + " went to " + all);
          }
        });
    checkStable(intact);
    ledger.changes().stream()
        .filter(change -> change.claim() != null && !change.claim().codes().isEmpty())
        .forEach(change -> findings.broken(Promise.HONEST_ANSWERS, change + " shows codes"));
  }

  private void checkCount(Grant claim, Map<String, String> loadedTo) {
    long owed = claim.paid() && ledger.terms().hasCodes(claim.item()) ? claim.quantity() : 0;
    long good =
        claim.codes().stream()
            .distinct()
            .filter(code -> claim.item().equals(loadedTo.get(code)))
            .count();
    if (claim.codes().size() != owed || good != owed) {
      findings.broken(
          Promise.GRANT_IS_DURABLE, claim + " should have " + owed + " of its item's codes");
    }
  }

  private void checkStable(List<Call> intact) {
    Map<String, List<String>> stored = new HashMap<>();
    ledger.claims().forEach(claim -> stored.put(claim.id(), claim.codes()));
    for (Call call : intact) {
      boolean other =
          call.answer().claims().stream()
              .anyMatch(claim -> claim.paid() && !claim.codes().equals(stored.get(claim.id())));
      long taken = -replay.changes(call.request().key()).stream().mapToLong(Change::delta).sum();
      if (other
          || (call.request().op() == Op.WITHDRAW_CODES
              && call.answer().succeeded()
              && taken != call.answer().withdrawn().size())) {
        findings.broken(Promise.REPEAT_IS_SAFE, "the ledger has other codes than " + call);
      }
    }
  }
}
