package dev.doorbuster.testkit;

import java.nio.file.Path;
import java.util.List;
import org.opentest4j.TestAbortedException;

/** The last release, taken from the history. Without that, a test that asks for it is skipped. */
public final class Release {
  private Release() {}

  /** Returns the top folder of its sources. */
  public static Path sources() {
    Programs.Outcome found =
        Programs.attempt(List.of(Programs.projectRoot().resolve("scripts/released").toString()));
    return switch (found.status()) {
      case 0 -> Path.of(found.output());
      case Programs.NOT_TO_BE_HAD -> throw new TestAbortedException(found.output());
      default -> throw new IllegalStateException(found.output());
    };
  }

  /** Returns the class path of its server, which is built once on each machine. */
  public static String classpath() {
    String printed =
        Programs.run(List.of(sources().resolve("scripts/classpath").toString(), "server"));
    return printed.substring(printed.lastIndexOf('\n') + 1);
  }
}
