package dev.doorbuster.server.sheet;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where each column stands, going by one row's titles and the operator's choices. */
final class Header {
  /** Titles that mean the id when nothing else does, and otherwise the name. */
  private static final Set<String> ID_OR_NAME = Set.of("item", "product", "prize", "商品", "奖品");

  private static final int TITLE_CHARS_MAX = 100;
  private static final int TITLES_SHOWN_MAX = 30;
  private static final int KNOWN_WEIGHT = 1_000_000;

  private final SheetRow row;
  private final SheetLayout layout;
  private final List<Integer> titled;
  private final Map<Column, Integer> places = new EnumMap<>(Column.class);
  private final Map<Column, Integer> twins = new EnumMap<>(Column.class);

  Header(SheetRow row, SheetLayout layout) {
    this.row = row;
    this.layout = layout;
    this.titled =
        IntStream.range(0, width())
            .filter(i -> !row.cell(i).isEmpty() && row.cell(i).text().length() <= TITLE_CHARS_MAX)
            .boxed()
            .toList();
    layout.options().titles().forEach(this::choose);
    layout.columns().forEach(column -> find(column, column::hasTitle));
    for (int i : titled) {
      Column column = isOpen(Column.ID) ? Column.ID : Column.NAME;
      if (isOpen(column) && !places.containsValue(i) && ID_OR_NAME.contains(row.cell(i).key())) {
        places.put(column, i);
      }
    }
    layout.columns().forEach(column -> find(column, column::hasOtherTitle));
  }

  private void choose(Column column, String choice) {
    Cell wanted = Cell.of(choice);
    List<Predicate<Cell>> everLooser =
        List.of(
            title -> title.text().equals(wanted.text()),
            title -> title.plain().equalsIgnoreCase(wanted.plain()),
            title -> wanted.remarks().isEmpty() && title.key().equals(wanted.key()));
    for (Predicate<Cell> match : everLooser) {
      if (!places.containsKey(column)) {
        place(column, titled.stream().filter(i -> match.test(row.cell(i))).toList());
      }
    }
  }

  private void find(Column column, Predicate<Cell> match) {
    if (isOpen(column)) {
      place(column, unusedPlaces().filter(i -> match.test(row.cell(i))).toList());
    }
  }

  private void place(Column column, List<Integer> found) {
    if (!found.isEmpty()) {
      places.put(column, found.get(0));
    }
    if (found.size() > 1) {
      twins.put(column, found.get(1));
    }
  }

  /** Tells whether the column is wanted, and neither found nor spoken of by the operator. */
  boolean isOpen(Column column) {
    return layout.columns().contains(column) && !places.containsKey(column) && !isChosen(column);
  }

  boolean isChosen(Column column) {
    return layout.options().titles().containsKey(column);
  }

  void drop(Column column) {
    places.remove(column);
  }

  SheetRow row() {
    return row;
  }

  int width() {
    return row.cells().size();
  }

  /** Ranks rows as headers: by the columns that they name, and then by their words. */
  int likeness() {
    return places.size() * KNOWN_WEIGHT
        + (int) titled.stream().filter(i -> !Numbers.isFigure(row.cell(i).text())).count();
  }

  /** Returns the column's index, or -1. */
  int place(Column column) {
    return places.getOrDefault(column, -1);
  }

  Cell title(Column column) {
    return row.cell(place(column));
  }

  boolean isComplete() {
    return places.keySet().containsAll(layout.required());
  }

  List<String> titles() {
    return titled.stream().map(i -> row.cell(i).text()).toList();
  }

  Map<Column, String> used() {
    Map<Column, String> used = new EnumMap<>(Column.class);
    places.keySet().forEach(column -> used.put(column, title(column).text()));
    return used;
  }

  Stream<Integer> unusedPlaces() {
    return titled.stream().filter(i -> !places.containsValue(i));
  }

  List<String> unused() {
    return unusedPlaces().map(i -> row.cell(i).text()).toList();
  }

  /** Adds a problem for each column that is missing or in doubt. */
  void check(FindingList problems) {
    if (places.isEmpty() && layout.options().titles().isEmpty()) {
      problems.add(
          DoorbusterException.invalid(
              "file",
              "has no header: it must be CSV or xlsx, with a row that names the columns %s",
              layout.required().stream().map(Column::label).collect(Collectors.joining(", "))));
      return;
    }
    for (Column column : layout.columns()) {
      DoorbusterException problem = problemWith(column);
      if (problem != null) {
        problems.add(problem, row.number());
      }
    }
  }

  private @Nullable DoorbusterException problemWith(Column column) {
    Integer twin = twins.get(column);
    if (twin != null) {
      return DoorbusterException.of(
          Code.INVALID,
          "the columns %s and %s both mean %s: rename one, or choose one with %s",
          title(column).quoted(),
          row.cell(twin).quoted(),
          column.label(),
          column.option());
    }
    String choice = layout.options().titles().get(column);
    boolean required = layout.required().contains(column);
    if (places.containsKey(column)
        || (!required && (choice == null || choice.equals(ImportOptions.NO_COLUMN)))) {
      return null;
    }
    return choice == null
        ? DoorbusterException.of(
            Code.INVALID,
            "the header has no %s column: rename one, or say which it is with %s. It has %s",
            column.label(),
            column.option(),
            quotedTitles())
        : DoorbusterException.invalid(
            column.option(),
            "%s is not in the header, which has %s",
            Cell.of(choice).quoted(),
            quotedTitles());
  }

  private String quotedTitles() {
    return titled.stream()
        .limit(TITLES_SHOWN_MAX)
        .map(i -> row.cell(i).quoted())
        .collect(Collectors.joining(", ", "", titled.size() > TITLES_SHOWN_MAX ? ", ..." : ""));
  }
}
