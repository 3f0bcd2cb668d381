package dev.doorbuster.drill.check;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.drill.history.Call;
import dev.doorbuster.drill.history.Change;
import dev.doorbuster.drill.history.Grant;
import dev.doorbuster.drill.history.Ledger;
import dev.doorbuster.drill.history.Request;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Baskets, batches of draws and write-offs are all or none. */
record WholeCheck(Ledger ledger, Replay replay, Findings findings) {
  void run(List<Call> calls) {
    calls.stream().map(Call::request).distinct().forEach(this::checkMadeWhole);
    Set<String> touched = new HashSet<>();
    List<Change> changes = ledger.changes();
    changes.stream().filter(Change::joinsBasket).forEach(change -> checkAskedFor(change, calls));
    for (int i = 0; i < changes.size(); i++) {
      Change change = changes.get(i);
      if (change.claim() != null && !change.claim().basket().isEmpty()) {
        touched.add(change.claim().basket());
      }
      // A step on a basket is a run of changes of one type, with one time.
      Change next = i + 1 < changes.size() ? changes.get(i + 1) : null;
      if (next == null
          || next.atMicros() != change.atMicros()
          || !next.type().equals(change.type())) {
        touched.forEach(basket -> checkInStep(basket, change.seq()));
        touched.clear();
      }
    }
  }

  private void checkMadeWhole(Request request) {
    List<Change> changes = replay.changes(request.key());
    if (changes.isEmpty()) {
      return;
    }
    long last = changes.get(changes.size() - 1).seq();
    boolean together = last - changes.get(0).seq() + 1 == changes.size();
    boolean whole =
        switch (request.op()) {
          case BASKET -> together && changes.size() == request.lines().size();
          case DRAW_BATCH -> together && replay.draws(request.key()).size() == request.amount();
          case WRITE_OFF -> together && changes.size() == 2;
          case REFUND, PART_REFUND ->
              together && changes.size() == (writesOffCodes(changes.get(0)) ? 2 : 1);
          case CHANGE_BASKET -> reaches(request, changes.get(changes.size() - 1));
          case CANCEL_BASKET ->
              replay.lines(request.subject()).stream()
                  .allMatch(line -> replay.claim(line).at(last).state().equals(Grant.CANCELLED));
          default -> true;
        };
    if (!whole) {
      findings.broken(Promise.ALL_OR_NONE, request + " was carried out in part: " + changes);
    }
  }

  private boolean writesOffCodes(Change change) {
    return change.type().endsWith("refunded") && ledger.terms().hasCodes(change.itemTouched());
  }

  /** Tells whether the commit of a change leaves a basket as a request wanted it. */
  private boolean reaches(Request request, Change change) {
    return ledger.changes().stream()
        .filter(each -> each.seq() >= change.seq())
        .takeWhile(each -> each.atMicros() == change.atMicros())
        .anyMatch(each -> replay.cart(request.subject()).at(each.seq()).equals(request.lines()));
  }

  private void checkAskedFor(Change joined, List<Call> calls) {
    String basket = requireNonNull(joined.claim()).basket();
    if (calls.stream()
        .noneMatch(
            call ->
                call.request().op() == Request.Op.CHANGE_BASKET
                    && call.request().subject().equals(basket)
                    && (call.answer().succeeded() || call.answer().mayHaveActed())
                    && reaches(call.request(), joined))) {
      findings.broken(Promise.ALL_OR_NONE, "nobody asked for the cart of " + joined);
    }
  }

  private void checkInStep(String basket, long version) {
    List<Grant> live =
        replay.lines(basket).stream()
            .map(line -> replay.claim(line).at(version))
            .filter(line -> !Set.of(Grant.CANCELLED, Replay.NO_CLAIM).contains(line.state()))
            .toList();
    if (live.stream().map(line -> line.state() + line.expiresAtMicros()).distinct().count() > 1) {
      findings.broken(
          Promise.ALL_OR_NONE, "change " + version + " leaves lines out of step: " + live);
    }
  }
}
