package dev.doorbuster.server.demo;

import dev.doorbuster.server.http.Listener;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.json.JsonObject;
import java.net.URI;
import java.time.Duration;
import java.util.Comparator;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.TreeMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** Visitors who come back when the room tells them to, and buy once they are let in. */
final class RoomCrowd {
  private record Visitor(int number, @Nullable String ticket, long dueNanos) {}

  private final URI room;
  private final URI claims;
  private final String authorization;
  private final int buyers;

  // All but the progress belongs to the one event loop.
  private final Map<String, Long> outcomes = new TreeMap<>();
  private final PriorityQueue<Visitor> due =
      new PriorityQueue<>(Comparator.comparingLong(Visitor::dueNanos));
  private final Histogram micros = new Histogram(3);
  private final AtomicInteger finished = new AtomicInteger();
  private final CountDownLatch done = new CountDownLatch(1);
  private final long startNanos = System.nanoTime();
  private int joined;
  private int inFlight;

  RoomCrowd(URI room, URI claims, String token, int buyers) {
    this.room = room;
    this.claims = claims;
    this.authorization = "Bearer " + token;
    this.buyers = buyers;
  }

  DemoCrowd.Result run(IntConsumer progress) throws InterruptedException {
    Vertx vertx = Listener.vertx();
    try {
      HttpClient client =
          vertx.createHttpClient(
              new HttpClientOptions(), new PoolOptions().setHttp1MaxSize(DemoCrowd.CONNECTIONS));
      vertx.runOnContext(started -> vertx.setPeriodic(10, timer -> send(client)));
      while (!done.await(100, TimeUnit.MILLISECONDS)) {
        progress.accept(finished.get());
      }
      progress.accept(buyers);
      return new DemoCrowd.Result(
          outcomes, 0, Duration.ofNanos(System.nanoTime() - startNanos), micros, new Histogram(3));
    } finally {
      Listener.join(vertx.close());
    }
  }

  /** Once one has heard that it is sold out, the word gets round, and the rest look at once. */
  private void send(HttpClient client) {
    while (inFlight < DemoCrowd.CONNECTIONS) {
      if (!due.isEmpty()
          && (due.element().dueNanos <= System.nanoTime() - startNanos
              || outcomes.containsKey("told_sold_out"))) {
        visit(client, due.remove());
      } else if (joined < buyers) {
        visit(client, new Visitor(++joined, null, 0));
      } else {
        return;
      }
    }
  }

  private void visit(HttpClient client, Visitor visitor) {
    inFlight++;
    post(client, to(room), JsonObject.of("ticket", visitor.ticket))
        .compose(
            visit ->
                switch (visit.getString("state", "")) {
                  case "admitted" -> buy(client, visitor, visit.getString("pass"));
                  case "early", "waiting" -> {
                    due.add(
                        new Visitor(
                            visitor.number,
                            visit.getString("ticket"),
                            System.nanoTime()
                                - startNanos
                                + 1_000_000 * visit.getLong("retryAfterMs")));
                    yield Future.succeededFuture("");
                  }
                  default ->
                      Future.succeededFuture(
                          visit.getString("code", "told_" + visit.getString("state")));
                })
        .otherwise("no_answer")
        .onSuccess(
            outcome -> {
              inFlight--;
              if (!outcome.isEmpty()) {
                outcomes.merge(outcome, 1L, Long::sum);
                if (finished.incrementAndGet() == buyers) {
                  done.countDown();
                }
              }
              send(client);
            });
  }

  private Future<String> buy(HttpClient client, Visitor visitor, String pass) {
    return post(
            client,
            to(claims)
                .putHeader("Authorization", authorization)
                .putHeader("Idempotency-Key", "order-" + visitor.number),
            JsonObject.of("user", "buyer-" + visitor.number, "item", "phone", "pass", pass))
        .map(answer -> answer.getString("code", "granted"));
  }

  private static RequestOptions to(URI uri) {
    return new RequestOptions()
        .setMethod(HttpMethod.POST)
        .setAbsoluteURI(uri.toString())
        .setIdleTimeout(DemoCrowd.ANSWER_MILLIS_MAX);
  }

  private Future<JsonObject> post(HttpClient client, RequestOptions request, JsonObject body) {
    long sentNanos = System.nanoTime();
    return client
        .request(request)
        .compose(ready -> ready.send(body.encode()).compose(response -> response.body()))
        .map(
            answer -> {
              micros.recordValue((System.nanoTime() - sentNanos) / 1000);
              return answer.toJsonObject();
            });
  }
}
