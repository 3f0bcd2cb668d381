package dev.doorbuster.server.sheet;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Kind;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Looks at the columns that an import of items passes over. One of them may be the limit or the
 * odds under a title that is not known, and the items would go on sale without.
 */
final class UnusedColumns {
  private static final Pattern LIKE_A_LIMIT =
      Pattern.compile(
          "l[ií]m+i?t|lmit|lmt|m[aá]x|p(?:er|ro|or|ar)(?:user|customer|person|kunde|client)|höchst"
              + "|grenz|лимит|限|每人|最多|한도|제한");
  private static final Pattern LIKE_ODDS =
      Pattern.compile(
          "prob|prop[ab]|odds|chance|likelihood|wahrscheinl|вероятн|概率|[几机機確]率|中[奖獎]|확률");

  /** What shops' exports have, and is neither. */
  private static final Pattern SOMETHING_ELSE =
      Pattern.compile(
          "^download|^useconfig|cartqty|price|cost|preis|prix|position|published|^is|^instock"
              + "|^attribute\\d|websiteid|限时|价|價");

  private static final int LIKELY_LIMIT_MAX = 20;
  private static final int NAMED_MAX = 5;

  private final Header header;
  private final List<SheetRow> rows;

  UnusedColumns(Header header, List<SheetRow> rows) {
    this.header = header;
    this.rows = rows;
  }

  void check(@Nullable Kind kind, FindingList problems, FindingList warnings) {
    int row = header.row().number();
    for (Column column : List.of(Column.ID, Column.STOCK, Column.USER_LIMIT, Column.PROBABILITY)) {
      String rivals = titles(i -> column.hasOtherTitle(title(i)));
      if (!header.isChosen(column) && !rivals.isEmpty()) {
        warnings.add(
            DoorbusterException.invalid(
                column.field(),
                "was taken from %s and not from %s: to change that, use %s",
                header.title(column).quoted(),
                rivals,
                column.option()),
            row);
      }
    }
    if (header.isOpen(Column.USER_LIMIT)) {
      String named = suspects(i -> LIKE_A_LIMIT.matcher(title(i).key()).find());
      String small = suspects(i -> cells(i).allMatch(UnusedColumns::isSmallCount));
      if (!named.isEmpty()) {
        problems.add(unknown(named, Column.USER_LIMIT), row);
      } else if (!small.isEmpty()) {
        warnings.add(
            DoorbusterException.of(
                Code.INVALID,
                "no column gives a limit for each user: if %s does, say so with userLimitColumn",
                small),
            row);
      }
    }
    if (header.isOpen(Column.PROBABILITY) && kind != Kind.SALE) {
      checkOdds(kind == Kind.DRAW, problems, warnings);
    }
  }

  private void checkOdds(boolean draw, FindingList problems, FindingList warnings) {
    int row = header.row().number();
    String named = suspects(i -> LIKE_ODDS.matcher(title(i).key()).find());
    String numeric = suspects(i -> cells(i).anyMatch(cell -> Numbers.isFigure(cell.plain())));
    if (!named.isEmpty()) {
      problems.add(unknown(named, Column.PROBABILITY), row);
    } else if (draw && !numeric.isEmpty()) {
      problems.add(
          DoorbusterException.of(
              Code.INVALID,
              "%s may be the odds, and no column gives a probability: choose one with"
                  + " probabilityColumn, or set that to none",
              numeric),
          row);
    } else if (draw) {
      warnings.add(
          DoorbusterException.of(
              Code.INVALID, "no column gives a probability, so no roll wins these prizes"),
          row);
    }
  }

  private static DoorbusterException unknown(String titles, Column column) {
    return DoorbusterException.of(
        Code.INVALID,
        "the column %s is not known, and may be the %s: choose it with %s, or set that to none",
        titles,
        column.label(),
        column.option());
  }

  private static boolean isSmallCount(Cell cell) {
    String text = cell.plain();
    return text.matches("[1-9]\\d?") && Integer.parseInt(text) <= LIKELY_LIMIT_MAX;
  }

  private String suspects(Predicate<Integer> test) {
    return titles(
        i ->
            !SOMETHING_ELSE.matcher(title(i).key()).find()
                && !Column.ID.hasTitle(title(i))
                && cells(i).findAny().isPresent()
                && test.test(i));
  }

  private String titles(Predicate<Integer> test) {
    return header
        .unusedPlaces()
        .filter(test)
        .limit(NAMED_MAX)
        .map(i -> title(i).quoted())
        .collect(Collectors.joining(", "));
  }

  private Cell title(int place) {
    return header.row().cell(place);
  }

  private Stream<Cell> cells(int place) {
    return rows.stream().map(row -> row.cell(place)).filter(cell -> !cell.isEmpty());
  }
}
