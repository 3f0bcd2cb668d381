package dev.doorbuster.server.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.internal.json.Json;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A short stand-in for what a page showed, so that its form can say which version that was. */
final class Fingerprint {
  private Fingerprint() {}

  /** Returns the same text on every node for values that print the same. */
  static String of(@Nullable Object... values) {
    return Json.digest(Arrays.deepToString(values).getBytes(UTF_8));
  }
}
