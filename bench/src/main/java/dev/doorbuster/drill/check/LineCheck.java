package dev.doorbuster.drill.check;

import dev.doorbuster.drill.history.Call;
import dev.doorbuster.drill.history.Change;
import dev.doorbuster.drill.history.Grant;
import dev.doorbuster.drill.history.Ledger;
import dev.doorbuster.drill.history.Request.Op;
import dev.doorbuster.drill.history.Turn;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Nobody in a line is passed over: by a later entry, by a newcomer, or for a limit not reached. */
final class LineCheck {
  private final Ledger ledger;
  private final Replay replay;
  private final Findings findings;

  /** In the order of their turns. */
  private final List<Turn> line = new ArrayList<>();

  LineCheck(Ledger ledger, Replay replay, Findings findings) {
    this.ledger = ledger;
    this.replay = replay;
    this.findings = findings;
  }

  void run(List<Call> calls) {
    Set<String> givenUp =
        calls.stream()
            .filter(call -> call.request().op() == Op.WITHDRAW && call.answer().mayHaveActed())
            .map(call -> call.request().subject())
            .collect(Collectors.toSet());
    for (Change change : ledger.changes()) {
      Turn entry = change.entry();
      if (change.type().equals("raffle.drawn")) {
        line.sort(Comparator.comparing(new Seeded(ledger.seed())::ticket));
      } else if (change.claim() != null) {
        checkClaim(change.seq(), change.claim());
      } else if (entry != null && entry.state().equals(Turn.WAITING)) {
        line.add(entry);
        if (replay.userWaiting(entry.user(), entry.item()).at(change.seq() - 1) > 0) {
          findings.broken(Promise.NOBODY_PASSED_OVER, entry + " is its user's second place");
        }
        if (replay.awaited(entry.user(), change.seq()) > ledger.terms().extras().entriesPerUser()) {
          findings.broken(
              Promise.NOBODY_PASSED_OVER, entry + " is one more than its user may wait with");
        }
      } else if (entry != null && entry.state().equals(Turn.SKIPPED)) {
        checkSkip(change.seq(), entry);
      } else if (entry != null) {
        line.remove(entry.in(Turn.WAITING));
        if (!givenUp.contains(entry.id())) {
          findings.broken(Promise.NOBODY_PASSED_OVER, "nobody asked to withdraw " + entry);
        }
      }
    }
  }

  private void checkClaim(long seq, Grant claim) {
    Grant before = replay.claim(claim.id()).at(seq - 1);
    if (claim.units() <= before.units()) {
      return;
    }
    if (before.state().equals(Replay.NO_CLAIM) && !claim.entry().isEmpty()) {
      checkTurn(
          seq,
          new Turn(
              claim.entry(),
              claim.user(),
              claim.key(),
              claim.item(),
              claim.quantity(),
              Turn.WAITING));
    } else {
      firstThatFits(claim.item(), seq)
          .ifPresent(
              first ->
                  findings.broken(
                      Promise.NOBODY_PASSED_OVER,
                      "change %d gives %s what %s waits for".formatted(seq, claim, first)));
    }
  }

  private void checkSkip(long seq, Turn entry) {
    checkTurn(seq, entry.in(Turn.WAITING));
    Map<String, Long> wants = Map.of(entry.item(), entry.quantity());
    if (!replay.overLimit(entry.user(), entry.key(), wants, false, new Versions(seq, seq))) {
      findings.broken(Promise.NOBODY_PASSED_OVER, "no limit bars " + entry + " at change " + seq);
    }
  }

  private void checkTurn(long seq, Turn entry) {
    Optional<Turn> first = firstThatFits(entry.item(), seq);
    if (!first.equals(Optional.of(entry))) {
      findings.broken(
          Promise.NOBODY_PASSED_OVER,
          "change %d gives %s the turn of %s"
              .formatted(seq, entry, first.map(Turn::toString).orElse("nobody")));
    }
    line.remove(entry);
  }

  private Optional<Turn> firstThatFits(String item, long seq) {
    long free = replay.available(item).at(seq - 1);
    return line.stream()
        .filter(turn -> turn.item().equals(item) && turn.quantity() <= free)
        .findFirst();
  }
}
