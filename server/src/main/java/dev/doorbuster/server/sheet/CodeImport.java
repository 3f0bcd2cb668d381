package dev.doorbuster.server.sheet;

import static dev.doorbuster.DoorbusterException.invalid;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import java.nio.charset.Charset;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The codes in a file: one a row, or a column of a table. Any row may be a code, so a comment or a
 * total is refused rather than passed over, and no message quotes a cell.
 */
public final class CodeImport implements Iterable<String>, AutoCloseable {
  public static final int BYTES_MAX = ClaimImport.BYTES_MAX;

  /** What the operator can say about a file. */
  public static final List<String> PARAMETERS = List.of("codeColumn", "header", "encoding");

  private static final int UNPACKED_MIB_MAX = 1024;
  private static final int CODE_BYTES_MAX = 512;
  private static final int SAMPLE_ROWS = 20;

  /** So many long numbers do not all end in zeros by chance. */
  private static final int ROUNDED_ROWS_MIN = 6;

  private static final String MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)";
  private static final Pattern DATE =
      Pattern.compile("\\d\\d?-" + MONTH + "|" + MONTH + "-\\d\\d|\\d\\d?月\\d\\d?日");
  private static final Pattern REMARK_END = Pattern.compile("[ :：,;]");
  private static final Pattern CUT_SHORT = Pattern.compile("[1-9]\\d{14}0+");
  private static final Pattern GUARDED = Pattern.compile("=\".*\"|'\\d+");

  private final SheetFile file;
  private final SheetFile.Grid grid;
  private final boolean guessedEncoding;
  private final SheetRow first;
  private final boolean hasHeader;
  private final int column;
  private int count;

  private CodeImport(
      SheetFile file, byte[] bytes, @Nullable Charset named, String chosen, String header) {
    this.file = file;
    this.grid = grid(file, bytes, chosen);
    List<SheetRow> sample = sample(grid);
    if (sample.isEmpty()) {
      throw invalid("file", "is empty");
    }
    Charset charset = grid.charset();
    this.guessedEncoding = named == null && charset != null && !charset.name().startsWith("UTF");
    this.first = sample.get(0);
    List<Integer> titled = titled(first, chosen);
    this.hasHeader = header.isEmpty() ? !titled.isEmpty() : header.equals("true");
    this.column = column(hasHeader ? titled : List.of(), chosen);
    if (header.isEmpty() && !hasHeader) {
      sample.stream()
          .skip(1)
          .filter(CodeImport::hasATitle)
          .findFirst()
          .ifPresent(
              row -> {
                throw inRow(
                    row,
                    DoorbusterException.of(
                        Code.INVALID, "this row looks like the header: delete the rows above it"));
              });
    }
    if (header.isEmpty() && !hasHeader && looksLikeATitle(sample)) {
      throw invalid(
          "header",
          "is needed, as the first row may be a title: answer true if it is one, or false if it is a code");
    }
    check();
  }

  /** Reads a file, and throws at its first bad row. */
  public static CodeImport inspect(byte[] bytes, Function<String, @Nullable String> byName) {
    String header = requireNonNullElse(byName.apply("header"), "");
    if (!header.matches("|true|false")) {
      throw invalid("header", "%s is not %s or %s", Cell.quote(header), "true", "false");
    }
    Charset named =
        new ImportOptions(List.of(), name -> name.equals("encoding") ? byName.apply(name) : null)
            .charset();
    SheetFile file = SheetFile.open(bytes, named, BYTES_MAX, UNPACKED_MIB_MAX);
    try {
      return new CodeImport(
          file, bytes, named, requireNonNullElse(byName.apply("codeColumn"), ""), header);
    } catch (RuntimeException e) {
      file.close();
      throw e;
    }
  }

  /** A text is a table only if a separator cuts all its first rows, or follows a known title. */
  private static SheetFile.Grid grid(SheetFile file, byte[] bytes, String chosen) {
    if (file.grids().stream().allMatch(each -> each.separator().isEmpty())) {
      List<SheetFile.Grid> filled =
          file.grids().stream().filter(each -> !sample(each).isEmpty()).toList();
      if (filled.size() > 1) {
        throw invalid(
            "file",
            "has rows on the sheets %s: hide or delete one",
            Question.listed(filled.stream().map(SheetFile.Grid::name).toList()));
      }
      return filled.stream().findAny().orElseThrow(() -> invalid("file", "is empty"));
    }
    for (SheetFile.Grid each : file.grids()) {
      List<SheetRow> sample = sample(each);
      if (!chosen.equals(ImportOptions.NO_COLUMN)
          && !sample.isEmpty()
          && sample.get(0).cells().size() > 1
          && (!titled(sample.get(0), chosen).isEmpty()
              || sample.stream().allMatch(row -> row.cells().size() > 1))) {
        return each;
      }
    }
    return TextFile.lines(bytes, requireNonNull(file.grids().get(0).charset()));
  }

  private static Stream<SheetRow> rows(SheetFile.Grid grid) {
    return grid.rows().filter(row -> row.fault() != null || filled(row).findAny().isPresent());
  }

  private static List<SheetRow> sample(SheetFile.Grid grid) {
    return rows(grid).limit(SAMPLE_ROWS).toList();
  }

  private static Stream<Integer> filled(SheetRow row) {
    return IntStream.range(0, row.cells().size()).filter(i -> !row.cell(i).isEmpty()).boxed();
  }

  /** Returns the places whose titles were chosen, or else name a code or a part of one. */
  private static List<Integer> titled(SheetRow row, String chosen) {
    boolean open = chosen.isEmpty() || chosen.equals(ImportOptions.NO_COLUMN);
    return filled(row)
        .filter(
            i ->
                open
                    ? Words.has("codes", row.cell(i))
                    : row.cell(i).text().equalsIgnoreCase(chosen.strip()))
        .toList();
  }

  private int column(List<Integer> titled, String chosen) {
    if (titled.size() == 1) {
      return titled.get(0);
    }
    if (!chosen.isEmpty() && !chosen.equals(ImportOptions.NO_COLUMN)) {
      throw invalid("codeColumn", "is not the title of exactly one column");
    }
    if (filled(first).count() > 1) {
      throw invalid(
          "codeColumn",
          "is needed, as the file has several columns: give the title of one, or none to take each line of a text whole");
    }
    return filled(first).findAny().orElse(0);
  }

  /** A title that is not known has no digit, and is unlike the rows below it. */
  private boolean looksLikeATitle(List<SheetRow> sample) {
    String text = first.cell(column).text();
    List<String> below = sample.stream().skip(1).map(row -> row.cell(column).text()).toList();
    if (below.isEmpty()) {
      return false;
    }
    boolean alike =
        below.stream().anyMatch(CodeImport::hasDigit)
            || (below.size() > 1 && below.stream().map(String::length).distinct().count() == 1);
    return (alike
            && !hasDigit(text)
            && below.stream().noneMatch(code -> code.length() == text.length()))
        || (isProse(text) && below.stream().noneMatch(CodeImport::isProse));
  }

  private static boolean hasATitle(SheetRow row) {
    return row.cells().stream()
        .flatMap(cell -> Stream.of(cell.text().split("[,;|]", -1)))
        .anyMatch(part -> Words.has("codes", Cell.of(part)));
  }

  /** A code can start with such a word, but has no space or colon after it. */
  private static boolean isRemark(String text) {
    return text.startsWith("# ") || Words.has("total", Cell.of(REMARK_END.split(text, 2)[0]));
  }

  private static boolean hasDigit(String text) {
    return text.chars().anyMatch(Character::isDigit);
  }

  private static boolean isProse(String text) {
    return !Cell.isAscii(text) || text.matches("[A-Z][a-z]+|.* .*");
  }

  /** Lists that were pasted one below the other repeat their header. */
  private Stream<SheetRow> codeRows() {
    return rows(grid).filter(row -> !hasHeader || !row.cells().equals(first.cells()));
  }

  private void check() {
    int longest = 0;
    @Nullable SheetRow shortestNumber = null;
    boolean allCutShort = true;
    for (Iterator<SheetRow> rows = codeRows().iterator(); rows.hasNext(); count++) {
      SheetRow row = rows.next();
      Cell cell = row.cell(column);
      try {
        check(row, cell);
      } catch (DoorbusterException e) {
        throw inRow(row, e);
      }
      longest = Math.max(longest, cell.text().length());
      allCutShort = allCutShort && CUT_SHORT.matcher(cell.text()).matches();
      if (cell.type() == Cell.Type.NUMBER
          && (shortestNumber == null
              || cell.text().length() < shortestNumber.cell(column).text().length())) {
        shortestNumber = row;
      }
    }
    if (count == 0) {
      throw invalid("file", "has no rows below the header");
    }
    // A number that is shorter than other codes may have lost its leading zeros.
    if (shortestNumber != null && shortestNumber.cell(column).text().length() < longest) {
      throw inRow(shortestNumber, damaged());
    }
    if (allCutShort && count >= ROUNDED_ROWS_MIN) {
      throw damaged();
    }
  }

  private void check(SheetRow row, Cell cell) {
    String text = cell.text();
    if (row.fault() != null) {
      throw row.fault();
    }
    if (text.isEmpty()) {
      throw invalid("code", "is blank");
    }
    if (cell.type() == Cell.Type.LINES
        || filled(row).anyMatch(i -> hasHeader ? i >= first.cells().size() : i != column)) {
      throw invalid("code", "is not one value on one line");
    }
    if (text.indexOf('\uFFFD') >= 0
        || (guessedEncoding && !Cell.isAscii(text))
        || text.chars().anyMatch(Character::isISOControl)) {
      throw invalid("code", "has characters that may be damaged: name the encoding");
    }
    if (isRemark(text)) {
      throw DoorbusterException.of(
          Code.INVALID, "this row looks like a total or a comment: delete it");
    }
    if (isDamaged(cell)) {
      throw damaged();
    }
    int bytes = code(row).getBytes(UTF_8).length;
    if (bytes > CODE_BYTES_MAX) {
      throw invalid("code", "is %s bytes of UTF-8; the most is %s", bytes, CODE_BYTES_MAX);
    }
  }

  private static boolean isDamaged(Cell cell) {
    String text = cell.text();
    return switch (cell.type()) {
      case DATE, ERROR, SUM -> true;
      case NUMBER ->
          !cell.remark().isEmpty() || !text.matches("0*\\d{1," + XlsxFile.NUMBER_DIGITS_MAX + "}");
      case TEXT, LINES, EXACT ->
          cell.isError() || Numbers.ROUNDED.matcher(text).matches() || DATE.matcher(text).matches();
    };
  }

  private static DoorbusterException damaged() {
    return invalid(
        "code",
        "may have been changed by a spreadsheet, into a number, a date or an error: use the supplier's own file, or a column of text");
  }

  private static DoorbusterException inRow(SheetRow row, DoorbusterException e) {
    return DoorbusterException.of(e.code(), e, "row %s: %s", row.number(), e.getMessage());
  }

  private String code(SheetRow row) {
    String text = row.cell(column).text();
    return GUARDED.matcher(text).matches() ? Cell.unguarded(text) : text;
  }

  /** Returns how many rows have a code. */
  public int count() {
    return count;
  }

  /** Reads the file again. */
  @Override
  public Iterator<String> iterator() {
    return codeRows().map(this::code).iterator();
  }

  @Override
  public void close() {
    file.close();
  }
}
