package dev.doorbuster.drill.fault;

import dev.doorbuster.testkit.Programs;
import dev.doorbuster.testkit.ServerProcess;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.opentest4j.TestAbortedException;

/** Sets a process's time of day wrong, with libfaketime. Its monotonic clock stays true. */
final class ClockSkew {
  private ClockSkew() {}

  /** Returns the environment for it, or none if libfaketime cannot be had and CI is not set. */
  static Map<String, String> environment(Duration skew) {
    Path library;
    try {
      library = Programs.find("faketime").resolve("libfaketime.so.1");
    } catch (TestAbortedException missing) {
      System.err.println("SKIPPED, skewed clocks: " + missing.getMessage());
      return Map.of();
    }
    Map<String, String> environment =
        Map.of(
            "LD_PRELOAD",
            library.toString(),
            "FAKETIME",
            "%+d".formatted(skew.toSeconds()),
            "FAKETIME_DONT_FAKE_MONOTONIC",
            "1",
            // Left on, this makes every timed wait in a JVM return at once.
            "FAKETIME_FORCE_MONOTONIC_FIX",
            "0");
    verify(environment, skew);
    return environment;
  }

  /** Kills a process, and deletes the shared memory that libfaketime then leaves under its id. */
  static void kill(ServerProcess process) {
    boolean running = process.isAlive();
    process.kill();
    if (running) {
      Stream.of("faketime_shm_", "sem.faketime_sem_")
          .forEach(name -> Path.of("/dev/shm", name + process.pid()).toFile().delete());
    }
  }

  /** The loader only warns about a library that it cannot preload. */
  private static void verify(Map<String, String> environment, Duration skew) {
    List<String> command = new ArrayList<>(List.of("env"));
    environment.forEach((name, value) -> command.add(name + "=" + value));
    command.addAll(List.of("date", "+%s"));
    Instant shown = Instant.ofEpochSecond(Long.parseLong(Programs.run(command)));
    if (Duration.between(Instant.now().plus(skew), shown).abs().compareTo(skew.abs().dividedBy(2))
        > 0) {
      throw new IllegalStateException(
          "libfaketime did not move the clock by " + skew + ": it shows " + shown);
    }
  }
}
