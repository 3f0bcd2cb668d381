package dev.doorbuster.server.node;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/**
 * Callers on many connections, played by one thread. It uses bare sockets: a Netty client in this
 * JVM would teach the compiler paths that the server never takes, and use the CPU that it needs.
 */
final class RehearsalCrowd implements AutoCloseable {
  static final int CONNECTIONS = 128;

  private static final int ANSWER_MILLIS_MAX = 6_000;
  private static final String LENGTH = "content-length: ";

  private final List<Socket> sockets = new ArrayList<>();
  private final List<InputStream> inputs = new ArrayList<>();
  private final int port;
  private final String token;
  private long answers;

  RehearsalCrowd(int port, String token) {
    this.port = port;
    this.token = token;
  }

  /** Posts a request on each connection, and returns the answers' bodies in order. */
  List<String> post(IntFunction<String> path, IntFunction<String> body) throws IOException {
    for (int i = 0; i < CONNECTIONS; i++) {
      if (i == sockets.size()) {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), port);
        sockets.add(socket);
        socket.setSoTimeout(ANSWER_MILLIS_MAX);
        inputs.add(new BufferedInputStream(socket.getInputStream()));
      }
      String json = body.apply(i).replace('\'', '"');
      String request =
          ("POST " + path.apply(i) + " HTTP/1.1\r\nHost: rehearsal\r\n")
              + ("Authorization: Bearer " + token + "\r\nContent-Type: application/json\r\n")
              + ("Idempotency-Key: order-" + (answers + i) + "\r\n")
              + ("Content-Length: " + json.length() + "\r\n\r\n" + json);
      sockets.get(i).getOutputStream().write(request.getBytes(US_ASCII));
    }
    List<String> bodies = new ArrayList<>();
    for (InputStream in : inputs) {
      bodies.add(read(in));
      answers++;
    }
    return bodies;
  }

  long answers() {
    return answers;
  }

  private static String read(InputStream in) throws IOException {
    int length = 0;
    for (String line = line(in); !line.isEmpty(); line = line(in)) {
      if (line.regionMatches(true, 0, LENGTH, 0, LENGTH.length())) {
        length = Integer.parseInt(line.substring(LENGTH.length()));
      }
    }
    return new String(in.readNBytes(length), US_ASCII);
  }

  static String line(InputStream in) throws IOException {
    StringBuilder line = new StringBuilder();
    for (int next = in.read(); next != '\n'; next = in.read()) {
      if (next < 0) {
        throw new EOFException("a connection of the rehearsal was closed");
      }
      line.append((char) next);
    }
    return line.toString().strip();
  }

  @Override
  public void close() throws IOException {
    for (Socket socket : sockets) {
      socket.close();
    }
  }
}
