package dev.doorbuster.server.sheet;

import dev.doorbuster.DoorbusterException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What every import can say about its file: how it was read, and what is wrong with it. */
public abstract class FileReading {
  final FindingList problems = new FindingList();
  final FindingList warnings = new FindingList();

  private final SheetLayout layout;
  private SheetScan scan;

  FileReading(SheetLayout layout) {
    this.layout = layout;
    this.scan = new SheetScan(layout, "", null, (reading, row) -> {});
  }

  /** Hands the file's rows to the sink, and notes what is wrong with the file or its header. */
  final SheetScan scan(byte[] file, SheetScan.Sink sink) {
    try {
      scan = SheetScan.of(file, layout, sink);
      scan.header().check(problems);
    } catch (DoorbusterException e) {
      problems.add(e);
    }
    return scan;
  }

  /** Returns the first 20 reasons why the file cannot be imported. */
  public List<Finding> problems() {
    return problems.first();
  }

  /** Returns how many problems there are in all. */
  public int problemCount() {
    return problems.count();
  }

  /** Returns what was read in one way, and may have been meant in another. */
  public List<Finding> warnings() {
    return warnings.first();
  }

  /** Returns the titles to choose from: those of the row that comes nearest to a header. */
  public List<String> titles() {
    return scan.header().titles();
  }

  /** Returns the title of each column that was used. */
  public Map<Column, String> columns() {
    return scan.header().used();
  }

  /** Returns the titles of the columns that were not used. */
  public List<String> ignoredColumns() {
    return scan.header().unused();
  }

  /** Returns the character set in which the file was read; none for a workbook. */
  public @Nullable String encoding() {
    Charset charset = scan.charset();
    return charset == null ? null : charset.name();
  }
}
