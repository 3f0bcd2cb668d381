package dev.doorbuster.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.server.cli.Cli;
import dev.doorbuster.testkit.NodeProcess;
import dev.doorbuster.testkit.Scratch;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** What a command printed, and its exit status. */
record Run(int status, String out, String err) {
  /** Runs the command line in this JVM. */
  static Run of(Object... args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status = Cli.run(words(args).toArray(String[]::new), Map.of(), out, err);
    return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** Runs it in a JVM of its own, whose standard error has the libraries' logs too. */
  static Run forked(Object... args) throws Exception {
    Path folder = Scratch.folder("run");
    Process process = start(folder, args);
    try {
      assertThat(process.waitFor(2, TimeUnit.MINUTES)).as("the command ended").isTrue();
    } finally {
      process.destroyForcibly();
    }
    return new Run(
        process.exitValue(),
        Files.readString(folder.resolve("out")),
        Files.readString(folder.resolve("err")));
  }

  /** Starts it in the folder, where it prints to the files "out" and "err". */
  static Process start(Path folder, Object... args) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    builder.command().addAll(NodeProcess.QUICK_JVM);
    builder
        .command()
        .addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    builder.command().addAll(words(args));
    builder
        .environment()
        .keySet()
        .removeIf(name -> name.startsWith("DOORBUSTER_") || name.contains("JAVA_"));
    return builder
        .directory(folder.toFile())
        .redirectOutput(folder.resolve("out").toFile())
        .redirectError(folder.resolve("err").toFile())
        .start();
  }

  Run exits(int expected) {
    assertThat(status).as("%s%s", out, err).isEqualTo(expected);
    return this;
  }

  Run prints(String... words) {
    assertThat(out).contains(words);
    return this;
  }

  /** Asserts that all it said is one line with these words. */
  Run complains(String... words) {
    assertThat(out).isEmpty();
    assertThat(err)
        .hasLineCount(1)
        .startsWith("doorbuster: ")
        .contains(words)
        .doesNotContain("Exception");
    return this;
  }

  private static List<String> words(Object... args) {
    return Stream.of(args)
        .flatMap(arg -> arg instanceof String[] many ? Stream.of(many) : Stream.of(arg.toString()))
        .toList();
  }
}
