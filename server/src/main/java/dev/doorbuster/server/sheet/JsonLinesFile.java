package dev.doorbuster.server.sheet;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads an object a line as a sheet, whose header is every name that any line has. */
final class JsonLinesFile {
  private static final JsonFactory JSON =
      JsonFactory.builder().enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION).build();
  private static final Pattern START = Pattern.compile("\uFEFF?\\s*\\{\\s*\"");
  private static final int START_BYTES = 256;
  private static final int NAMES_MAX = 256;

  private JsonLinesFile() {}

  static boolean matches(byte[] file) {
    return START
        .matcher(new String(file, 0, Math.min(file.length, START_BYTES), UTF_8))
        .lookingAt();
  }

  static SheetScan read(byte[] file, SheetLayout layout, SheetScan.Sink sink) {
    Set<String> names = new LinkedHashSet<>();
    lines(file)
        .map(JsonLinesFile::fields)
        .filter(Objects::nonNull)
        .flatMap(fields -> fields.keySet().stream())
        .distinct()
        .limit(NAMES_MAX)
        .forEach(names::add);
    SheetScan scan = new SheetScan(layout, "", UTF_8, sink);
    scan.offer(new SheetRow(1, names.stream().map(Cell::of).toList(), null));
    int number = 0;
    for (Iterator<String> lines = lines(file).iterator(); scan.hasHeader() && lines.hasNext(); ) {
      String line = lines.next();
      Map<String, Cell> fields = fields(line);
      number++;
      if (fields != null) {
        List<Cell> cells =
            names.stream().map(name -> fields.getOrDefault(name, Cell.EMPTY)).toList();
        if (!scan.offer(new SheetRow(number, cells, null))) {
          break;
        }
      } else if (!line.isBlank()) {
        scan.refuseRow(
            number,
            DoorbusterException.of(
                Code.INVALID, "this line is not one whole JSON object, with each name once"));
      }
    }
    return scan;
  }

  private static Stream<String> lines(byte[] file) {
    return new BufferedReader(new InputStreamReader(new ByteArrayInputStream(file), UTF_8))
        .lines()
        .map(line -> line.startsWith("\uFEFF") ? line.substring(1) : line);
  }

  private static @Nullable Map<String, Cell> fields(String line) {
    Map<String, Cell> fields = new LinkedHashMap<>();
    try (JsonParser json = JSON.createParser(line)) {
      if (json.nextToken() != JsonToken.START_OBJECT) {
        return null;
      }
      for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
        JsonToken value = json.nextToken();
        Cell.Type type = value.isStructStart() ? Cell.Type.LINES : Cell.Type.EXACT;
        fields.put(
            name, value == JsonToken.VALUE_NULL ? Cell.EMPTY : new Cell(json.getText(), type));
        json.skipChildren();
      }
      return json.nextToken() == null && fields.size() <= NAMES_MAX ? fields : null;
    } catch (IOException notJson) {
      return null;
    }
  }
}
