package dev.doorbuster.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.opentest4j.TestAbortedException;

/** Finds servers and tools through {@code scripts/find-server}, and runs short commands. */
public final class Programs {
  static final int NOT_TO_BE_HAD = 3;
  private static final Map<String, Outcome> FOUND = new ConcurrentHashMap<>();

  record Outcome(int status, String output) {}

  private Programs() {}

  /**
   * Returns the folder that holds the named program, installing it if need be.
   *
   * @throws TestAbortedException if it cannot be had, which skips the test; not when CI=true
   */
  public static Path find(String name) {
    String script = projectRoot().resolve("scripts/find-server").toString();
    Outcome found = FOUND.computeIfAbsent(name, unused -> attempt(List.of(script, name)));
    if (found.status() == 0) {
      return Path.of(found.output().substring(found.output().lastIndexOf('\n') + 1));
    }
    if (found.status() == NOT_TO_BE_HAD && !"true".equals(System.getenv("CI"))) {
      throw new TestAbortedException(found.output());
    }
    throw new IllegalStateException(found.output());
  }

  /** Returns the top folder of the source tree. */
  public static Path projectRoot() {
    String classes = Programs.class.getProtectionDomain().getCodeSource().getLocation().getPath();
    for (String start : List.of(System.getProperty("doorbuster.root", ""), classes)) {
      for (Path path = Path.of(start).toAbsolutePath(); path != null; path = path.getParent()) {
        if (Files.exists(path.resolve("scripts/find-server"))) {
          return path;
        }
      }
    }
    throw new IllegalStateException("set -Ddoorbuster.root to the source tree's top folder");
  }

  /** Runs a command to its end and returns what it printed; throws if it fails. */
  public static String run(List<String> command) {
    return run(new ProcessBuilder(command));
  }

  static String run(ProcessBuilder command) {
    Outcome outcome = attempt(command);
    if (outcome.status() != 0) {
      throw new IllegalStateException(
          command.command() + " exited with " + outcome.status() + ":\n" + outcome.output());
    }
    return outcome.output();
  }

  static Outcome attempt(List<String> command) {
    return attempt(new ProcessBuilder(command));
  }

  private static Outcome attempt(ProcessBuilder command) {
    try {
      Process process = command.redirectErrorStream(true).start();
      process.getOutputStream().close();
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      return new Outcome(process.onExit().join().exitValue(), output.strip());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
