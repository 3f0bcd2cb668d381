package dev.doorbuster.server.node;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.doorbuster.internal.rehearsal.Buyers;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * Callers on many connections, played by one thread. It uses bare sockets: a Netty client in this
 * JVM would teach the compiler paths that the server never takes, and use the CPU that it needs.
 */
final class RehearsalCrowd implements Buyers {
  private static final Pattern CLAIM_ID = Pattern.compile("^\\{\"id\":\"([^\"]+)");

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

  @Override
  public List<String> claim(String sale, String item, List<String> users) throws IOException {
    // Some callers put spaces into their JSON.
    String start = answers % 3 == 2 ? "{ 'user': '" : "{'user':'";
    return post(users, user -> sale + "/claims", user -> start + user + "','item':'" + item + "'}")
        .stream()
        .flatMap(answer -> CLAIM_ID.matcher(answer).results())
        .map(id -> id.group(1))
        .toList();
  }

  @Override
  public void confirm(String sale, List<String> claims) throws IOException {
    post(claims, claim -> sale + "/claims/" + claim + "/confirm", claim -> "");
  }

  @Override
  public void cancel(String sale, List<String> claims) throws IOException {
    post(claims, claim -> sale + "/claims/" + claim + "/cancel", claim -> "");
  }

  @Override
  public void draw(String wheel, List<String> users) throws IOException {
    post(users, user -> wheel + "/draws", user -> "{'user':'" + user + "'}");
  }

  /** Posts a request for each id on a connection of its own, and returns the answers' bodies. */
  private List<String> post(
      List<String> ids, UnaryOperator<String> path, UnaryOperator<String> body) throws IOException {
    for (int i = 0; i < ids.size(); i++) {
      if (i == sockets.size()) {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), port);
        sockets.add(socket);
        socket.setSoTimeout(ANSWER_MILLIS_MAX);
        inputs.add(new BufferedInputStream(socket.getInputStream()));
      }
      String json = body.apply(ids.get(i)).replace('\'', '"');
      String request =
          ("POST /v1/campaigns/" + path.apply(ids.get(i)) + " HTTP/1.1\r\nHost: rehearsal\r\n")
              + ("Authorization: Bearer " + token + "\r\nContent-Type: application/json\r\n")
              + ("Idempotency-Key: order-" + (answers + i) + "\r\n")
              + ("Content-Length: " + json.length() + "\r\n\r\n" + json);
      sockets.get(i).getOutputStream().write(request.getBytes(US_ASCII));
    }
    List<String> bodies = new ArrayList<>();
    for (InputStream in : inputs.subList(0, ids.size())) {
      bodies.add(read(in));
      answers++;
    }
    return bodies;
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
