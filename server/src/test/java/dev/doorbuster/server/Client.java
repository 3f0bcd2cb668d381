package dev.doorbuster.server;

import static dev.doorbuster.testkit.NodeProcess.ADMIN_TOKEN;

import dev.doorbuster.testkit.NodeProcess;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.UUID;

/**
 * Calls a node over HTTP, and checks every exchange against the {@link Contract}. In bodies, a
 * single quote stands for a double one.
 */
record Client(String url, String token) {
  static final HttpClient HTTP =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();

  static Client of(NodeProcess node) {
    return new Client(node.url(), ADMIN_TOKEN);
  }

  Client as(String other) {
    return new Client(url, other);
  }

  Reply get(String path) {
    return send("GET", path, "");
  }

  Reply put(String path, String body) {
    return send("PUT", path, body);
  }

  Reply patch(String path, String body) {
    return send("PATCH", path, body);
  }

  Reply post(String path, String body) {
    return send("POST", path, body);
  }

  Reply post(String path, String key, String body) {
    return send("POST", path, body, "Idempotency-Key", key);
  }

  Reply delete(String path) {
    return send("DELETE", path, "");
  }

  /** Creates a campaign under a new id, and returns its path. */
  String campaign(String body) {
    String path = "/v1/campaigns/" + UUID.randomUUID();
    put(path, body).is(201);
    return path;
  }

  /** Makes a key under a new name, with more fields that each start with a comma. */
  String key(String role, String more) {
    return post("/v1/keys", "{'name':'%s','role':'%s'%s}".formatted(UUID.randomUUID(), role, more))
        .is(201)
        .at("/secret");
  }

  /** Claims one of the item "a". */
  Reply claim(String campaign, String user, String key) {
    return post(campaign + "/claims", key, "{'user':'" + user + "','item':'a'}");
  }

  /** Sums the series whose lines start so. */
  double metric(String prefix) {
    return get("/metrics")
        .text()
        .lines()
        .filter(line -> line.startsWith(prefix))
        .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
        .sum();
  }

  Reply send(String method, String path, String body, String... headers) {
    Reply reply = unchecked(method, path, body, headers);
    Contract.check(method, path, body.replace('\'', '"'), reply);
    return reply;
  }

  /** For answers that are not the API's, such as a proxy's or the console's. */
  Reply unchecked(String method, String path, String body, String... headers) {
    String json = body.replace('\'', '"');
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url + path))
            .timeout(Duration.ofMinutes(1))
            .method(method, HttpRequest.BodyPublishers.ofString(json));
    if (token != null) {
      request.header("Authorization", "Bearer " + token);
    }
    if (headers.length > 0) {
      request.headers(headers);
    }
    var response = HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString()).join();
    return new Reply(response.statusCode(), response.headers(), response.body());
  }
}
