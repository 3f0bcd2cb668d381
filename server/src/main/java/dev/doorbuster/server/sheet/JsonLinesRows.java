package dev.doorbuster.server.sheet;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.doorbuster.internal.json.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** A record a line, exactly as it is stored. */
final class JsonLinesRows<T> implements RowWriter<T> {
  private static final JsonFactory JSON = new JsonFactory().setRootValueSeparator(null);

  private final JsonGenerator json;
  private final List<ExportField<T>> fields;

  JsonLinesRows(OutputStream out, List<ExportField<T>> fields) throws IOException {
    this.fields = fields;
    this.json = JSON.createGenerator(out);
  }

  @Override
  public void write(List<T> page) throws IOException {
    for (T record : page) {
      json.writeStartObject();
      for (ExportField<T> field : fields) {
        if (field.of(record) instanceof List<?> texts) {
          Json.strings(json, field.title(), texts.stream().map(Object::toString).toList());
        } else {
          json.writeObjectField(field.title(), field.of(record));
        }
      }
      json.writeEndObject();
      json.writeRaw('\n');
    }
  }

  @Override
  public void finish() throws IOException {
    json.flush();
  }
}
