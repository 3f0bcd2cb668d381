package dev.doorbuster.drill.check;

import dev.doorbuster.drill.history.Answer;
import dev.doorbuster.drill.history.Answer.Outcome;
import dev.doorbuster.drill.history.Call;
import dev.doorbuster.drill.history.Change;
import dev.doorbuster.drill.history.Grant;
import dev.doorbuster.drill.history.History;
import dev.doorbuster.drill.history.Ledger;
import dev.doorbuster.drill.history.Ledger.Counts;
import dev.doorbuster.drill.history.Request;
import dev.doorbuster.drill.history.Request.Op;
import dev.doorbuster.drill.history.Spin;
import dev.doorbuster.drill.history.Terms;
import dev.doorbuster.drill.history.Terms.Lot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes a history by hand. Calls take a millisecond and follow each other, unless told otherwise.
 */
final class Story {
  static final String ITEM = "phone";
  static final String SEED = "00".repeat(32);

  final List<Call> calls = new ArrayList<>();
  final List<Change> changes = new ArrayList<>();
  final Map<String, Grant> claims = new LinkedHashMap<>();
  final List<String> auditFindings = new ArrayList<>();
  long nowMicros = 100_000_000;
  Counts counts;
  private final Terms terms;
  private long stock;

  Story(Terms terms) {
    this.terms = terms;
    stock = terms.lot(ITEM).stock();
  }

  static Story sale(long stock) {
    return new Story(Terms.sale("c", 0, Terms.UNLIMITED, new Lot(ITEM, stock, Terms.UNLIMITED, 0)));
  }

  static Request claim(String user, String key) {
    return Request.claim("c", key, user, ITEM, 1);
  }

  Story after(long millis) {
    nowMicros += millis * 1_000;
    return this;
  }

  /** Commits a claim, and tells nobody. */
  Grant commit(String user, String key, String state) {
    long expiresAt = state.equals(Grant.HELD) ? nowMicros + 60_000_000 : 0;
    return change(
        "claim." + state,
        key,
        new Grant("" + (claims.size() + 1), user, key, ITEM, 1, state, expiresAt));
  }

  Grant buy(String user, String key) {
    return told(claim(user, key), Outcome.DONE, commit(user, key, Grant.CONFIRMED));
  }

  Grant hold(String user, String key) {
    return told(claim(user, key), Outcome.DONE, commit(user, key, Grant.HELD));
  }

  void settle(Op op, Grant claim, String type, String state) {
    String key = "settle-" + changes.size();
    told(
        Request.settle(op, "c", key, claim.id()), Outcome.DONE, change(type, key, claim.in(state)));
  }

  Grant change(String type, String key, Grant claim) {
    claims.put(claim.id(), claim);
    changes.add(new Change(changes.size() + 1, type, nowMicros, key, claim, null, "", 0));
    return claim;
  }

  void adjust(String key, long delta, Outcome outcome) {
    stock += delta;
    changes.add(
        new Change(changes.size() + 1, "item.adjusted", nowMicros, key, null, null, ITEM, delta));
    told(Request.adjust("c", key, ITEM, delta), Answer.of(outcome, ""));
  }

  void operate(Op op, String type) {
    changes.add(new Change(changes.size() + 1, type, nowMicros, type, null, null, "", 0));
    told(Request.of(op, "c", type), Answer.of(Outcome.DONE, ""));
  }

  void draw(Spin spin) {
    changes.add(
        new Change(changes.size() + 1, "draw.made", nowMicros, spin.key(), null, spin, "", 0));
    Grant claim = spin.prize().isEmpty() ? null : commit(spin.user(), spin.key(), Grant.CONFIRMED);
    told(Request.draw("c", spin.key(), spin.user()), new Answer(Outcome.DONE, "", claim, spin));
  }

  void refuse(Request request, String code) {
    told(request, Answer.of(Outcome.REFUSED, code));
  }

  Grant told(Request request, Outcome outcome, Grant claim) {
    told(request, new Answer(outcome, "", claim, null));
    return claim;
  }

  void told(Request request, Answer answer) {
    calls.add(new Call(request, 0, nowMicros, nowMicros + 1_000, answer));
    after(2);
  }

  History history() {
    Map<String, Counts> stored = new HashMap<>();
    for (Lot lot : terms.lots()) {
      String item = lot.item();
      stored.put(
          item,
          counts != null
              ? counts
              : new Counts(
                  item.equals(ITEM) ? stock : lot.stock(),
                  count(item, Grant.HELD),
                  count(item, Grant.CONFIRMED)));
    }
    Ledger ledger =
        new Ledger(terms, changes, List.copyOf(claims.values()), stored, SEED, auditFindings);
    return new History(calls, List.of(ledger), List.of(), List.of());
  }

  List<Violation> violations() {
    return Checker.check(history());
  }

  private long count(String item, String state) {
    return claims.values().stream()
        .filter(claim -> claim.item().equals(item) && claim.state().equals(state))
        .mapToLong(Grant::units)
        .sum();
  }
}
