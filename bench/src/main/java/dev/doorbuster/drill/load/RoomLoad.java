package dev.doorbuster.drill.load;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.doorbuster.drill.history.RoomRecord;
import dev.doorbuster.testkit.NodeProcess;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Visitors to a waiting room, who ask too often and at any node, and pass their passes round. */
public final class RoomLoad implements AutoCloseable {
  private static final int VISITORS = 24;
  private static final int THREADS = 3;
  private static final long PAUSE_NANOS = 40_000_000;
  private static final ObjectMapper JSON = new ObjectMapper();

  private final HttpClient http =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();
  private final List<String> nodes;
  private final List<String> rooms;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<CompletableFuture<Void>> callers = new ArrayList<>();

  /** All threads share them, so one ticket is often at two nodes at once. */
  private final AtomicReferenceArray<@Nullable String> tickets =
      new AtomicReferenceArray<>(VISITORS);

  private final Set<RoomRecord.Handed> handed = ConcurrentHashMap.newKeySet();
  private volatile boolean stopping;

  public RoomLoad(Api api, List<String> nodes, List<String> rooms, Random seeds) {
    this.nodes = nodes;
    this.rooms = rooms;
    api.create(
        RoomRecord.CAMPAIGN,
        "{\"room\":{\"perMinute\":%d,\"activeMax\":%d,\"pass\":\"3s\"},\"items\":[{\"id\":\"shoe\",\"stock\":1000000}]}"
            .formatted(RoomRecord.PER_MINUTE, RoomRecord.ACTIVE_MAX));
    for (int i = 0; i < THREADS; i++) {
      Random random = new Random(seeds.nextLong());
      callers.add(CompletableFuture.runAsync(() -> repeat(random), threads));
    }
  }

  public List<RoomRecord.Handed> handed() {
    return List.copyOf(handed);
  }

  private void repeat(Random random) {
    while (!stopping) {
      try {
        visit(random);
      } catch (IOException nodeIsDown) {
        // The visitor keeps the ticket, and tries another node.
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        return;
      }
      LockSupport.parkNanos(PAUSE_NANOS);
    }
  }

  private void visit(Random random) throws IOException, InterruptedException {
    int visitor = random.nextInt(VISITORS);
    JsonNode visit =
        post(
            HttpRequest.newBuilder(
                anyOf(rooms, "/rooms/" + RoomRecord.CAMPAIGN + "/visit", random)),
            JSON.createObjectNode().put("ticket", tickets.get(visitor)));
    String state = visit.path("state").asText();
    if (!state.isEmpty()) {
      boolean leaves =
          state.equals("expired") || (state.equals("admitted") && random.nextBoolean());
      tickets.set(visitor, leaves ? null : visit.path("ticket").asText());
    }
    if (!state.equals("admitted")) {
      return;
    }
    String pass = visit.path("pass").asText();
    JsonNode claims = JSON.readTree(Base64.getUrlDecoder().decode(pass.split("\\.", -1)[1]));
    RoomRecord.Handed got =
        new RoomRecord.Handed(
            visit.path("ticket").asText(),
            claims.path("jti").asText(),
            claims.path("exp").asLong() * 1000);
    handed.add(got);
    for (int buyers = random.nextInt(4); buyers > 0; buyers--) {
      boolean shows = random.nextInt(8) > 0;
      post(
          HttpRequest.newBuilder(
                  anyOf(nodes, "/v1/campaigns/" + RoomRecord.CAMPAIGN + "/claims", random))
              .header("Authorization", "Bearer " + NodeProcess.APP_TOKEN)
              .header("Idempotency-Key", "k" + random.nextLong()),
          JSON.createObjectNode()
              .put("user", "friend-" + random.nextInt(3))
              .put("item", "shoe")
              .put("pass", shows ? pass : null)
              .put("reference", shows ? got.pass() + "@" + got.expiresAtMillis() : null));
    }
  }

  private static URI anyOf(List<String> urls, String path, Random random) {
    return URI.create(urls.get(random.nextInt(urls.size())) + path);
  }

  private JsonNode post(HttpRequest.Builder request, JsonNode body)
      throws IOException, InterruptedException {
    return JSON.readTree(
        http.send(
                request
                    .timeout(Api.PATIENCE)
                    .POST(HttpRequest.BodyPublishers.ofString(body.toString()))
                    .build(),
                HttpResponse.BodyHandlers.ofString())
            .body());
  }

  @Override
  public void close() {
    stopping = true;
    threads.shutdown();
    callers.forEach(CompletableFuture::join);
  }
}
