package dev.doorbuster.bench.stage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;

/** Reads the scripts that lie beside a class. */
public final class Resources {
  private Resources() {}

  public static String text(Class<?> beside, String name) throws IOException {
    try (InputStream in = requireNonNull(beside.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
