package dev.doorbuster.server.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** A short stand-in for what a page showed, so that its form can say which version that was. */
final class Fingerprint {
  private Fingerprint() {}

  /** Returns the same text on every node for values that print the same. */
  static String of(@Nullable Object... values) {
    try {
      byte[] text = Arrays.deepToString(values).getBytes(UTF_8);
      return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(text), 0, 16);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java runtime has SHA-256", e);
    }
  }
}
