package dev.doorbuster.drill.check;

import dev.doorbuster.drill.history.Change;
import dev.doorbuster.drill.history.Grant;
import dev.doorbuster.drill.history.Ledger;
import dev.doorbuster.drill.history.Ledger.Counts;
import dev.doorbuster.drill.history.Terms;
import dev.doorbuster.drill.history.Terms.Lot;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Holds the ledger to the rules at every version, and its final rows to its own changes. */
record LedgerCheck(Ledger ledger, Replay replay, boolean lastCrowdCame, Findings findings) {
  private static final Map<String, Set<String>> NEXT_STATES =
      Map.of(
          Replay.NO_CLAIM, Set.of(Grant.HELD, Grant.CONFIRMED),
          Grant.HELD, Set.of(Grant.CONFIRMED, Grant.CANCELLED, Grant.EXPIRED),
          Grant.CONFIRMED, Set.of(Grant.CANCELLED),
          Grant.EXPIRED, Set.of(Grant.CONFIRMED, Grant.CANCELLED));

  void run() {
    long expectedSeq = 1;
    for (Change change : ledger.changes()) {
      if (change.type().equals("lost") ? change.seq() < expectedSeq : change.seq() != expectedSeq) {
        findings.broken(Promise.GRANT_IS_DURABLE, "change " + expectedSeq + " is missing");
      }
      expectedSeq = change.seq() + 1;
      if (change.claim() != null) {
        checkStep(change, change.claim());
      }
      checkStock(change);
    }
    checkClaimRows();
    ledger.terms().lots().forEach(this::checkFinalCounts);
    ledger
        .auditFindings()
        .forEach(text -> findings.broken(Promise.NEVER_OVERSOLD, "the audit says: " + text));
  }

  private void checkStep(Change change, Grant claim) {
    long seq = change.seq();
    Grant earlier = replay.claim(claim.id()).at(seq - 1);
    String before = earlier.state();
    String step =
        "change %d takes claim %s from %s to %s".formatted(seq, claim.id(), before, claim.state());
    boolean allowed =
        switch (change.type()) {
          case "claim.extended", "claim.changed" ->
              before.equals(Grant.HELD) && claim.state().equals(before);
          case "claim.partly_refunded" ->
              before.equals(Grant.CONFIRMED) && claim.state().equals(before) && claim.units() > 0;
          default -> NEXT_STATES.getOrDefault(before, Set.of()).contains(claim.state());
        };
    if (!before.equals(Replay.NO_CLAIM)
        && (claim.quantity() != earlier.quantity()) != change.type().equals("claim.changed")) {
      findings.broken(Promise.GRANT_IS_DURABLE, step + ", and its quantity does not fit its type");
    }
    if (before.equals(Replay.NO_CLAIM)
        && change.atMicros() < ledger.terms().extras().startsAtMillis() * 1_000
        && !replay.tier(claim.key()).equals(Terms.VIP)) {
      findings.broken(Promise.NOBODY_PASSED_OVER, step + " before its tier's start");
    }
    if (claim.expiresAtMicros() < earlier.expiresAtMicros()) {
      findings.broken(Promise.GRANT_IS_DURABLE, step + ", and shortens its hold");
    }
    if (change.delta() != 0 && earlier.units() - claim.units() != change.delta()) {
      findings.broken(Promise.NEVER_OVERSOLD, step + ", and refunds other than " + change.delta());
    }
    if (before.equals(Replay.NO_CLAIM) && !replay.drawn().at(seq)) {
      findings.broken(Promise.NOBODY_PASSED_OVER, step + " before the raffle is drawn");
    }
    if (!allowed) {
      findings.broken(Promise.GRANT_IS_DURABLE, step);
    }
    if (claim.state().equals(Grant.EXPIRED) && change.atMicros() < claim.expiresAtMicros()) {
      findings.broken(Promise.GRANT_IS_DURABLE, step + " before its hold has run out");
    }
    String state = replay.state().at(seq);
    boolean lateConfirm = before.equals(Grant.EXPIRED) && claim.units() > 0;
    if ((claim.quantity() > earlier.quantity() && !state.equals(Replay.OPEN))
        || (lateConfirm && state.equals(Replay.PAUSED))) {
      findings.broken(Promise.NEVER_OVERSOLD, step + " while the campaign is " + state);
    }
    if (replay.overLimit(
        claim.user(), claim.key(), Map.of(claim.item(), 0L), false, new Versions(seq, seq))) {
      findings.broken(Promise.NEVER_OVERSOLD, step + " with " + claim.user() + " over a limit");
    }
  }

  private void checkStock(Change change) {
    String item = change.itemTouched();
    long available = replay.available(item).at(change.seq());
    if (available < 0) {
      findings.broken(
          Promise.NEVER_OVERSOLD,
          "change %d puts %s %d over its stock".formatted(change.seq(), item, -available));
    }
  }

  private void checkClaimRows() {
    Map<String, Grant> unmatched = new HashMap<>(replay.claims());
    for (Grant row : ledger.claims()) {
      Grant replayed = unmatched.remove(row.id());
      if (replayed == null
          || !replayed.sameClaimAs(row)
          || !replayed.state().equals(row.state())
          || replayed.units() != row.units()) {
        findings.broken(Promise.GRANT_IS_DURABLE, "the changes give " + replayed + ", not " + row);
      }
    }
    unmatched
        .values()
        .forEach(claim -> findings.broken(Promise.GRANT_IS_DURABLE, "no row for " + claim));
  }

  private void checkFinalCounts(Lot lot) {
    String item = lot.item();
    long held = units(item, Grant.HELD);
    long sold = units(item, Grant.CONFIRMED);
    long available = replay.available(item).last();
    Counts replayed = new Counts(available + held + sold, held, sold);
    Counts stored = ledger.items().get(item);
    if (!replayed.equals(stored)) {
      boolean stranded =
          stored != null && stored.stock() - stored.held() - stored.sold() < available;
      findings.broken(
          stranded ? Promise.NEVER_UNDERSOLD : Promise.NEVER_OVERSOLD,
          "the changes give " + item + " " + replayed + ", not " + stored);
    }
    if (lastCrowdCame && (available > 0 || held > 0)) {
      findings.broken(
          Promise.NEVER_UNDERSOLD,
          "the last crowd left %s with %d available and %d held".formatted(item, available, held));
    }
  }

  private long units(String item, String state) {
    return replay.claims().values().stream()
        .filter(claim -> claim.item().equals(item) && claim.state().equals(state))
        .mapToLong(Grant::units)
        .sum();
  }
}
