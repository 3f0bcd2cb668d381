package dev.doorbuster.server.webhook;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.NodeProcess;
import dev.doorbuster.testkit.TestDatabase;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class WebhookNodesTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String SALE = "/v1/campaigns/sale";
  private static final String LAG = "doorbuster_subscription_lag_events{subscription=\"webhook\"} ";

  private final HttpClient client = HttpClient.newHttpClient();

  @Test
  void theReceiverMissesNothingThoughItIsDownAndTheDeliveringNodeDies(@TempDir Path folder)
      throws Exception {
    List<String> jvm = new ArrayList<>(NodeProcess.QUICK_JVM);
    Path hosts = Files.writeString(folder.resolve("hosts"), "127.0.0.1 shop_web localhost\n");
    jvm.add("-Djdk.net.hosts.file=" + hosts);
    try (TestDatabase database = Database.POSTGRESQL.fresh();
        Receiver receiver = new Receiver();
        NodeProcess first = NodeProcess.start(jvm, flags(database, receiver));
        NodeProcess second = NodeProcess.start(jvm, flags(database, receiver))) {
      call(first, "PUT", SALE, "{\"items\":[{\"id\":\"phone\",\"stock\":100}]}");
      sell(second, 0, 10);
      Await.until(() -> acknowledged(receiver).size() == 11);
      Await.until(() -> call(second, "GET", "/v1/subscriptions", "").contains("\"events\":0"));

      receiver.status = 503;
      sell(second, 10, 20);
      Await.until(() -> receiver.posts.stream().filter(post -> post.status() == 503).count() >= 2);
      Await.until(() -> call(second, "GET", "/metrics", "").contains(LAG + "10"));
      assertThat(
              receiver.posts.stream().filter(post -> post.status() == 503).map(post -> post.id()))
          .as("one node retries one batch")
          .containsOnly(receiver.posts.get(receiver.posts.size() - 1).id());

      for (NodeProcess node : List.of(first, second)) {
        Await.until(() -> call(node, "GET", "/v1/subscriptions", "").contains("answered 503"));
      }

      first.kill();
      receiver.status = 200;
      sell(second, 20, 30);
      Await.until(() -> call(second, "GET", "/metrics", "").contains(LAG + "0"));

      assertThat(call(second, "GET", "/v1/subscriptions", "")).contains("\"lastError\":null");
      assertThat(receiver.posts).allMatch(Receiver.Post::signed);
      assertThat(acknowledged(receiver))
          .hasSize(31)
          .containsExactlyElementsOf(
              JSON.readTree(call(second, "GET", SALE + "/events", "")).get("events"));
    }
  }

  private static String[] flags(TestDatabase database, Receiver receiver) {
    return database.flags(
        "--webhook-url",
        receiver.url().replace("127.0.0.1", "shop_web"),
        "--webhook-secret",
        Receiver.SECRET);
  }

  private static List<JsonNode> acknowledged(Receiver receiver) throws IOException {
    List<JsonNode> events = new ArrayList<>();
    for (Receiver.Post post : receiver.posts) {
      if (post.status() < 300) {
        JSON.readTree(post.body()).get("events").forEach(events::add);
      }
    }
    return events;
  }

  private void sell(NodeProcess node, int from, int to) throws Exception {
    for (int user = from; user < to; user++) {
      call(node, "POST", SALE + "/claims", "{\"user\":" + user + ",\"item\":\"phone\"}");
    }
  }

  private String call(NodeProcess node, String method, String path, String body) throws Exception {
    HttpResponse<String> answer =
        client.send(
            HttpRequest.newBuilder(URI.create(node.url() + path))
                .version(HttpClient.Version.HTTP_1_1)
                .header("Authorization", "Bearer " + NodeProcess.ADMIN_TOKEN)
                .header("Content-Type", "application/json")
                .header("Idempotency-Key", "k")
                .method(method, HttpRequest.BodyPublishers.ofString(body))
                .build(),
            HttpResponse.BodyHandlers.ofString());
    assertThat(answer.statusCode()).as(answer.body()).isBetween(200, 299);
    return answer.body();
  }
}
