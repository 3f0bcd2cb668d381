package dev.doorbuster.server.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** A shop's endpoint on loopback, which checks signatures by the published formula. */
final class Receiver implements AutoCloseable {
  private static final byte[] KEY = "a key that is only for the tests".getBytes(UTF_8);

  static final String SECRET = "whsec_" + Base64.getEncoder().encodeToString(KEY);

  /** In place of a status: send the headers of a 200, and never the end of its body. */
  static final int STALL = 0;

  record Post(String id, long timestamp, boolean signed, String body, int status) {}

  final List<Post> posts = new CopyOnWriteArrayList<>();
  volatile int status = 204;

  private final HttpServer server;
  private final ExecutorService threads = Executors.newCachedThreadPool();

  Receiver() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setExecutor(threads);
    server.createContext("/", this::take);
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/hooks?token=private";
  }

  private void take(HttpExchange exchange) throws IOException {
    String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
    String id = exchange.getRequestHeaders().getFirst("webhook-id");
    String timestamp = exchange.getRequestHeaders().getFirst("webhook-timestamp");
    boolean signed =
        List.of(exchange.getRequestHeaders().getFirst("webhook-signature").split(" "))
            .contains("v1," + sign(id + "." + timestamp + "." + body));
    int answer = status;
    posts.add(new Post(id, Long.parseLong(timestamp), signed, body, answer));
    exchange.getResponseHeaders().add("Location", url());
    if (answer == STALL) {
      exchange.sendResponseHeaders(200, 0);
      exchange.getResponseBody().flush();
    } else {
      exchange.sendResponseHeaders(answer, -1);
      exchange.close();
    }
  }

  private static String sign(String content) {
    try {
      Mac mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec(KEY, "HmacSHA256"));
      return Base64.getEncoder().encodeToString(mac.doFinal(content.getBytes(UTF_8)));
    } catch (GeneralSecurityException e) {
      throw new AssertionError(e);
    }
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
