package dev.doorbuster.bench.stage;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;

/**
 * Puts a network's round trip before a server on loopback. Replies are late but not held up by each
 * other, so a client that pipelines gains what it would on a real wire.
 */
final class Distance implements AutoCloseable {
  static final Duration ROUND_TRIP = Duration.ofMillis(1);

  /** A parked thread wakes about this late, and the relay itself takes a little. */
  private static final long OVERHEAD_NANOS = 100_000;

  private static final int BUFFER_BYTES = 64 * 1024;
  private static final int REPLIES_IN_FLIGHT_MAX = 4096;

  /** With no bytes, the server has hung up. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Reply(Socket client, byte[] bytes, long dueNanos) {}

  private final ServerSocket listener;
  private final BlockingQueue<Reply> wire = new ArrayBlockingQueue<>(REPLIES_IN_FLIGHT_MAX);
  private final ExecutorService threads = Executors.newCachedThreadPool();

  Distance(int serverPort) {
    try {
      listener = new ServerSocket(0, 512, InetAddress.getLoopbackAddress());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    background(() -> accept(serverPort));
    background(this::deliver);
  }

  int port() {
    return listener.getLocalPort();
  }

  @Override
  public void close() throws IOException {
    listener.close();
    threads.shutdownNow();
  }

  private void accept(int serverPort) throws IOException {
    while (true) {
      Socket client = listener.accept();
      Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort);
      client.setTcpNoDelay(true);
      server.setTcpNoDelay(true);
      background(() -> relayRequests(client, server));
      background(() -> delayReplies(server, client));
    }
  }

  private static void relayRequests(Socket client, Socket server) throws IOException {
    byte[] buffer = new byte[BUFFER_BYTES];
    try (server) {
      for (int length; (length = client.getInputStream().read(buffer)) > 0; ) {
        server.getOutputStream().write(buffer, 0, length);
      }
    }
  }

  private void delayReplies(Socket server, Socket client) throws IOException, InterruptedException {
    byte[] buffer = new byte[BUFFER_BYTES];
    try {
      for (int length; (length = server.getInputStream().read(buffer)) > 0; ) {
        long dueNanos = System.nanoTime() + ROUND_TRIP.toNanos() - OVERHEAD_NANOS;
        wire.put(new Reply(client, Arrays.copyOf(buffer, length), dueNanos));
      }
    } finally {
      wire.put(new Reply(client, new byte[0], System.nanoTime()));
    }
  }

  private void deliver() throws InterruptedException {
    while (true) {
      Reply reply = wire.take();
      for (long wait; (wait = reply.dueNanos() - System.nanoTime()) > 0; ) {
        LockSupport.parkNanos(wait);
      }
      untilClosed(
          reply.bytes().length == 0
              ? reply.client()::close
              : () -> reply.client().getOutputStream().write(reply.bytes()));
    }
  }

  private void background(Work work) {
    threads.execute(() -> untilClosed(work));
  }

  private static void untilClosed(Work work) {
    try {
      work.run();
    } catch (IOException | InterruptedException expected) {
      // That is how every piece of work here ends.
    }
  }

  private interface Work {
    void run() throws IOException, InterruptedException;
  }
}
