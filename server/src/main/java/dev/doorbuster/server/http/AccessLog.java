package dev.doorbuster.server.http;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.doorbuster.DoorbusterException;
import dev.doorbuster.internal.heap.HeapShare;
import dev.doorbuster.internal.json.Json;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes a JSON line for each call. A call never waits for it: what does not fit is dropped. */
public final class AccessLog implements AutoCloseable {
  public static final String STANDARD_OUTPUT = "-";

  private static final Logger LOG = LoggerFactory.getLogger(AccessLog.class);
  private static final int WRITE_BYTES = 64 << 10;
  private static final long IDLE_NANOS = MILLISECONDS.toNanos(50);
  private static final long CLOSE_MILLIS_MAX = 2000;

  private final Queue<AccessLine> waiting = new ConcurrentLinkedQueue<>();
  private final Semaphore roomBytes;
  private final OutputStream out;
  private final Counter dropped;
  private final Thread writer = new Thread(this::run, "doorbuster-access-log");
  private volatile boolean closed;
  private boolean failing;

  AccessLog(OutputStream out, long bytesMax, MeterRegistry meters) {
    this.out = out;
    this.roomBytes = new Semaphore((int) Math.min(bytesMax, Integer.MAX_VALUE));
    this.dropped =
        Counter.builder("doorbuster.access.log.dropped")
            .description("Lines that the access log had no room for, or could not write")
            .register(meters);
    writer.setDaemon(true);
    writer.start();
  }

  /** Adds to a file, or writes to standard output. */
  public static AccessLog open(String file, MeterRegistry meters) {
    try {
      return new AccessLog(
          file.equals(STANDARD_OUTPUT)
              ? standardOutput()
              : Files.newOutputStream(Path.of(file), CREATE, APPEND),
          HeapShare.ACCESS_LOG.bytes(),
          meters);
    } catch (IOException | InvalidPathException e) {
      throw DoorbusterException.invalid("--access-log", "cannot be written: %s", e.toString());
    }
  }

  /** Not {@code System.out}, which hides its failures. */
  private static OutputStream standardOutput() {
    return new FileOutputStream(FileDescriptor.out) {
      @Override
      public void close() {
        // It belongs to the process.
      }
    };
  }

  void add(AccessLine line) {
    if (roomBytes.tryAcquire(line.bytes())) {
      waiting.add(line);
    } else {
      dropped.increment();
    }
  }

  private void run() {
    try (out) {
      while (!closed || !waiting.isEmpty()) {
        if (waiting.isEmpty()) {
          LockSupport.parkNanos(IDLE_NANOS);
        } else {
          writeSome();
        }
      }
    } catch (IOException e) {
      LOG.warn("The access log did not close: {}", e.toString());
    }
  }

  /** Each write is of whole lines, so that others who add to the file cannot split one. */
  private void writeSome() {
    ByteArrayOutputStream lines = new ByteArrayOutputStream();
    int count = 0;
    try {
      for (AccessLine line; lines.size() < WRITE_BYTES && (line = waiting.poll()) != null; ) {
        roomBytes.release(line.bytes());
        count++;
        lines.writeBytes(Json.object(line::write));
        lines.write('\n');
      }
      lines.writeTo(out);
      failing = false;
    } catch (IOException | RuntimeException e) {
      dropped.increment(count);
      if (!failing) {
        LOG.warn("The access log is dropping lines: {}", e.toString());
      }
      failing = true;
    }
  }

  /** Gives the lines that wait a moment to be written. */
  @Override
  public void close() {
    closed = true;
    LockSupport.unpark(writer);
    try {
      writer.join(CLOSE_MILLIS_MAX);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
