package dev.doorbuster.drill.overload;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.doorbuster.drill.overload.Tally.End;
import dev.doorbuster.testkit.NodeProcess;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Sends claims from new users to a loopback port at a set rate, whether or not earlier ones have
 * been answered. It uses bare sockets and one thread, since it must outrun the node on the same
 * machine.
 */
final class Flood {
  private static final Duration PATIENCE = Duration.ofSeconds(15);
  private static final int SENDS_PER_TURN_MAX = 200;
  private static final Pattern LENGTH = Pattern.compile("(?i)content-length: (\\d+)");
  private static final Pattern CLOSE = Pattern.compile("(?i)connection: close");
  private static final String CLAIM =
      """
      POST /v1/campaigns/%s/claims HTTP/1.1\r
      Host: localhost\r
      Authorization: Bearer %s\r
      Content-Type: application/json\r
      Idempotency-Key: order\r
      """;

  private final InetSocketAddress address;
  private final String head;
  private final String item;
  private final ByteBuffer buffer = ByteBuffer.allocate(8 * 1024);
  private long users;

  Flood(int port, String campaign, String item) {
    address = new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
    head = CLAIM.formatted(campaign, NodeProcess.APP_TOKEN);
    this.item = item;
  }

  /** Claims that fall due while all connections are busy wait, and are never sent after the end. */
  Tally run(double perSecond, int connectionsMax, Duration length) throws IOException {
    try (Selector selector = Selector.open()) {
      Wave wave = new Wave(selector, connectionsMax);
      long startNanos = System.nanoTime();
      long sent = 0;
      for (long elapsed = 0; elapsed < length.toNanos(); elapsed = System.nanoTime() - startNanos) {
        long due = Math.min((long) (elapsed / 1e9 * perSecond), sent + SENDS_PER_TURN_MAX);
        while (sent < due && wave.send()) {
          sent++;
        }
        selector.select(wave::advance, 1);
      }
      wave.drain();
      return wave.tally;
    }
  }

  private static final class Caller {
    final SocketChannel channel;
    final StringBuilder response = new StringBuilder();
    long sentNanos;

    Caller(SocketChannel channel) {
      this.channel = channel;
    }
  }

  /** The connections of one run. */
  private final class Wave {
    private final Tally tally = new Tally();
    private final Set<Caller> busy = new HashSet<>();
    private final Deque<Caller> idle = new ArrayDeque<>();
    private final Selector selector;
    private final int connectionsMax;

    Wave(Selector selector, int connectionsMax) {
      this.selector = selector;
      this.connectionsMax = connectionsMax;
    }

    boolean send() throws IOException {
      if (busy.size() >= connectionsMax) {
        return false;
      }
      Caller caller = idle.isEmpty() ? open() : idle.pop();
      busy.add(caller);
      caller.sentNanos = System.nanoTime();
      try {
        if (caller.channel.isConnected()
            || caller.channel.connect(address)
            || caller.channel.finishConnect()) {
          write(caller);
        } else {
          caller.channel.register(selector, SelectionKey.OP_CONNECT, caller);
        }
      } catch (IOException refused) {
        end(caller, End.CUT, false);
      }
      return true;
    }

    void advance(SelectionKey key) {
      Caller caller = (Caller) key.attachment();
      try {
        if (key.isReadable()) {
          read(caller);
        } else if (caller.channel.finishConnect()) {
          write(caller);
        }
      } catch (IOException reset) {
        end(caller, End.CUT, false);
      }
    }

    void drain() throws IOException {
      long endNanos = System.nanoTime() + PATIENCE.toNanos();
      while (!busy.isEmpty() && System.nanoTime() - endNanos < 0) {
        selector.select(this::advance, 10);
      }
      List.copyOf(busy).forEach(caller -> end(caller, End.UNANSWERED, false));
      idle.forEach(this::close);
    }

    private Caller open() throws IOException {
      SocketChannel channel = SocketChannel.open();
      channel.configureBlocking(false);
      // Closed connections must not linger, or the machine runs out of ports.
      channel.setOption(StandardSocketOptions.SO_LINGER, 0);
      return new Caller(channel);
    }

    private void write(Caller caller) throws IOException {
      String body = "{\"user\":\"" + ++users + "\",\"item\":\"" + item + "\"}";
      String request = head + "Content-Length: " + body.length() + "\r\n\r\n" + body;
      // So small a request always fits into the buffer of a socket with nothing under way.
      caller.channel.write(ByteBuffer.wrap(request.getBytes(ISO_8859_1)));
      caller.channel.register(selector, SelectionKey.OP_READ, caller);
    }

    private void read(Caller caller) throws IOException {
      int length = caller.channel.read(buffer.clear());
      if (length < 0) {
        throw new IOException("closed by the node");
      }
      StringBuilder response =
          caller.response.append(new String(buffer.array(), 0, length, ISO_8859_1));
      int headEnd = response.indexOf("\r\n\r\n");
      Matcher declared = LENGTH.matcher(response);
      if (headEnd >= 0
          && declared.find()
          && response.length() >= headEnd + 4 + Integer.parseInt(declared.group(1))) {
        end(caller, classify(response.toString()), !CLOSE.matcher(response).find());
      }
    }

    private void end(Caller caller, End end, boolean reusable) {
      if (busy.remove(caller)) {
        tally.add(end, System.nanoTime() - caller.sentNanos);
      } else {
        idle.remove(caller);
      }
      caller.response.setLength(0);
      if (reusable) {
        idle.push(caller);
      } else {
        close(caller);
      }
    }

    private void close(Caller caller) {
      try {
        caller.channel.close();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private static End classify(String response) {
    if (response.startsWith("HTTP/1.1 201")) {
      return End.GRANTED;
    }
    if (response.startsWith("HTTP/1.1 503")) {
      return response.contains("\"outcome_unknown\"") ? End.OUTCOME_UNKNOWN : End.UNAVAILABLE;
    }
    return End.UNEXPECTED;
  }
}
