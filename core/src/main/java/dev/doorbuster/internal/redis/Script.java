package dev.doorbuster.internal.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.stream.Collectors;

/** A Lua script, and the digest by which Redis knows it. */
public final class Script {
  private static final String FOLDER = "/dev/doorbuster/lua/";
  private static final String INCLUDE = "--@include ";

  private final String name;
  private final String source;
  private final String sha1;

  private Script(String name, String source) {
    this.name = name;
    this.source = source;
    this.sha1 = sha1Of(source);
  }

  /** Reads {@code NAME.lua}, replacing each line {@code --@include other.lua} by that file. */
  public static Script load(String name) {
    return new Script(name, read(name));
  }

  /** A script from its text. */
  public static Script of(String name, String source) {
    return new Script(name, source);
  }

  public String name() {
    return name;
  }

  public String source() {
    return source;
  }

  String sha1() {
    return sha1;
  }

  private static String read(String name) {
    String path = FOLDER + (name.endsWith(".lua") ? name : name + ".lua");
    try (InputStream in = Script.class.getResourceAsStream(path)) {
      if (in == null) {
        throw new IllegalArgumentException(path + " is not on the class path");
      }
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .map(
              line ->
                  line.startsWith(INCLUDE) ? read(line.substring(INCLUDE.length()).strip()) : line)
          .collect(Collectors.joining("\n"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String sha1Of(String source) {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-1").digest(source.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JVM has SHA-1", e);
    }
  }
}
