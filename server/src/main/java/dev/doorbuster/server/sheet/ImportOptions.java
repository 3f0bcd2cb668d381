package dev.doorbuster.server.sheet;

import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What the operator says about a file.
 *
 * @param titles the title of each column that is not to be found by itself, or {@link #NO_COLUMN}
 * @param encoding the character set of a text file, if it is not to be detected
 * @param skipBlankStock whether to leave out items that have no stock figure
 */
public record ImportOptions(
    Map<Column, String> titles, @Nullable String encoding, boolean skipBlankStock) {
  /** In place of a title: the file has no such column, whatever it seems to have. */
  public static final String NO_COLUMN = "none";

  /** Says nothing. */
  public static final ImportOptions NONE = new ImportOptions(Map.of(), null, false);

  /** Drops the choices that are blank. */
  public ImportOptions {
    Map<Column, String> chosen = new EnumMap<>(Column.class);
    chosen.putAll(titles);
    chosen.values().removeIf(String::isBlank);
    titles = Collections.unmodifiableMap(chosen);
    encoding = encoding == null || encoding.isBlank() ? null : encoding.strip();
  }

  /** Looks up {@code encoding}, and the {@linkplain Column#option option} of each item's column. */
  public static ImportOptions of(
      Function<String, @Nullable String> byName, boolean skipBlankStock) {
    return new ImportOptions(
        titles(ItemImport.COLUMNS, byName), byName.apply("encoding"), skipBlankStock);
  }

  /** Like {@link #of}, for a claim's columns. */
  public static ImportOptions ofClaims(Function<String, @Nullable String> byName) {
    return new ImportOptions(titles(ClaimImport.COLUMNS, byName), byName.apply("encoding"), false);
  }

  private static Map<Column, String> titles(
      List<Column> columns, Function<String, @Nullable String> byName) {
    Map<Column, String> titles = new EnumMap<>(Column.class);
    for (Column column : columns) {
      titles.put(column, Objects.requireNonNullElse(byName.apply(column.option()), ""));
    }
    return titles;
  }
}
