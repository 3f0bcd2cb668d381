package dev.doorbuster;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;

/** Work that makes the JVM compile what a sale will run. See {@link Doorbuster#rehearse()}. */
@FunctionalInterface
public interface Rehearsal {
  /**
   * Runs for about so long, or until its thread is interrupted. It must not touch real stock.
   *
   * @param folder an empty folder for a throwaway ledger, which is deleted afterwards
   * @return how many calls it made, for the log
   */
  long run(Path folder, Duration length) throws IOException;
}
