package dev.doorbuster.server.sheet;

import static dev.doorbuster.DoorbusterException.invalid;
import static java.util.Objects.requireNonNull;

import dev.doorbuster.Campaign;
import dev.doorbuster.DoorbusterException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What every import does with its file, whose rows each stand for a {@code T}. A file is read in
 * passes, so only what a subclass keeps of its rows stays in memory.
 */
public abstract class FileReading<T> {
  private static final int FIRST_SHOWN = 20;
  private static final int LAST_SHOWN = 10;

  /** What a kind of import looks for. The figure is the column that holds each row's count. */
  record Layout(List<Column> columns, List<Column> required, Column figure, int rowsMax) {}

  /** Why a row makes no record of its own. */
  public enum PassedOver {
    TOTAL,
    NO_STOCK,
    UNKNOWN_ITEM,
    ADDED
  }

  /** A row of the preview: its cells under the {@link #titles}, and what becomes of it. */
  public record Shown<T>(
      int row,
      int omittedBefore,
      List<String> cells,
      @Nullable T value,
      @Nullable PassedOver why) {}

  /** The file's questions and problems. */
  public final Findings findings;

  final Layout layout;
  final Campaign campaign;
  final Table table;
  final Header header;
  private final Map<PassedOver, BitSet> passedOver = new EnumMap<>(PassedOver.class);
  private final List<SheetRow> ends = new ArrayList<>();
  private @Nullable Fields fields;
  private int rowCount;

  FileReading(SheetFile file, Layout layout, ImportOptions options, Campaign campaign) {
    this.findings = new Findings(options);
    this.layout = layout;
    this.campaign = campaign;
    this.table = Table.find(file, layout, options);
    this.header = table.header();
  }

  /** Settles the columns that no title names. */
  abstract void checkColumns(OpenColumns columns);

  /** Reads the rows of the list, whose last has this number, with {@link #forEachRow}. */
  abstract void readRows(int lastRow);

  /** Returns what a good row stands for, once all are read. */
  abstract T valueOf(SheetRow row);

  final void read() {
    OpenColumns columns = new OpenColumns(table, header, findings);
    layout.columns().forEach(c -> columns.checkTitles(c, layout.required().contains(c)));
    checkColumns(columns);
    fields = new Fields(table, campaign.settings().timeZone(), findings);
    table.rows().forEach(this::see);
    fields.seenAll();
    if (rowCount > 0 && table.whole()) {
      readRows(ends.get(ends.size() - 1).number());
    } else if (findings.open().isEmpty()) {
      findings.add(invalid("file", "has no rows below the header"));
    }
  }

  /** Takes a row in the pass that asks about values, which no bad row or missing column stops. */
  void see(SheetRow row) {
    if (++rowCount > layout.rowsMax()) {
      throw invalid("file", "has over %s rows: split it", layout.rowsMax());
    }
    fields().see(row);
    ends.add(row);
    if (ends.size() > FIRST_SHOWN + LAST_SHOWN) {
      ends.remove(FIRST_SHOWN);
    }
  }

  /** Hands on each row that is whole and no total, and notes what the reader throws. */
  final void forEachRow(int lastRow, Consumer<SheetRow> reader) {
    TotalRows totals = new TotalRows(this);
    for (Iterator<SheetRow> rows = table.rows().iterator(); rows.hasNext(); ) {
      SheetRow row = rows.next();
      try {
        table.checkShape(row, layout.figure());
        if (totals.isTotal(row, row.number() == lastRow)) {
          passOver(row.number(), PassedOver.TOTAL);
        } else {
          reader.accept(row);
        }
      } catch (DoorbusterException e) {
        findings.add(e, row.number());
      }
    }
  }

  final void passOver(int row, PassedOver why) {
    passedOver.computeIfAbsent(why, first -> new BitSet()).set(row);
  }

  final @Nullable PassedOver whyPassedOver(SheetRow row) {
    var reasons = passedOver.entrySet().stream().filter(rows -> rows.getValue().get(row.number()));
    return reasons.map(Map.Entry::getKey).findAny().orElse(null);
  }

  final Fields fields() {
    return requireNonNull(fields);
  }

  final Cell raw(SheetRow row, Column column) {
    return header.cell(row, column);
  }

  public int count(PassedOver why) {
    return passedOver.getOrDefault(why, new BitSet()).cardinality();
  }

  /** Returns the first rows, and the last, where totals hide. Only a good file has values. */
  public List<Shown<T>> shown() {
    List<Shown<T>> shown = new ArrayList<>();
    for (SheetRow row : ends) {
      PassedOver why = whyPassedOver(row);
      List<String> cells = header.titledPlaces().map(i -> row.cell(i).shown()).toList();
      T value = why == null && findings.guessesSuffice() ? valueOf(row) : null;
      int omitted = shown.size() == FIRST_SHOWN ? rowCount - ends.size() : 0;
      shown.add(new Shown<>(row.number(), omitted, cells, value, why));
    }
    return shown;
  }

  public List<String> titles() {
    return header.titles(header.titledPlaces());
  }

  /** Returns the title of each column that was used. */
  public Map<Column, String> columns() {
    Map<Column, String> used = new EnumMap<>(Column.class);
    header.used().forEach(column -> used.put(column, raw(header.row, column).text()));
    return used;
  }

  public List<String> ignoredColumns() {
    return header.titles(header.unusedPlaces());
  }

  /** Returns what a bare figure in a column is multiplied by. */
  public BigDecimal unit(Column column) {
    return fields().unit(column);
  }

  /** Returns the character set in which the file was read; none for a workbook. */
  public @Nullable String encoding() {
    return Objects.toString(table.grid().charset(), null);
  }
}
