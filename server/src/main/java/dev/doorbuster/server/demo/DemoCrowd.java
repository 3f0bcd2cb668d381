package dev.doorbuster.server.demo;

import static io.vertx.core.http.HttpMethod.POST;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.doorbuster.server.http.Listener;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.json.JsonObject;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** Buyers who call the nodes in turn, so many at a time, as a shop's back end would for them. */
final class DemoCrowd {
  static final int CONNECTIONS = 256;

  private static final int ATTEMPTS_MAX = 5;
  private static final long RETRY_MILLIS = 200;
  static final long ANSWER_MILLIS_MAX = 15_000;
  private static final Pattern CODE = Pattern.compile("\"code\":\"(\\w+)\"");

  /** How many buyers had each outcome, and how long each kind of call took, in microseconds. */
  record Result(
      Map<String, Long> outcomes,
      long retries,
      Duration took,
      Histogram calls,
      Histogram payments) {}

  /** A buyer's call, or with a claim its payment. Its wait counts from when it was due. */
  private record Step(int buyer, @Nullable String claim, long dueNanos) {}

  private record Answer(String outcome, String body) {}

  private final List<URI> campaigns;
  private final String authorization;
  private final DemoPlan plan;
  private final int buyers;

  // All but the progress belongs to the one event loop.
  private final Map<String, Long> outcomes = new TreeMap<>();
  private final Histogram calls = new Histogram(3);
  private final Histogram payments = new Histogram(3);
  private final AtomicInteger answered = new AtomicInteger();
  private final CountDownLatch done = new CountDownLatch(1);
  private long startNanos;
  private int sent;
  private long retries;

  /** Takes the campaign's address on each node. */
  DemoCrowd(List<URI> campaigns, String token, DemoPlan plan) {
    this.campaigns = campaigns;
    this.authorization = "Bearer " + token;
    this.plan = plan;
    this.buyers = plan.buyers();
  }

  /** Sends every buyer, and reports ten times a second how many have their answer. */
  Result run(IntConsumer progress) throws InterruptedException {
    Vertx vertx = Listener.vertx();
    try {
      HttpClient client =
          vertx.createHttpClient(
              new HttpClientOptions(), new PoolOptions().setHttp1MaxSize(CONNECTIONS));
      vertx.runOnContext(
          started -> {
            startNanos = System.nanoTime();
            for (int i = 0; i < CONNECTIONS; i++) {
              next(vertx, client);
            }
          });
      while (!done.await(100, TimeUnit.MILLISECONDS)) {
        progress.accept(answered.get());
      }
      Duration took = Duration.ofNanos(System.nanoTime() - startNanos);
      progress.accept(buyers);
      return new Result(outcomes, retries, took, calls, payments);
    } finally {
      Listener.join(vertx.close());
    }
  }

  private void next(Vertx vertx, HttpClient client) {
    if (sent == buyers) {
      return;
    }
    int buyer = ++sent;
    long now = System.nanoTime();
    Integer rate = plan.rate();
    // A buyer who finds every connection busy has been waiting since their arrival.
    long dueNanos = rate == null ? now : startNanos + SECONDS.toNanos(buyer - 1L) / rate;
    long earlyMillis = NANOSECONDS.toMillis(dueNanos - now);
    if (earlyMillis > 0) {
      vertx.setTimer(
          earlyMillis, timer -> call(vertx, client, new Step(buyer, null, System.nanoTime()), 1));
    } else {
      call(vertx, client, new Step(buyer, null, now + Math.min(0, dueNanos - now)), 1);
    }
  }

  private void call(Vertx vertx, HttpClient client, Step step, int attempt) {
    URI node = campaigns.get(Math.floorMod(step.buyer + attempt, campaigns.size()));
    send(client, node, step)
        .otherwise(new Answer("no_answer", ""))
        .onSuccess(
            answer -> {
              // The same key again is always safe, and settles an answer that decided nothing.
              if (undecided(answer.outcome) && attempt < ATTEMPTS_MAX) {
                retries++;
                vertx.setTimer(RETRY_MILLIS, timer -> call(vertx, client, step, attempt + 1));
                return;
              }
              long now = System.nanoTime();
              (step.claim == null ? calls : payments).recordValue((now - step.dueNanos) / 1_000);
              if (plan.checkout() && answer.outcome.equals("granted")) {
                String claim = new JsonObject(answer.body).getString("id");
                call(vertx, client, new Step(step.buyer, claim, now), 1);
                return;
              }
              outcomes.merge(answer.outcome, 1L, Long::sum);
              if (undecided(answer.outcome)) {
                giveUp();
              }
              if (answered.incrementAndGet() == buyers) {
                done.countDown();
              }
              next(vertx, client);
            });
  }

  private Future<Answer> send(HttpClient client, URI node, Step step) {
    boolean pays = step.claim != null;
    boolean tls = node.getScheme().equals("https");
    String route = pays ? "claims/" + step.claim + "/confirm" : plan.scenario().route();
    RequestOptions request =
        new RequestOptions()
            .setMethod(POST)
            .setSsl(tls)
            .setHost(node.getHost())
            .setPort(node.getPort() >= 0 ? node.getPort() : tls ? 443 : 80)
            .setURI(node.getRawPath() + "/" + route)
            .setConnectTimeout(ANSWER_MILLIS_MAX)
            .setIdleTimeout(ANSWER_MILLIS_MAX)
            .putHeader(HttpHeaders.AUTHORIZATION, authorization)
            .putHeader(HttpHeaders.CONTENT_TYPE, "application/json")
            .putHeader("Idempotency-Key", "order-" + step.buyer);
    return client
        .request(request)
        .compose(
            ready ->
                ready
                    .send(pays ? "{}" : plan.scenario().body("buyer-" + step.buyer))
                    .compose(
                        response ->
                            response
                                .body()
                                .map(body -> read(response.statusCode(), body.toString(), pays))));
  }

  /** The node or its ledger is down, and the rest of the crowd would only wait for the same. */
  private void giveUp() {
    if (sent < buyers) {
      outcomes.put("not_sent", (long) (buyers - sent));
      answered.addAndGet(buyers - sent);
      sent = buyers;
    }
  }

  private Answer read(int status, String body, boolean paid) {
    if (status < 300) {
      return new Answer(paid ? "paid" : plan.scenario().success(body), body);
    }
    Matcher code = CODE.matcher(body);
    return new Answer(code.find() ? code.group(1) : "status_" + status, body);
  }

  private static boolean undecided(String outcome) {
    return outcome.equals("unavailable")
        || outcome.equals("outcome_unknown")
        || outcome.equals("no_answer")
        || outcome.startsWith("status_5");
  }
}
