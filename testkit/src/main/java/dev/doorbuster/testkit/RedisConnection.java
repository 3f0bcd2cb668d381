package dev.doorbuster.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;

/** One blocking connection to a local Redis, with no client library. For one thread at a time. */
public final class RedisConnection implements AutoCloseable {
  private static final int TIMEOUT_MILLIS = 30_000;

  private final Socket socket;
  private final InputStream in;

  RedisConnection(int port) {
    try {
      socket = new Socket(InetAddress.getLoopbackAddress(), port);
      socket.setSoTimeout(TIMEOUT_MILLIS);
      socket.setTcpNoDelay(true);
      in = new BufferedInputStream(socket.getInputStream());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the reply as text: nil is empty, and an array has one element a line. */
  public String command(String... words) {
    return String.join("\n", list(words));
  }

  /** Returns the reply's elements, flattened. An error reply throws IllegalStateException. */
  public List<String> list(String... words) {
    StringBuilder request = new StringBuilder("*" + words.length + "\r\n");
    for (String word : words) {
      request.append('$').append(word.getBytes(UTF_8).length).append("\r\n" + word + "\r\n");
    }
    try {
      socket.getOutputStream().write(request.toString().getBytes(UTF_8));
      List<String> reply = new ArrayList<>();
      readInto(reply);
      return reply;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void readInto(List<String> reply) throws IOException {
    String line = readLine();
    String rest = line.substring(1);
    switch (line.charAt(0)) {
      case '-' -> throw new IllegalStateException(rest);
      case '*' -> {
        for (int left = Integer.parseInt(rest); left > 0; left--) {
          readInto(reply);
        }
      }
      case '$' -> {
        int length = Integer.parseInt(rest);
        reply.add(length < 0 ? "" : new String(in.readNBytes(length + 2), 0, length, UTF_8));
      }
      default -> reply.add(rest);
    }
  }

  private String readLine() throws IOException {
    StringBuilder line = new StringBuilder();
    for (int next = in.read(); next != '\n'; next = in.read()) {
      if (next < 0) {
        throw new EOFException("Redis closed the connection");
      }
      line.append((char) next);
    }
    return line.substring(0, line.length() - 1);
  }

  @Override
  public void close() {
    try {
      socket.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
