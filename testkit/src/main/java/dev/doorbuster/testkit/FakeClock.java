package dev.doorbuster.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** A process's time of day, set through libfaketime. Its monotonic clock stays true. */
final class FakeClock {
  private final Path library = Programs.find("faketime").resolve("libfaketimeMT.so.1");
  private final Path file;

  FakeClock(Path folder) {
    file = folder.resolve("clock");
    set(Duration.ZERO);
  }

  /** Returns the words that go before a program's name. */
  List<String> prefix() {
    return List.of(
        "env",
        "LD_PRELOAD=" + library,
        "FAKETIME_TIMESTAMP_FILE=" + file,
        "FAKETIME_NO_CACHE=1",
        "FAKETIME_DONT_FAKE_MONOTONIC=1",
        "FAKETIME_FORCE_MONOTONIC_FIX=0",
        "NO_FAKE_STAT=1");
  }

  void set(Duration offset) {
    Path draft =
        Scratch.write(file.resolveSibling("clock.new"), "%+d\n".formatted(offset.toSeconds()));
    try {
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Deletes the shared memory that libfaketime leaves behind a killed process. */
  static void cleanUpAfter(long pid) {
    Stream.of("faketime_shm_", "sem.faketime_sem_")
        .forEach(name -> Path.of("/dev/shm", name + pid).toFile().delete());
  }
}
