package dev.doorbuster.drill.check;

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
          case CANCEL_BASKET ->
              replay.lines(request.subject()).stream()
                  .allMatch(line -> replay.claim(line).at(last).state().equals(Grant.CANCELLED));
          default -> true;
        };
    if (!whole) {
      findings.broken(Promise.ALL_OR_NONE, request + " was carried out in part: " + changes);
    }
  }

  private void checkInStep(String basket, long version) {
    List<Grant> live =
        replay.lines(basket).stream()
            .map(line -> replay.claim(line).at(version))
            .filter(line -> !line.state().equals(Grant.CANCELLED))
            .toList();
    if (live.stream().map(line -> line.state() + line.expiresAtMicros()).distinct().count() > 1) {
      findings.broken(
          Promise.ALL_OR_NONE, "change " + version + " leaves lines out of step: " + live);
    }
  }
}
