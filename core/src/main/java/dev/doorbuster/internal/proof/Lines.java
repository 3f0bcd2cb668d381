package dev.doorbuster.internal.proof;

import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Reads JSON Lines strictly, so that no line can mean one thing here and another elsewhere. */
final class Lines {
  /** Room for 10,000 items with the longest names, and all the tags and tiers. */
  private static final int LINE_BYTES_MAX = 64 << 20;

  private static final int LINE_TOKENS_MAX = 500_000;

  private static final ObjectReader JSON =
      JsonMapper.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .build()
          .reader();

  private final InputStream in;
  private final byte[] buffer = new byte[1 << 16];
  private final ByteArrayOutputStream line = new ByteArrayOutputStream();
  private int position;
  private int limit;
  private long number;

  Lines(InputStream in) {
    this.in = in;
  }

  /** Returns the number of the line last asked for, whether or not there was one. */
  long number() {
    return number;
  }

  /** Returns the next line, or null at the end. Blank lines count only as the end of the file. */
  @Nullable LineFields next() throws IOException {
    number++;
    byte[] bytes = read();
    if (bytes != null && isBlank(bytes)) {
      while (bytes != null && isBlank(bytes)) {
        bytes = read();
      }
      if (bytes != null) {
        throw new Wrong("it is blank");
      }
    }
    return bytes == null ? null : parse(bytes);
  }

  private static LineFields parse(byte[] bytes) {
    // A tree takes many times the room of its text. Jackson's own bound on tokens is newer than
    // the oldest release that a host may bring.
    int marks = 0;
    boolean quoted = false;
    for (int i = 0; i < bytes.length; i++) {
      byte b = bytes[i];
      i += quoted && b == '\\' ? 1 : 0;
      quoted ^= b == '"';
      marks += !quoted && (b == ',' || b == '{' || b == '[') ? 1 : 0;
    }
    if (marks > LINE_TOKENS_MAX) {
      throw new Wrong("it holds more values than any line of a proof");
    }
    try {
      return new LineFields(JSON.readTree(bytes), "it");
    } catch (IOException | NumberFormatException e) {
      throw new Wrong("it is not one whole JSON object with distinct fields");
    }
  }

  private byte @Nullable [] read() throws IOException {
    line.reset();
    while (true) {
      if (position == limit) {
        position = 0;
        limit = Math.max(0, in.read(buffer));
        if (limit == 0) {
          return line.size() == 0 ? null : line.toByteArray();
        }
      }
      int start = position;
      while (position < limit && buffer[position] != '\n') {
        position++;
      }
      if (line.size() + position - start > LINE_BYTES_MAX) {
        throw new Wrong("it is longer than " + (LINE_BYTES_MAX >> 20) + " MiB");
      }
      line.write(buffer, start, position - start);
      if (position < limit) {
        position++;
        return line.toByteArray();
      }
    }
  }

  private static boolean isBlank(byte[] bytes) {
    for (byte b : bytes) {
      if (b != ' ' && b != '\r' && b != '\t') {
        return false;
      }
    }
    return true;
  }
}
