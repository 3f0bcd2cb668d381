package dev.doorbuster.testkit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** A TCP proxy between two loopback ports, which loses, delays or cuts what passes through it. */
public final class FaultProxy implements AutoCloseable {
  private static final int BUFFER_BYTES = 64 * 1024;

  private record Trap(String marker, boolean reachesServer, CompletableFuture<Void> sprung) {
    /** MySQL's own driver sends bytes as hexadecimal digits. */
    boolean markedIn(String sent) {
      String hex = HexFormat.of().formatHex(marker.getBytes(ISO_8859_1));
      return sent.contains(marker) || sent.toLowerCase(Locale.ROOT).contains(hex);
    }
  }

  private final ServerSocket listener;
  private final Set<Link> links = ConcurrentHashMap.newKeySet();
  private final AtomicReference<@Nullable Trap> trap = new AtomicReference<>();
  private volatile int targetPort;
  private volatile Duration replyDelay = Duration.ZERO;
  private volatile boolean stalled;
  private volatile boolean droppingReplies;
  private volatile boolean refusing;

  private FaultProxy(int targetPort) throws IOException {
    this.targetPort = targetPort;
    listener = new ServerSocket(0, 512, InetAddress.getLoopbackAddress());
    background(this::accept);
  }

  /** Starts one for {@link TestDatabase#through} or {@link RedisServer#uriThrough} to aim. */
  public static FaultProxy start() {
    return start(0);
  }

  public static FaultProxy start(int targetPort) {
    try {
      return new FaultProxy(targetPort);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public int port() {
    return listener.getLocalPort();
  }

  /** Until {@link #heal}, requests arrive and their replies are lost. */
  public void dropReplies() {
    droppingReplies = true;
  }

  /** Until {@link #heal}, nothing moves either way; then all of it is delivered, late. */
  public void stall() {
    stalled = true;
  }

  /** Until {@link #heal}, every reply is late, as from a distant server. */
  public void delayReplies(Duration delay) {
    replyDelay = delay;
  }

  /** Closes the open connections. New ones are accepted. */
  public void cut() {
    links.forEach(Link::close);
  }

  /** Closes the open connections, and until {@link #heal} every new one. */
  public void refuse() {
    refusing = true;
    cut();
  }

  /** Ends every fault. Connections that lost a reply are closed, as their stream has a hole. */
  public void heal() {
    trap.set(null);
    replyDelay = Duration.ZERO;
    droppingReplies = false;
    refusing = false;
    stalled = false;
    links.stream().filter(link -> link.lostReply).forEach(Link::close);
  }

  /** The next COMMIT takes effect, but its connection is cut in place of the reply. */
  public CompletableFuture<Void> dropNextCommitReply() {
    return dropNextCommitReply("");
  }

  /**
   * Drops the reply to the next COMMIT whose transaction sent the ASCII text {@code marker}, such
   * as a user's name, so that background work does not spring the trap.
   *
   * @return completes when it has happened
   */
  public CompletableFuture<Void> dropNextCommitReply(String marker) {
    return set(new Trap(marker, true, new CompletableFuture<>()));
  }

  /** The next COMMIT never arrives: its connection is cut instead. */
  public CompletableFuture<Void> dropNextCommit() {
    return dropNextCommit("");
  }

  /** Drops the next COMMIT whose transaction sent the ASCII text {@code marker}. */
  public CompletableFuture<Void> dropNextCommit(String marker) {
    return set(new Trap(marker, false, new CompletableFuture<>()));
  }

  @Override
  public void close() {
    closeQuietly(listener);
    refuse();
    stalled = false;
  }

  boolean refusing() {
    return refusing;
  }

  void forwardTo(int port) {
    targetPort = port;
  }

  private CompletableFuture<Void> set(Trap next) {
    trap.set(next);
    return next.sprung();
  }

  private void accept() throws IOException {
    while (true) {
      Socket client = listener.accept();
      try {
        new Link(client, new Socket(InetAddress.getLoopbackAddress(), targetPort)).open();
      } catch (IOException targetIsDown) {
        closeQuietly(client);
      }
    }
  }

  /** One client's connection, and its counterpart to the server. */
  private final class Link {
    private final Socket client;
    private final Socket server;
    private final CommitSpotter commits = new CommitSpotter();
    private @Nullable Trap marked;
    private volatile @Nullable Trap awaitingReply;
    private volatile boolean lostReply;

    Link(Socket client, Socket server) {
      this.client = client;
      this.server = server;
    }

    void open() throws IOException {
      client.setTcpNoDelay(true);
      server.setTcpNoDelay(true);
      links.add(this);
      if (refusing) {
        close();
        return;
      }
      background(() -> pump(client, this::request));
      background(() -> pump(server, this::reply));
    }

    private void pump(Socket from, Sink sink) throws IOException {
      byte[] buffer = new byte[BUFFER_BYTES];
      try {
        while (true) {
          int length = from.getInputStream().read(buffer);
          while (stalled) {
            Await.pause(Duration.ofMillis(5));
          }
          if (length < 0) {
            return;
          }
          sink.take(buffer, length);
        }
      } finally {
        close();
      }
    }

    private void request(byte[] bytes, int length) throws IOException {
      Trap sprung = spring(new String(bytes, 0, length, ISO_8859_1));
      if (sprung != null && !sprung.reachesServer()) {
        close();
        sprung.sprung().complete(null);
        return;
      }
      if (sprung != null) {
        awaitingReply = sprung;
      }
      server.getOutputStream().write(bytes, 0, length);
    }

    private @Nullable Trap spring(String sent) {
      Trap armed = trap.get();
      if (armed != null && armed.markedIn(sent)) {
        marked = armed;
      }
      if (!commits.isCommit(sent)) {
        return null;
      }
      Trap due = marked;
      marked = null;
      return due != null && trap.compareAndSet(due, null) ? due : null;
    }

    private void reply(byte[] bytes, int length) throws IOException {
      Trap sprung = awaitingReply;
      if (sprung != null) {
        sprung.sprung().complete(null);
        close();
      } else if (droppingReplies || lostReply) {
        lostReply = true;
        if (!droppingReplies) {
          close();
        }
      } else {
        if (!replyDelay.isZero()) {
          Await.pause(replyDelay);
        }
        client.getOutputStream().write(bytes, 0, length);
      }
    }

    void close() {
      links.remove(this);
      closeQuietly(client);
      closeQuietly(server);
    }
  }

  private interface Sink {
    void take(byte[] bytes, int length) throws IOException;
  }

  private interface SocketWork {
    void run() throws IOException;
  }

  private static void background(SocketWork work) {
    Thread thread = new Thread(() -> untilClosed(work), "fault-proxy");
    thread.setDaemon(true);
    thread.start();
  }

  private static void closeQuietly(Closeable socket) {
    untilClosed(socket::close);
  }

  private static void untilClosed(SocketWork work) {
    try {
      work.run();
    } catch (IOException expected) {
      // A closed socket is how every piece of work here ends.
    }
  }
}
