package dev.doorbuster.server.sheet;

import static dev.doorbuster.DoorbusterException.invalid;

import dev.doorbuster.DoorbusterException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Asks about the columns that the titles do not settle. An unknown one is judged by its values. */
record OpenColumns(Table table, Header header, Findings findings) {
  private static final Pattern COUNT =
      Pattern.compile("\\p{IsHan}*(\\d{1,6})(?:[.,]0+|[,. ]\\d{3})?(?: ?\\p{L}[\\p{L} /.]*)?");
  private static final Pattern SHARE =
      Pattern.compile("[^\\d\\p{IsLatin}]*[\\d.,]+(?:[eE]-\\d+)?(?:\\D*|\\D+[\\d,]+)");

  /** Asks about a column that is there twice, chosen and missing, or required and missing. */
  void checkTitles(Column column, boolean required) {
    String choice = header.choice(column);
    List<String> found = header.titles(header.places(column).stream());
    if (found.size() > 1) {
      String twins = Question.listed(found);
      ask(column, invalid(column.field, "may be in any of the columns %s", twins), found, "");
    } else if (found.isEmpty() && (required || !choice.matches("|" + ImportOptions.NO_COLUMN))) {
      DoorbusterException why =
          choice.isEmpty()
              ? invalid(column.field, "has no column with a known title")
              : Cell.of(choice).fault(column, "cannot be in %s: the header has no such title");
      ask(column, why, header.titles(header.titledPlaces()), "");
    } else if (required && choice.isEmpty() && table.whole() && table.isBlank(column)) {
      var why = invalid(column.field, "is blank in every row of %s", Question.listed(found));
      ask(column, why, header.titles(header.titledPlaces()), "");
    }
  }

  /** Asks about each of these fields that has no column, if an unknown column could be it. */
  void checkValues(Column... fields) {
    List<Suspect> suspects = new ArrayList<>();
    for (Column column : Stream.of(fields).filter(header::isOpen).toList()) {
      for (int place : header.unknownPlaces().toList()) {
        // A shop's weight may be a prize's odds, and its time of payment may be the order's.
        boolean weight = column == Column.PROBABILITY && header.key(place).equals("weight");
        if (weight || column == Column.CREATED_AT || !Words.isOtherTitle(header.key(place))) {
          suspects.add(new Suspect(column, place));
        }
      }
    }
    if (!suspects.isEmpty()) {
      table.rows().forEach(row -> suspects.forEach(suspect -> weigh(suspect, row)));
    }
    for (Column column : fields) {
      askAbout(column, suspects.stream().filter(s -> s.column == column && s.filled).toList());
    }
  }

  private void askAbout(Column column, List<Suspect> all) {
    List<Integer> likely =
        all.stream().filter(s -> s.forIt > 0 && s.forIt >= s.against).map(s -> s.place).toList();
    // Taking every order as paid, or as one unit, is too costly to rest on the look of the values.
    boolean anyway = likely.isEmpty() && (column == Column.STATE || column == Column.QUANTITY);
    List<String> titles = header.titles(anyway ? all.stream().map(s -> s.place) : likely.stream());
    if (titles.isEmpty()) {
      return;
    }
    List<Integer> free = header.unusedPlaces().filter(likely::contains).toList();
    String guess = free.isEmpty() && column != Column.STATE ? ImportOptions.NO_COLUMN : "";
    // While a required column is missing, the one that fits may well be that.
    if (free.size() == 1 && table.whole() && column != Column.REFUNDED) {
      header.place(column, free);
      guess = header.row.cell(free.get(0)).text();
    }
    String named = Question.listed(titles);
    var why = invalid(column.field, "may be under a title that is not known: %s", named);
    ask(column, why, Stream.concat(titles.stream(), Stream.of("none")).toList(), guess);
  }

  private void ask(Column column, DoorbusterException why, List<String> choices, String guess) {
    Finding finding = new Finding(List.of(header.row.number()), why);
    findings.ask(new Question(column.option(), finding, choices, guess, true));
  }

  private void weigh(Suspect suspect, SheetRow row) {
    Cell cell = row.cell(suspect.place);
    // Blanks, zeros and words such as "none" stand in any column of figures.
    boolean figure = cell.plain().chars().anyMatch(c -> c >= '1' && c <= '9');
    int ordered = suspect.column == Column.REFUNDED ? count(header.cell(row, Column.QUANTITY)) : 0;
    boolean fits =
        switch (suspect.column.holds) {
          case TIME -> figure && CellTimes.couldBeOne(cell);
          case SHARE -> figure && SHARE.matcher(cell.plain()).matches();
          case COUNT -> count(cell) > 0 && (ordered == 0 || count(cell) <= ordered);
          case TEXT -> States.known(cell) != null;
        };
    suspect.filled |= !cell.isEmpty();
    suspect.forIt += fits ? 1 : 0;
    suspect.against += figure && !fits ? 1 : 0;
  }

  private static int count(Cell cell) {
    Matcher count = COUNT.matcher(cell.plain());
    return count.matches() ? Integer.parseInt(count.group(1)) : 0;
  }

  /** Counts the values that speak for a place's being a column, and the figures that do not. */
  private static final class Suspect {
    final Column column;
    final int place;
    boolean filled;
    int forIt;
    int against;

    Suspect(Column column, int place) {
      this.column = column;
      this.place = place;
    }
  }
}
