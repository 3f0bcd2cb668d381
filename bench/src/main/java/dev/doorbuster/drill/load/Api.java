package dev.doorbuster.drill.load;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.doorbuster.drill.history.Answer;
import dev.doorbuster.drill.history.Answer.Outcome;
import dev.doorbuster.drill.history.Ledger.Counts;
import dev.doorbuster.drill.history.Recorder;
import dev.doorbuster.drill.history.Request;
import dev.doorbuster.drill.history.Request.Op;
import dev.doorbuster.drill.history.Terms;
import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.NodeProcess;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLongArray;

/** The nodes' HTTP API. Every call that can change a ledger's counts is recorded. */
public final class Api {
  /**
   * Longer than a node may take, so that a caller who waits this long has truly lost the answer.
   */
  static final Duration PATIENCE = Duration.ofSeconds(6);

  private static final ObjectMapper JSON = new ObjectMapper();

  private final HttpClient http;
  private final List<String> nodes;
  private final Recorder recorder;
  private final AtomicLongArray commits;

  public Api(List<String> nodes, Recorder recorder) {
    this.nodes = nodes;
    this.recorder = recorder;
    commits = new AtomicLongArray(nodes.size());
    http =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .executor(Runnable::run)
            .build();
  }

  public int nodes() {
    return nodes.size();
  }

  /** Returns how many calls the node has answered as done. */
  public long commits(int node) {
    return commits.get(node);
  }

  /** Tells whether the node says that it reaches both its ledger and Redis. */
  public boolean ready(int node) throws IOException {
    HttpResponse<String> response = exchange(to(node, "/readyz", PATIENCE).build());
    return response.statusCode() == 200
        && JSON.readTree(response.body()).path("redis").asText().equals("up");
  }

  public void create(Terms terms) {
    create(terms.campaign(), Wire.describe(terms));
  }

  void create(String campaign, String body) {
    Await.until(
        "campaign " + campaign + " to be created",
        () -> {
          expectSuccess(
              to(0, path(campaign), PATIENCE).PUT(HttpRequest.BodyPublishers.ofString(body)));
          return true;
        });
  }

  /** Reads an item's counts from the ledger. */
  Counts counts(String campaign, String item) throws IOException {
    for (JsonNode row : expectSuccess(to(0, path(campaign), PATIENCE)).path("items")) {
      if (row.path("id").asText().equals(item)) {
        return new Counts(
            row.path("stock").asLong(), row.path("held").asLong(), row.path("sold").asLong());
      }
    }
    throw new IOException(campaign + " has no item " + item);
  }

  /** Tells whether the node's writes wait for other nodes, or for a repair. */
  public boolean recovering(int node) throws IOException {
    return !exchange(to(node, "/metrics", PATIENCE).build())
        .body()
        .contains("\ndoorbuster_recovering 0");
  }

  /** Tells whether node 0 finds the campaign paused for lost commits. */
  public boolean lostCommits(String campaign) throws IOException {
    return expectSuccess(to(0, path(campaign), PATIENCE)).path("lostCommits").asBoolean();
  }

  /** Counts the nodes that the ledger waits for, as node 0 sees it. */
  public long silentNodes() throws IOException {
    return expectSuccess(to(0, "/v1/ledger", PATIENCE)).findValuesAsText("reported").stream()
        .filter("false"::equals)
        .count();
  }

  public void giveUp() {
    Await.until("giving up", () -> decided(0, "POST", "/v1/ledger/give-up", "") == 200);
  }

  /** Counts the commits that node 0 has decided ahead of the lock since its start. */
  public long commitsAhead() throws IOException {
    String name = "doorbuster_commits_ahead_total ";
    return exchange(to(0, "/metrics", PATIENCE).build())
        .body()
        .lines()
        .filter(line -> line.startsWith(name))
        .mapToLong(line -> (long) Double.parseDouble(line.substring(name.length())))
        .sum();
  }

  /** Repeats a call that is not recorded until it is decided, and returns its status. */
  int decided(int node, String method, String path, String body) {
    int[] status = {0};
    Await.until(
        "an answer to " + method + " " + path,
        Duration.ofMinutes(5),
        () -> {
          status[0] =
              exchange(
                      to(node % nodes(), path, PATIENCE)
                          .header("Idempotency-Key", "k")
                          .method(method, HttpRequest.BodyPublishers.ofString(body))
                          .build())
                  .statusCode();
          return status[0] != 503 && status[0] != 504;
        });
    return status[0];
  }

  /** Returns the ids of the first claims that are held. */
  List<String> held(String campaign) throws IOException {
    List<String> ids = new ArrayList<>();
    expectSuccess(to(0, path(campaign) + "/claims?state=held", PATIENCE))
        .path("claims")
        .forEach(claim -> ids.add(claim.path("id").asText()));
    return ids;
  }

  /** Returns the ids of the first entries that are waiting. */
  List<String> waiting(String campaign) throws IOException {
    List<String> ids = new ArrayList<>();
    expectSuccess(to(0, path(campaign) + "/entries?state=waiting", PATIENCE))
        .path("entries")
        .forEach(entry -> ids.add(entry.path("id").asText()));
    return ids;
  }

  String newKey() {
    return recorder.newKey();
  }

  Answer send(Request request, int node, Duration patience) {
    Answer answer = recorder.call(request, node, () -> post(request, node, patience));
    if (answer.outcome() == Outcome.DONE) {
      commits.incrementAndGet(node);
    }
    return answer;
  }

  private Answer post(Request request, int node, Duration patience) {
    Op op = request.op();
    HttpRequest.Builder post =
        to(node, path(request.target()) + Wire.route(request), patience)
            .method(Wire.method(op), HttpRequest.BodyPublishers.ofString(Wire.body(request)));
    boolean idempotent = Wire.idempotent(op);
    if (idempotent) {
      post.header("Idempotency-Key", request.key());
    }
    HttpResponse<String> response;
    try {
      response = exchange(post.build());
    } catch (IOException e) {
      return Answer.of(Outcome.LOST, e.getClass().getSimpleName());
    }
    return Answers.read(op, idempotent, response.statusCode(), response.body());
  }

  private static String path(String campaign) {
    return "/v1/campaigns/" + campaign;
  }

  private HttpRequest.Builder to(int node, String path, Duration patience) {
    return HttpRequest.newBuilder(URI.create(nodes.get(node) + path))
        .timeout(patience)
        .header("Authorization", "Bearer " + NodeProcess.ADMIN_TOKEN)
        .header("Content-Type", "application/json");
  }

  private JsonNode expectSuccess(HttpRequest.Builder request) throws IOException {
    HttpResponse<String> response = exchange(request.build());
    if (response.statusCode() / 100 != 2) {
      throw new IOException(response + " " + response.body());
    }
    return JSON.readTree(response.body());
  }

  private HttpResponse<String> exchange(HttpRequest request) throws IOException {
    try {
      return http.send(request, HttpResponse.BodyHandlers.ofString());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("interrupted while calling " + request.uri(), e);
    }
  }
}
