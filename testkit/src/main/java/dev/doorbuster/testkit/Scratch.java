package dev.doorbuster.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;

/**
 * This JVM's temporary folders. A janitor process waits on a pipe from the JVM; when that closes,
 * however the JVM ended, it stops the servers that are still listed and deletes the folders.
 */
public final class Scratch {
  private static final String JANITOR =
      """
      trap '' INT TERM HUP
      read -r _
      for file in "$1"/pids/*; do
        [ -f "$file" ] || continue
        pid=${file##*/}
        kill -CONT "$pid" $(pgrep -P "$pid")
        kill -"$(cat "$file")" "$pid"
      done
      rm -rf "$1"
      sleep 1
      rm -rf "$1"
      """;

  private static final Path ROOT;

  @SuppressWarnings("UnusedVariable") // Holds the pipe open.
  private static final Process JANITOR_PROCESS;

  static {
    try {
      ROOT = Files.createTempDirectory("doorbuster-");
      // PostgreSQL refuses to run as root, and its stand-in must be able to reach its own folder.
      Files.setPosixFilePermissions(ROOT, PosixFilePermissions.fromString("rwx--x--x"));
      Files.createDirectory(ROOT.resolve("pids"));
      List<String> command = new ArrayList<>(List.of("sh", "-c", JANITOR, "janitor", "" + ROOT));
      if (Files.isExecutable(Path.of("/usr/bin/setsid"))) {
        command.add(0, "/usr/bin/setsid"); // Outlives a kill of the JVM's whole process group.
      }
      JANITOR_PROCESS =
          new ProcessBuilder(command)
              .redirectOutput(Redirect.DISCARD)
              .redirectError(Redirect.DISCARD)
              .start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Scratch() {}

  /** Makes an empty folder that lasts no longer than this JVM. */
  public static Path folder(String name) {
    try {
      return Files.createTempDirectory(ROOT, name + "-");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Path write(Path file, String text) {
    try {
      return Files.writeString(file, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static void delete(Path path) {
    Programs.run(List.of("rm", "-rf", path.toString()));
  }

  /** Has the janitor send the signal to the process, should it outlive this JVM. */
  static void watch(Process process, String signal) {
    Path file = write(ROOT.resolve("pids/" + process.pid()), signal);
    var unused = process.onExit().thenRun(() -> file.toFile().delete());
  }
}
