package dev.doorbuster.drill;

import dev.doorbuster.drill.check.Checker;
import dev.doorbuster.drill.check.Promise;
import dev.doorbuster.drill.check.Violation;
import dev.doorbuster.drill.history.Answer;
import dev.doorbuster.drill.history.History;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Has histories judged, prints each verdict, and adds up what happened in them. */
final class Totals {
  private static final int VIOLATIONS_SHOWN_MAX = 10;

  private final Map<String, Map<String, Long>> tables = new LinkedHashMap<>();
  private int rounds;
  private long calls;
  private long faults;
  private long violations;
  private int roundsCutShort;
  private int controlsMissed;
  private long commitsAhead;
  private boolean aheadPossible;

  int rounds() {
    return rounds;
  }

  /** Judges from the file, so that the verdict rests on nothing but the record. */
  void judge(Path file) throws IOException {
    History history = History.read(file);
    List<Violation> found = Checker.check(history);
    rounds++;
    calls += history.calls().size();
    faults += history.faults().size();
    violations += found.size();
    System.out.printf(
        "%s: %d calls, %d faults, %d violations%n",
        file, history.calls().size(), history.faults().size(), found.size());
    found.stream()
        .limit(VIOLATIONS_SHOWN_MAX)
        .forEach(violation -> System.out.println("  " + violation));

    history.faults().forEach(fault -> count("Faults", fault.fault()));
    history.calls().forEach(call -> count("Calls", call.request().op().name()));
    history.calls().forEach(call -> count("Answers", label(call.answer())));
    history
        .ledgers()
        .forEach(
            ledger ->
                ledger.changes().forEach(change -> count("Changes in the ledgers", change.type())));
  }

  /** Judges a round with no recovery. If it lost no grant, the other rounds have shown nothing. */
  void judgeControl(Path file) throws IOException {
    long lost =
        Checker.check(History.read(file)).stream()
            .filter(violation -> violation.promise() == Promise.GRANT_IS_DURABLE)
            .count();
    rounds++;
    controlsMissed += lost == 0 ? 1 : 0;
    System.out.printf(
        "%s: %d violations of \"%s\", %s%n",
        file,
        lost,
        Promise.GRANT_IS_DURABLE,
        lost == 0 ? "but there must be some" : "as there must be");
  }

  /** Takes a round on a database where nodes can decide ahead of the lock. Some round must have. */
  void decidedAhead(long commits) {
    aheadPossible = true;
    commitsAhead += commits;
  }

  boolean reached(long faultsWanted, long callsWanted) {
    return faults >= faultsWanted && calls >= callsWanted;
  }

  void cutShort(Throwable cause) {
    roundsCutShort++;
    System.out.println("  The round was cut short, before its last crowd:");
    cause.printStackTrace(System.out);
  }

  /** Prints the totals, and tells whether all is well. */
  boolean print() {
    tables.forEach(
        (title, rows) -> {
          System.out.printf("%n%s%n", title);
          rows.forEach(
              (name, count) -> System.out.printf(Locale.ROOT, "  %,9d  %s%n", count, name));
        });
    if (aheadPossible) {
      System.out.printf(
          Locale.ROOT,
          "%nAt least %,d commits were decided ahead of the lock%s%n",
          commitsAhead,
          commitsAhead == 0 ? ", but there must be some" : "");
    }
    boolean passed =
        violations == 0
            && (commitsAhead > 0 || !aheadPossible)
            && roundsCutShort == 0
            && controlsMissed == 0;
    System.out.printf(
        Locale.ROOT,
        "%n%s: %d rounds (%d cut short), %,d faults, %,d calls, %,d violations%n",
        passed ? "PASSED" : "FAILED",
        rounds,
        roundsCutShort,
        faults,
        calls,
        violations);
    return passed;
  }

  private static String label(Answer answer) {
    return switch (answer.outcome()) {
      case REFUSED, DECLINED, UNKNOWN -> answer.code();
      default -> answer.outcome().name();
    };
  }

  private void count(String table, String row) {
    String name = row.equals(row.toUpperCase(Locale.ROOT)) ? row.toLowerCase(Locale.ROOT) : row;
    tables.computeIfAbsent(table, unused -> new TreeMap<>()).merge(name, 1L, Long::sum);
  }
}
