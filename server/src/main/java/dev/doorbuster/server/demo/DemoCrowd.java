package dev.doorbuster.server.demo;

import static io.vertx.core.http.HttpMethod.POST;

import dev.doorbuster.server.http.Listener;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.HdrHistogram.Histogram;

/** Buyers who each call a node once, so many at a time, as a shop's back end would for them. */
final class DemoCrowd {
  static final int CONNECTIONS = 256;

  private static final int ATTEMPTS_MAX = 5;
  private static final long RETRY_MILLIS = 200;
  private static final long ANSWER_MILLIS_MAX = 15_000;
  private static final Pattern CODE = Pattern.compile("\"code\":\"(\\w+)\"");

  /** What the buyers saw: how many had each outcome, and how long they waited, in microseconds. */
  record Result(Map<String, Long> outcomes, long retries, Duration took, Histogram micros) {}

  private final URI target;
  private final String authorization;
  private final DemoScenario scenario;
  private final int buyers;

  // All but the progress belongs to the one event loop.
  private final Map<String, Long> outcomes = new TreeMap<>();
  private final Histogram micros = new Histogram(3);
  private final AtomicInteger answered = new AtomicInteger();
  private final CountDownLatch done = new CountDownLatch(1);
  private int sent;
  private long retries;

  DemoCrowd(URI target, String token, DemoScenario scenario, int buyers) {
    this.target = target;
    this.authorization = "Bearer " + token;
    this.scenario = scenario;
    this.buyers = buyers;
  }

  /** Sends every buyer, and reports ten times a second how many have their answer. */
  Result run(IntConsumer progress) throws InterruptedException {
    Vertx vertx = Listener.vertx();
    try {
      HttpClient client =
          vertx.createHttpClient(
              new HttpClientOptions(), new PoolOptions().setHttp1MaxSize(CONNECTIONS));
      long startNanos = System.nanoTime();
      vertx.runOnContext(
          started -> {
            for (int i = 0; i < CONNECTIONS; i++) {
              next(vertx, client);
            }
          });
      while (!done.await(100, TimeUnit.MILLISECONDS)) {
        progress.accept(answered.get());
      }
      Duration took = Duration.ofNanos(System.nanoTime() - startNanos);
      progress.accept(buyers);
      return new Result(outcomes, retries, took, micros);
    } finally {
      Listener.join(vertx.close());
    }
  }

  private void next(Vertx vertx, HttpClient client) {
    if (sent < buyers) {
      call(vertx, client, ++sent, 1, System.nanoTime());
    }
  }

  private void call(Vertx vertx, HttpClient client, int buyer, int attempt, long startNanos) {
    RequestOptions request =
        new RequestOptions()
            .setMethod(POST)
            .setHost(target.getHost())
            .setPort(target.getPort())
            .setURI(target.getPath())
            .setIdleTimeout(ANSWER_MILLIS_MAX)
            .putHeader(HttpHeaders.AUTHORIZATION, authorization)
            .putHeader(HttpHeaders.CONTENT_TYPE, "application/json")
            .putHeader("Idempotency-Key", "order-" + buyer);
    client
        .request(request)
        .compose(
            ready ->
                ready
                    .send(scenario.body("buyer-" + buyer))
                    .compose(
                        response ->
                            response
                                .body()
                                .map(body -> outcome(response.statusCode(), body.toString()))))
        .otherwise("no_answer")
        .onSuccess(
            outcome -> {
              // The same key again is always safe, and settles an answer that decided nothing.
              if (undecided(outcome) && attempt < ATTEMPTS_MAX) {
                retries++;
                vertx.setTimer(
                    RETRY_MILLIS, timer -> call(vertx, client, buyer, attempt + 1, startNanos));
                return;
              }
              outcomes.merge(outcome, 1L, Long::sum);
              micros.recordValue((System.nanoTime() - startNanos) / 1_000);
              if (undecided(outcome)) {
                giveUp();
              }
              if (answered.incrementAndGet() == buyers) {
                done.countDown();
              }
              next(vertx, client);
            });
  }

  /** The node or its ledger is down, and the rest of the crowd would only wait for the same. */
  private void giveUp() {
    if (sent < buyers) {
      outcomes.put("not_sent", (long) (buyers - sent));
      answered.addAndGet(buyers - sent);
      sent = buyers;
    }
  }

  private String outcome(int status, String body) {
    if (status < 300) {
      return scenario.success(body);
    }
    Matcher code = CODE.matcher(body);
    return code.find() ? code.group(1) : "status_" + status;
  }

  private static boolean undecided(String outcome) {
    return outcome.equals("unavailable")
        || outcome.equals("outcome_unknown")
        || outcome.equals("no_answer");
  }
}
