package dev.doorbuster.server.sheet;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * What only the operator can say about a file. While one is open, nothing is imported.
 *
 * @param parameter takes the answer
 * @param choices the likely answers
 * @param answer the operator's; while it is open, the guess by which the file was read, if any
 */
public record Question(
    String parameter, Finding why, List<String> choices, String answer, boolean open) {
  private static final int NAMED_MAX = 30;

  /** Returns it in English, with the parameter as it is spelt where the answer is given. */
  public String message(UnaryOperator<String> spelling) {
    return "%s; answer with %s: %s"
        .formatted(why.message(), spelling.apply(parameter), listed(choices));
  }

  static String listed(List<String> texts) {
    return texts.stream()
        .limit(NAMED_MAX)
        .map(Cell::quote)
        .collect(Collectors.joining(", ", "", texts.size() > NAMED_MAX ? ", ..." : ""));
  }
}
