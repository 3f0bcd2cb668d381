package dev.doorbuster.test;

import dev.doorbuster.Doorbuster;
import dev.doorbuster.internal.engine.Engine;
import dev.doorbuster.internal.engine.TestClock;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.sqlite.SQLiteDataSource;

/**
 * The real engine on a temporary SQLite ledger, with no Redis, and with a clock that a test can put
 * forward. Between advances the clock runs as usual.
 */
public final class TestDoorbuster implements AutoCloseable {
  private static final String LEDGER = "ledger.db";

  private final Path folder;
  private final Doorbuster doorbuster;
  private final TestClock clock;

  private TestDoorbuster(Path folder) {
    SQLiteDataSource ledger = new SQLiteDataSource();
    ledger.setUrl("jdbc:sqlite:" + folder.resolve(LEDGER).toUri());
    this.folder = folder;
    this.doorbuster = Doorbuster.builder().ledger(ledger).build();
    this.clock = ((Engine) doorbuster).testClock();
  }

  /** Starts one with an empty ledger, at the present time. */
  public static TestDoorbuster start() {
    Path folder;
    try {
      folder = Files.createTempDirectory("doorbuster-test");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    try {
      return new TestDoorbuster(folder);
    } catch (RuntimeException e) {
      delete(folder);
      throw e;
    }
  }

  /** Starts one whose clock shows that time, which may be in the past. */
  public static TestDoorbuster startAt(Instant time) {
    TestDoorbuster test = start();
    try {
      test.clock.startAt(time);
      return test;
    } catch (RuntimeException e) {
      test.close();
      throw e;
    }
  }

  /** Returns the node, to give to the code under test. */
  public Doorbuster doorbuster() {
    return doorbuster;
  }

  /** Returns the node's time. */
  public Instant now() {
    return clock.now();
  }

  /**
   * Puts the clock forward. When it returns, all that fell due is done, and each subscription's
   * handler has had every event, or has thrown.
   */
  public void advance(Duration time) {
    clock.advance(time);
  }

  /** Stops the node, and deletes its ledger. */
  @Override
  public void close() {
    doorbuster.close();
    delete(folder);
  }

  private static void delete(Path folder) {
    try {
      for (String suffix : List.of("", "-wal", "-shm", "-journal")) {
        Files.deleteIfExists(folder.resolve(LEDGER + suffix));
      }
      Files.deleteIfExists(folder);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
