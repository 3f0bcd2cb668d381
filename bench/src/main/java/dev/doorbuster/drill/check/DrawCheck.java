package dev.doorbuster.drill.check;

import dev.doorbuster.drill.history.Change;
import dev.doorbuster.drill.history.Ledger;
import dev.doorbuster.drill.history.Spin;
import dev.doorbuster.drill.history.Terms;
import dev.doorbuster.drill.history.Terms.Lot;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Works every draw out again, from the revealed seed and the ledger as it then stood. */
record DrawCheck(Ledger ledger, Replay replay, Findings findings) {
  private static final long ROLLS = 1_000_000_000;

  void run() {
    Map<String, Long> misses = new HashMap<>();
    List<Change> changes = ledger.changes();
    for (int i = 0; i < changes.size(); i++) {
      Change change = changes.get(i);
      Spin spin = change.draw();
      if (spin != null) {
        // A win is two changes: the draw, and then its claim.
        Change next = i + 1 < changes.size() ? changes.get(i + 1) : change;
        String claimed =
            next.claim() != null && next.key().equals(spin.key()) ? next.claim().item() : "";
        long missed = misses.getOrDefault(spin.user(), 0L);
        checkChance(change.seq(), spin);
        checkResult(spin, due(change, spin, missed), claimed);
        boolean miss = spin.prize().isEmpty() || spin.prize().equals(ledger.terms().fallback());
        misses.put(spin.user(), miss ? missed + 1 : 0);
      } else if (change.type().equals("item.edited")
          && !replay.state().at(change.seq()).equals(Replay.PAUSED)) {
        findings.broken(Promise.HONEST_ANSWERS, change + " sets odds while the wheel turns");
      }
    }
  }

  private void checkChance(long seq, Spin spin) {
    long made = replay.drawsMade(spin.user()).at(seq);
    if (made > ledger.terms().chances()) {
      findings.broken(Promise.NEVER_OVERSOLD, spin + " is one more than the user's chances");
    }
    if (!replay.state().at(seq).equals(Replay.OPEN)) {
      findings.broken(Promise.NEVER_OVERSOLD, spin + " was made while the draw was not open");
    }
    long roll = new Seeded(ledger.seed()).below(ROLLS, spin.user() + "\n" + made);
    if (spin.number() != made || spin.roll() != roll) {
      findings.broken(
          Promise.HONEST_ANSWERS, spin + " should have number " + made + " and roll " + roll);
    }
  }

  private void checkResult(Spin spin, String due, String claimed) {
    if (!spin.prize().equals(due)) {
      findings.broken(
          due.isEmpty() ? Promise.NEVER_OVERSOLD : Promise.NEVER_UNDERSOLD,
          spin + " should have won " + (due.isEmpty() ? "nothing" : due));
    }
    if (!spin.prize().equals(claimed)) {
      findings.broken(Promise.GRANT_IS_DURABLE, spin + " has a claim on \"" + claimed + "\"");
    }
  }

  private String due(Change change, Spin spin, long missed) {
    Terms terms = ledger.terms();
    long version = change.seq() - 1;
    String owed = missed >= terms.extras().misses() ? terms.extras().guarantee() : "";
    return Stream.of(owner(spin, version), owed, terms.fallback())
        .filter(item -> !item.isEmpty())
        .filter(
            item ->
                replay.available(item).at(version)
                    > new Seeded(ledger.seed())
                        .heldBack(terms.lot(item), change.atMicros() / 1_000))
        .filter(
            item ->
                !replay.overLimit(
                    spin.user(),
                    spin.key(),
                    Map.of(item, 1L),
                    false,
                    new Versions(version, version)))
        .findFirst()
        .orElse("");
  }

  private String owner(Spin spin, long version) {
    boolean vip = replay.tier(spin.key()).equals(Terms.VIP);
    long end = 0;
    for (Lot lot : ledger.terms().lots()) {
      end += vip && lot.vipRolls() > 0 ? lot.vipRolls() : replay.rolls(lot.item()).at(version);
      if (spin.roll() < end) {
        return lot.item();
      }
    }
    return "";
  }
}
