package dev.doorbuster.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;

/** Stands before a real node, notes what it is sent, and changes the JSON that comes back. */
final class Relay implements AutoCloseable {
  private static final String NOT_READY =
      "{\"title\":\"\",\"status\":503,\"code\":\"unavailable\",\"detail\":\"not ready\"}";

  final List<String> bodies = new CopyOnWriteArrayList<>();
  volatile boolean ready = true;

  private final HttpServer server;

  Relay(String node, UnaryOperator<String> change) throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", exchange -> forward(exchange, node, change));
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  private void forward(HttpExchange exchange, String node, UnaryOperator<String> change)
      throws IOException {
    String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
    bodies.add(body);
    if (!ready) {
      answer(exchange, 503, "application/problem+json", NOT_READY);
      return;
    }
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(node + exchange.getRequestURI()))
            .method(exchange.getRequestMethod(), HttpRequest.BodyPublishers.ofString(body));
    for (String name : List.of("Authorization", "Idempotency-Key")) {
      exchange
          .getRequestHeaders()
          .getOrDefault(name, List.of())
          .forEach(v -> request.header(name, v));
    }
    var reply = Client.HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString()).join();
    String type = reply.headers().firstValue("Content-Type").orElse("text/plain");
    answer(exchange, reply.statusCode(), type, change.apply(reply.body()));
  }

  private static void answer(HttpExchange exchange, int status, String type, String json)
      throws IOException {
    exchange.getResponseHeaders().add("Content-Type", type);
    exchange.sendResponseHeaders(status, 0);
    exchange.getResponseBody().write(json.getBytes(UTF_8));
    exchange.close();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
