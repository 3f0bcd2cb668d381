package dev.doorbuster.server.sheet;

import static dev.doorbuster.DoorbusterException.invalid;
import static java.util.Objects.requireNonNullElse;

import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the operator says about a file, by the names of the API's parameters. */
public final class ImportOptions {
  /** In place of a title: the file has no such column, whatever it seems to have. */
  public static final String NO_COLUMN = "none";

  private final Map<String, String> answers = new HashMap<>();

  /** Looks up each of the {@link #parameters} of an import with these columns. */
  public ImportOptions(List<Column> columns, Function<String, @Nullable String> byName) {
    for (String name : parameters(columns)) {
      answers.put(name, requireNonNullElse(byName.apply(name), "").strip());
    }
    expect("dateOrder", "dmy", "mdy");
    expect("lastRow", "total", "data");
    expect("skipBlankStock", "true", "false");
  }

  /** Returns all that can be said about a file with these columns. */
  public static List<String> parameters(List<Column> columns) {
    return Stream.of(
            columns.stream().map(Column::option),
            columns.stream().filter(Column::isNumeric).map(Column::unitOption),
            Stream.of("encoding", "dateOrder", "timeZone", "lastRow"),
            Stream.of(columns.contains(Column.STATE) ? "states" : "skipBlankStock"))
        .flatMap(names -> names)
        .toList();
  }

  /** Returns the answer, which is empty if there is none. */
  String get(String name) {
    return answers.getOrDefault(name, "");
  }

  private void expect(String name, String one, String other) {
    if (!List.of("", one, other).contains(get(name))) {
      throw invalid(name, "%s is not %s or %s", Cell.quote(get(name)), one, other);
    }
  }

  @Nullable Charset charset() {
    try {
      return get("encoding").isEmpty() ? null : Charset.forName(get("encoding"));
    } catch (IllegalArgumentException e) {
      throw invalid(
          "encoding",
          "%s is not a character set such as UTF-8, GB18030, Big5 or windows-1252",
          Cell.quote(get("encoding")));
    }
  }
}
