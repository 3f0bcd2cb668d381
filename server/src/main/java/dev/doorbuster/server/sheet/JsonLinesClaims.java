package dev.doorbuster.server.sheet;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.doorbuster.Claim;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** A claim a line, exactly as it is stored. */
final class JsonLinesClaims implements ClaimWriter {
  private static final JsonFactory JSON = new JsonFactory().setRootValueSeparator(null);

  private final JsonGenerator json;

  JsonLinesClaims(OutputStream out) throws IOException {
    this.json = JSON.createGenerator(out);
  }

  @Override
  public void write(List<Claim> page) throws IOException {
    for (Claim claim : page) {
      json.writeStartObject();
      for (ClaimField field : ClaimField.ALL) {
        json.writeObjectField(field.title(), field.value().apply(claim));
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
