package dev.doorbuster.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class AccessLogTest {
  private static final AccessLine LINE =
      new AccessLine(0, 0, "id", "GET", null, "", "", null, new byte[0], 404, new byte[0]);

  private final MeterRegistry meters = new SimpleMeterRegistry();

  private long dropped() {
    return (long) meters.counter("doorbuster.access.log.dropped").count();
  }

  @Test
  void aStuckDiskHoldsUpNoCallAndEveryLineIsWrittenOrCounted() {
    CompletableFuture<Void> unstuck = new CompletableFuture<>();
    ByteArrayOutputStream disk =
        new ByteArrayOutputStream() {
          @Override
          public synchronized void write(byte[] bytes, int from, int length) {
            unstuck.join();
            super.write(bytes, from, length);
          }
        };
    try (AccessLog log = new AccessLog(disk, 10L * LINE.bytes(), meters)) {
      for (int i = 0; i < 5000; i++) {
        log.add(LINE);
      }
      unstuck.complete(null);
    }
    assertThat(dropped()).isBetween(4000L, 4990L);
    assertThat(disk.toString(UTF_8).lines().count() + dropped()).isEqualTo(5000);
  }

  @Test
  void linesThatAFullDiskRefusesAreCounted() {
    OutputStream full =
        new OutputStream() {
          @Override
          public void write(int b) throws IOException {
            throw new IOException("No space left on device");
          }
        };
    try (AccessLog log = new AccessLog(full, 1 << 20, meters)) {
      log.add(LINE);
      log.add(LINE);
    }
    assertThat(dropped()).isEqualTo(2);
  }
}
