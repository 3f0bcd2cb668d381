package dev.doorbuster.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.DoorbusterException;
import dev.doorbuster.internal.json.Json;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.HexFormat;

/** Percent-decoding that refuses broken input, which lenient decoders turn into another user. */
final class Urls {
  private Urls() {}

  static String decode(String field, String text, boolean plusIsSpace) {
    boolean plain = true;
    for (int i = 0; plain && i < text.length(); i++) {
      char c = text.charAt(i);
      plain = c != '%' && c != '+' && c < 0x80;
    }
    if (plain) {
      return text;
    }
    ByteBuffer bytes = ByteBuffer.allocate(text.length());
    try {
      int i = 0;
      while (i < text.length()) {
        char c = text.charAt(i++);
        if (c == '%') {
          bytes.put((byte) HexFormat.fromHexDigits(text, i, i + 2));
          i += 2;
        } else {
          // The request line is read a byte to a character, so unescaped UTF-8 survives this.
          bytes.put((byte) (c == '+' && plusIsSpace ? ' ' : c));
        }
      }
      return UTF_8.newDecoder().decode(bytes.flip()).toString();
    } catch (CharacterCodingException | IllegalArgumentException | IndexOutOfBoundsException e) {
      throw DoorbusterException.invalid(field, Json.quote(text) + " is not percent-encoded UTF-8");
    }
  }
}
