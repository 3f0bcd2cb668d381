package dev.doorbuster.server.sheet;

import static dev.doorbuster.DoorbusterException.invalid;
import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.internal.json.Values;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.time.Instant;
import java.time.ZoneId;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the values in a table's columns. It must first see every row, to learn how the file writes
 * numbers and dates, and to ask about what the file does not settle.
 */
final class Fields {
  private static final Pattern FACTOR = Pattern.compile("(?=.*[1-9])\\d{1,12}(?:\\.\\d{1,12})?");
  private static final Pattern MONEY = Pattern.compile("[1-9]\\d*[.,]\\d\\d");

  private final Header header;
  private final Findings findings;
  private final Numbers numbers;
  private final ZoneId zone;
  private final Map<Column, BigDecimal> units = new EnumMap<>(Column.class);

  /** The first date that shows each {@linkplain CellTimes#order order}. */
  private final Map<String, Finding> dates = new HashMap<>();

  private String dateOrder;
  private @Nullable String guessedEncoding;

  /** Looks at the titles, so it must be settled by now which are used. */
  Fields(Table table, ZoneId campaignsZone, Findings findings) {
    this.header = table.header();
    this.findings = findings;
    this.numbers = new Numbers(table.grid().separator());
    this.dateOrder = findings.options.get("dateOrder");
    String named = findings.options.get("timeZone");
    this.zone = named.isEmpty() ? campaignsZone : Values.zone(named).orThrow("timeZone");
    Charset charset = table.grid().charset();
    // A title that is known, and is not ASCII, would not have been found in a wrong encoding.
    if (charset != null
        && findings.options.charset() == null
        && (!charset.name().startsWith("UTF") || header.row.cell(0).text().contains("\0"))
        && header.knownTitles.stream().allMatch(Cell::isAscii)) {
      guessedEncoding = charset.name();
    }
    // A column that was not found may only be garbled.
    (findings.open().isEmpty() ? header.used().stream().map(header::place) : header.titledPlaces())
        .forEach(place -> seeText(header.row, header.row.cell(place)));
    header.used().forEach(this::seeTitle);
  }

  private void seeTitle(Column column) {
    String remark = header.remarks(column);
    if (column.isNumeric()) {
      BigDecimal unit = remark.isEmpty() ? BigDecimal.ONE : Numbers.unit(column, remark);
      if (unit == null) {
        askUnit(column, header.row, remark);
      }
      String given = findings.options.get(column.unitOption());
      if (!given.isEmpty()) {
        unit =
            FACTOR.matcher(given).matches() ? new BigDecimal(given) : Numbers.unit(column, given);
      }
      if (unit == null && !given.isEmpty()) {
        throw invalid(column.unitOption(), "%s is not a factor such as 12", Cell.quote(given));
      }
      units.put(column, requireNonNullElse(unit, BigDecimal.ONE));
    } else if (column.holds == Column.Holds.TIME && !remark.isEmpty()) {
      var why = Cell.of(remark).fault(column, "is marked %s, which may be a time zone");
      ZoneId meant = requireNonNullElse(Values.zone(remark).value(), zone);
      findings.ask("timeZone", header.row.number(), why, "", meant.getId(), zone.getId());
    }
  }

  void see(SheetRow row) {
    for (Column column : header.used()) {
      Cell cell = header.cell(row, column);
      seeText(row, cell);
      if (column.isNumeric()) {
        numbers.learn(cell);
        boolean money = column == Column.REFUNDED && MONEY.matcher(cell.text()).matches();
        if (money || !cell.remark().isEmpty()) {
          askUnit(column, row, money ? cell.text() : cell.remark());
        }
      } else if (column.holds == Column.Holds.TIME && !dates.containsKey(CellTimes.order(cell))) {
        var why = cell.fault(column, "%s may have the day or the month first");
        dates.put(CellTimes.order(cell), new Finding(List.of(row.number()), why));
      }
    }
  }

  /** Settles the order of dates: as the operator says, or as all the others in the file have it. */
  void seenAll() {
    Finding either = dates.get("?");
    if (either != null && dates.containsKey("dmy") == dates.containsKey("mdy")) {
      findings.ask("dateOrder", either.lastRow(), either.what(), "", "dmy", "mdy");
    }
    if (dateOrder.isEmpty()) {
      dateOrder = dates.containsKey("mdy") ? "mdy" : "dmy";
    }
  }

  private void seeText(SheetRow row, Cell cell) {
    String guess = guessedEncoding;
    if (guess != null && !Cell.isAscii(cell.text())) {
      var why = invalid("encoding", "is a guess: in %s, a cell reads %s", guess, cell.quoted());
      findings.ask("encoding", row.number(), why, guess, guess, "windows-1252", "GB18030", "Big5");
      guessedEncoding = null;
    }
  }

  private void askUnit(Column column, SheetRow row, String remark) {
    if (column == Column.REFUNDED) {
      var why = Cell.of(remark).fault(column, "has %s, so it may be money and not units");
      String title = header.cell(header.row, column).text();
      findings.ask(column.option(), row.number(), why, "", title, ImportOptions.NO_COLUMN);
    } else if (!findings.asked(column.unitOption())) {
      var why =
          Cell.of(remark)
              .fault(column, "has %s, which may be a unit: say what the figures are multiplied by");
      String factors = column == Column.PROBABILITY ? "1 0.01 0.001 0.0001" : "1 12 1000 10000";
      findings.ask(column.unitOption(), row.number(), why, "", factors.split(" ", -1));
    }
  }

  Cell cell(SheetRow row, Column column) {
    return header.cell(row, column).intact(column);
  }

  Cell filled(SheetRow row, Column column) {
    if (header.cell(row, column).isEmpty()) {
      throw invalid(column.field, "is blank");
    }
    return cell(row, column);
  }

  long count(SheetRow row, Column column) {
    return numbers.whole(column, filled(row, column), unit(column));
  }

  BigDecimal unit(Column column) {
    return units.getOrDefault(column, BigDecimal.ONE);
  }

  @Nullable Instant time(SheetRow row, Column column) {
    Cell cell = cell(row, column);
    return cell.isEmpty() ? null : CellTimes.read(column, cell, zone, dateOrder);
  }
}
