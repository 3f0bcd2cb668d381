package dev.doorbuster.server.sheet;

import static java.util.Objects.requireNonNullElse;

import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Where each column stands, going by one row's titles and the operator's choices. */
final class Header {
  private static final int TITLE_CHARS_MAX = 100;
  private static final int RANKS = 2;

  /** What stands in brackets, or starts with what may be a unit. */
  private static final Pattern REMARK =
      Pattern.compile(
          "(?i)[(\\[【]([^()\\[\\]【】]*)[)\\]】]"
              + "|(?<=.)((?:[%‰‱十百千万萬亿]|percent|prozent|thousand|million|ppm)[^(\\[【]*)");

  final SheetRow row;
  final List<String> knownTitles;
  private final List<Column> columns;
  private final ImportOptions options;

  /** Each title by its place, without case, punctuation or remarks. */
  private final Map<Integer, String> keys = new LinkedHashMap<>();

  /** For each column, every place whose title means it. The first is the one that is read. */
  private final Map<Column, List<Integer>> places = new EnumMap<>(Column.class);

  Header(SheetRow row, List<Column> columns, ImportOptions options) {
    this.row = row;
    this.columns = columns;
    this.options = options;
    for (int i = 0; i < row.cells().size(); i++) {
      if (!row.cell(i).isEmpty() && row.cell(i).text().length() <= TITLE_CHARS_MAX) {
        keys.put(i, Cell.of(REMARK.matcher(row.cell(i).plain()).replaceAll("")).word());
      }
    }
    columns.stream().filter(column -> !choice(column).isEmpty()).forEach(this::choose);
    IntStream.range(0, RANKS)
        .forEach(rank -> columns.forEach(c -> find(c, key -> Words.rank(c.field, key) == rank)));
    // Shopify alone calls an order's number its name.
    if (has("lineitemsku")) {
      find(Column.KEY, "name"::equals);
    }
    knownTitles = used().stream().map(column -> key(place(column))).toList();
  }

  private void choose(Column column) {
    Cell wanted = Cell.of(choice(column));
    List<Predicate<Integer>> everLooser =
        List.of(
            i -> row.cell(i).text().equals(wanted.text()),
            i -> row.cell(i).plain().equalsIgnoreCase(wanted.plain()),
            i -> wanted.word().equals(keys.get(i)));
    for (Predicate<Integer> match : everLooser) {
      if (!places.containsKey(column) && !wanted.text().equals(ImportOptions.NO_COLUMN)) {
        place(column, keys.keySet().stream().filter(match).toList());
      }
    }
  }

  private void find(Column column, Predicate<String> match) {
    if (isOpen(column)) {
      place(column, unusedPlaces().filter(i -> match.test(key(i))).toList());
    }
  }

  /** Says where a column stands; with no place, that there is none. */
  void place(Column column, List<Integer> found) {
    places.compute(column, (same, before) -> found.isEmpty() ? null : found);
  }

  /** Tells whether the column is wanted, and neither found nor spoken of by the operator. */
  boolean isOpen(Column column) {
    return columns.contains(column) && !has(column) && choice(column).isEmpty();
  }

  String choice(Column column) {
    return options.get(column.option());
  }

  boolean has(Column column) {
    return places.containsKey(column);
  }

  boolean has(String key) {
    return keys.containsValue(key);
  }

  String key(int place) {
    return keys.getOrDefault(place, "");
  }

  /** Returns the column's index, or -1. */
  int place(Column column) {
    return places.containsKey(column) ? places(column).get(0) : -1;
  }

  Cell cell(SheetRow of, Column column) {
    return of.cell(place(column));
  }

  List<Integer> places(Column column) {
    return places.getOrDefault(column, List.of());
  }

  Set<Column> used() {
    return places.keySet();
  }

  /** Returns what the column's title says beside its name. */
  String remarks(Column column) {
    return REMARK
        .matcher(cell(row, column).plain())
        .results()
        .map(found -> requireNonNullElse(found.group(1), found.group()).strip())
        .collect(Collectors.joining(", "));
  }

  Stream<Integer> titledPlaces() {
    return keys.keySet().stream();
  }

  Stream<Integer> unusedPlaces() {
    return titledPlaces().filter(i -> places.values().stream().noneMatch(at -> at.contains(i)));
  }

  Stream<Integer> unknownPlaces() {
    return unusedPlaces()
        .filter(i -> columns.stream().allMatch(c -> Words.rank(c.field, key(i)) < 0));
  }

  List<String> titles(Stream<Integer> at) {
    return at.map(i -> row.cell(i).text()).toList();
  }

  /** Ranks rows as headers. One known word proves nothing: an order's state may be "refunded". */
  long likeness() {
    long words = titledPlaces().filter(i -> !Numbers.isFigure(row.cell(i).text())).count();
    return (places.size() > 1 ? (long) places.size() << Integer.SIZE : 0) + words;
  }
}
