package dev.doorbuster.server.sheet;

import static dev.doorbuster.DoorbusterException.invalid;
import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.ClaimState;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a file's words for the state of an order mean. */
final class States {
  private static final List<String> NAMES = List.of("confirmed", "held", "expired", "cancelled");
  private static final Pattern ANSWER =
      Pattern.compile("\\G([^=]*)=\\s*(" + String.join("|", NAMES) + ")\\s*(?:,|$)");
  private static final int OPEN_MAX = 30;

  private final Map<String, String> given = new HashMap<>();
  private final Set<String> asked = new HashSet<>();
  private final Findings findings;

  /** Takes the operator's answer, such as {@code paid=confirmed,交易关闭=cancelled}. */
  States(Findings findings) {
    this.findings = findings;
    String answer = findings.options.get("states");
    int end = 0;
    for (Matcher pair = ANSWER.matcher(answer); pair.find(); end = pair.end()) {
      given.put(key(Cell.of(pair.group(1))), pair.group(2));
    }
    if (end < answer.length()) {
      throw invalid("states", "%s is not like paid=confirmed", Cell.quote(answer.substring(end)));
    }
  }

  static @Nullable String known(Cell cell) {
    return NAMES.stream().filter(name -> Words.has(name, cell)).findFirst().orElse(null);
  }

  /** Codes such as 1 and -1, or ✓ and ✗, differ only in what is no letter or digit. */
  private static String key(Cell cell) {
    String word = cell.word();
    return word.chars().anyMatch(Character::isLetter) ? word : cell.plain();
  }

  /** Returns what a cell means. If it must ask, what it returns is only a stand-in. */
  ClaimState of(int row, Cell cell) {
    String known = known(cell);
    String meant = given.isEmpty() ? null : given.get(key(cell));
    if (known == null
        && (meant != null || asked.size() < given.size() + OPEN_MAX)
        && asked.add(key(cell))) {
      var why =
          cell.isEmpty()
              ? invalid("state", "is blank in every line of this order")
              : cell.fault(
                  Column.STATE, "%s is not known: say what it means, or set stateColumn to none");
      String word = cell.text().replace('=', ' ') + "=";
      List<String> choices = NAMES.stream().map(word::concat).toList();
      String answer = meant == null ? "" : word + meant;
      findings.ask(
          new Question("states", new Finding(List.of(row), why), choices, answer, meant == null));
    }
    String name = meant != null ? meant : requireNonNullElse(known, "confirmed");
    return ClaimState.valueOf(name.toUpperCase(Locale.ROOT));
  }
}
