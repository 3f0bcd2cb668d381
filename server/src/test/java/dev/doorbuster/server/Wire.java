package dev.doorbuster.server;

import static dev.doorbuster.testkit.NodeProcess.APP_TOKEN;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.net.SocketException;
import java.net.URI;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One connection to a node, for crowds, and for what a polite HTTP client would never send. */
final class Wire implements AutoCloseable {
  private static final Pattern LENGTH = Pattern.compile("(?i)content-length: (\\d+)");

  private final Socket socket;
  private final InputStream in;

  Wire(String url) throws IOException {
    socket = new Socket(URI.create(url).getHost(), URI.create(url).getPort());
    socket.setSoTimeout(60_000);
    in = new BufferedInputStream(socket.getInputStream());
  }

  /** Returns the head of a POST by the shop, with these further header lines. */
  static String head(String path, String key, String headers) {
    return "POST %s HTTP/1.1\r\nHost: node\r\nAuthorization: Bearer %s\r\n"
            .formatted(path, APP_TOKEN)
        + "Idempotency-Key: %s\r\n%s\r\n\r\n".formatted(key, headers);
  }

  static String post(String path, String key, String body) {
    String json = body.replace('\'', '"');
    return head(path, key, "Content-Length: " + json.getBytes(UTF_8).length) + json;
  }

  Wire write(String text) throws IOException {
    socket.getOutputStream().write(text.getBytes(UTF_8));
    return this;
  }

  /** Reads one answer, without its headers. */
  Reply read() throws IOException {
    StringBuilder head = new StringBuilder();
    while (head.indexOf("\r\n\r\n", head.length() - 4) < 0) {
      int next = in.read();
      if (next < 0) {
        throw new EOFException("the node closed the connection");
      }
      head.append((char) next);
    }
    Matcher length = LENGTH.matcher(head);
    byte[] body = in.readNBytes(length.find() ? Integer.parseInt(length.group(1)) : 0);
    return new Reply(Integer.parseInt(head.substring(9, 12)), null, new String(body, UTF_8));
  }

  /** Waits, and tells whether the node closes the connection with nothing more to say. */
  boolean closes() throws IOException {
    try {
      return in.read() < 0;
    } catch (SocketException reset) {
      return true;
    }
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
