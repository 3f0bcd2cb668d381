package dev.doorbuster.server.sheet;

import static dev.doorbuster.Code.INVALID;
import static dev.doorbuster.DoorbusterException.invalid;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import dev.doorbuster.DoorbusterException;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One pass over an object a line, as a sheet whose header is every name that any line has. */
final class JsonLinesFile implements SheetFile.Pass {
  private static final JsonFactory JSON =
      JsonFactory.builder().enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION).build();
  private static final Pattern START = Pattern.compile("\uFEFF?\\s*\\{\\s*\"");
  private static final int START_BYTES = 256;
  private static final int NAMES_MAX = 256;

  private final byte[] file;
  private final Set<String> names;
  private int offset;
  private int line = -1;

  private JsonLinesFile(byte[] file, Set<String> names) {
    this.file = file;
    this.names = names;
  }

  static boolean matches(byte[] file) {
    return START
        .matcher(new String(file, 0, Math.min(file.length, START_BYTES), UTF_8))
        .lookingAt();
  }

  static List<SheetFile.Grid> grids(byte[] file) {
    Set<String> names = new LinkedHashSet<>();
    SheetFile.Grid grid = new SheetFile.Grid("", UTF_8, "", () -> new JsonLinesFile(file, names));
    // The first pass gathers the names.
    grid.rows().forEach(row -> {});
    return List.of(grid);
  }

  @Override
  public @Nullable SheetRow next() {
    if (++line == 0) {
      return SheetRow.of(1, names.stream().map(Cell::of).toList());
    } else if (offset >= file.length) {
      return null;
    }
    int start = offset;
    while (offset < file.length && file[offset] != '\n' && file[offset] != '\r') {
      offset++;
    }
    int length = offset - start;
    offset += offset + 1 < file.length && file[offset] == '\r' && file[offset + 1] == '\n' ? 2 : 1;
    // A character takes up to three bytes.
    String text = new String(file, start, Math.min(length, 3 * SheetRow.CHARS_MAX + 3), UTF_8);
    return text.length() > SheetRow.CHARS_MAX ? SheetRow.tooLong(line) : row(text);
  }

  private SheetRow row(String text) {
    Map<String, Cell> fields = new LinkedHashMap<>();
    try (JsonParser json = JSON.createParser(text.substring(text.startsWith("\uFEFF") ? 1 : 0))) {
      boolean object = json.nextToken() == JsonToken.START_OBJECT;
      for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
        JsonToken value = json.nextToken();
        Cell.Type type = value.isStructStart() ? Cell.Type.LINES : Cell.Type.EXACT;
        fields.put(
            name, value == JsonToken.VALUE_NULL ? Cell.EMPTY : new Cell(json.getText(), type));
        json.skipChildren();
      }
      if ((object || text.isBlank()) && json.nextToken() == null) {
        if (names.addAll(fields.keySet()) && names.size() > NAMES_MAX) {
          throw invalid("file", "has over %s different names", NAMES_MAX);
        }
        return SheetRow.of(
            line, names.stream().map(name -> fields.getOrDefault(name, Cell.EMPTY)).toList());
      }
    } catch (IOException notJson) {
      // It gets the same words as any other line that is no object.
    }
    return SheetRow.bad(
        line,
        DoorbusterException.of(
            INVALID, "this line is not one whole JSON object, with each name once"));
  }
}
