package dev.doorbuster.server.node;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.netty.util.NetUtil;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Plays a Redis that admits everyone, so that a rehearsal runs the gate and the Redis client
 * without touching the real one. It stores nothing, and serves one connection at a time.
 */
final class RehearsalRedis implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(RehearsalRedis.class);
  private static final int LENGTH_MAX = 1 << 20;

  private final ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());

  RehearsalRedis() throws IOException {
    Thread thread = new Thread(this::serve, "doorbuster-rehearsal-redis");
    thread.setDaemon(true);
    thread.start();
  }

  String uri() {
    String host = listener.getInetAddress().getHostAddress();
    return "redis://"
        + NetUtil.toSocketAddressString(host, listener.getLocalPort())
        + "?timeout=5s";
  }

  private void serve() {
    while (!listener.isClosed()) {
      try (Socket client = listener.accept()) {
        client.setTcpNoDelay(true);
        InputStream in = new BufferedInputStream(client.getInputStream());
        while (true) {
          client.getOutputStream().write(reply(command(in)).getBytes(US_ASCII));
        }
      } catch (IOException | RuntimeException e) {
        LOG.debug("A connection to the rehearsal's Redis has ended", e);
      }
    }
  }

  private static List<String> command(InputStream in) throws IOException {
    List<String> words = new ArrayList<>();
    for (int left = length(in); left > 0; left--) {
      words.add(new String(in.readNBytes(length(in)), US_ASCII));
      in.skipNBytes(2);
    }
    return words;
  }

  private static int length(InputStream in) throws IOException {
    return Math.min(LENGTH_MAX, Integer.parseInt(RehearsalCrowd.line(in).substring(1)));
  }

  /** The gate's third argument has three numbers for each line, and a zero admits the line. */
  private static String reply(List<String> command) {
    if (!command.get(0).equals("EVALSHA")) {
      return "+OK\r\n";
    }
    int third = 3 + Integer.parseInt(command.get(2)) + 2;
    int bytes = third < command.size() ? command.get(third).length() / 3 : 0;
    return "$" + bytes + "\r\n" + "\0".repeat(bytes) + "\r\n";
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
