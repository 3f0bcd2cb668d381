package dev.doorbuster.client;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.doorbuster.DoorbusterException;
import dev.doorbuster.internal.json.JsonInput;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodySubscribers;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.SSLHandshakeException;

/** Sends each try to the next node. One that has failed is left until it says that it is ready. */
final class Nodes {
  private static final long PROBE_EVERY_NANOS = SECONDS.toNanos(1);

  private final List<String> urls;
  private final String authorization;
  private final HttpClient http;
  private final ExecutorService threads;
  private final Duration probeTimeout;
  private final AtomicInteger turn = new AtomicInteger(ThreadLocalRandom.current().nextInt());

  /** For each node that is left, when to ask it again. */
  private final Map<String, Long> probeAtNanos = new ConcurrentHashMap<>();

  Nodes(
      List<String> urls,
      String key,
      HttpClient http,
      ExecutorService threads,
      Duration probeTimeout) {
    this.threads = threads;
    this.urls = urls;
    this.authorization = "Bearer " + key;
    this.http = http;
    this.probeTimeout = probeTimeout;
  }

  int count() {
    return urls.size();
  }

  /** Never fails: whatever goes wrong is a reply. */
  CompletableFuture<Reply> ask(Call call, byte[] body, long timeoutNanos) {
    String node = next();
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(node + call.target()))
            .method(call.method, BodyPublishers.ofByteArray(body))
            .header("Authorization", authorization)
            .header("Content-Type", "application/json");
    if (call.key != null) {
      // In quotes, so that spaces and quotes at its ends arrive.
      request.header(
          "Idempotency-Key", '"' + call.key.replace("\\", "\\\\").replace("\"", "\\\"") + '"');
    }
    Path file = call.download;
    HttpResponse.BodyHandler<byte[]> reader =
        head ->
            file == null || head.statusCode() != 200
                ? BodySubscribers.ofByteArray()
                : BodySubscribers.mapping(
                    BodySubscribers.ofFile(
                        file, StandardOpenOption.WRITE, StandardOpenOption.TRUNCATE_EXISTING),
                    written -> new byte[0]);
    return send(request, reader, Duration.ofNanos(timeoutNanos))
        .thenApply(response -> read(node, response, file != null))
        .exceptionally(failure -> explain(node, failure))
        .whenComplete(
            (reply, never) -> {
              if (reply.failed()) {
                probeAtNanos.putIfAbsent(node, System.nanoTime() + PROBE_EVERY_NANOS);
              }
            });
  }

  private String next() {
    long now = System.nanoTime();
    probeAtNanos.forEach(
        (node, due) -> {
          if (now - due >= 0 && probeAtNanos.replace(node, due, now + probeTimeout.toNanos())) {
            var unused = probe(node);
          }
        });
    List<String> ready = urls.stream().filter(url -> !probeAtNanos.containsKey(url)).toList();
    List<String> choice = ready.isEmpty() ? urls : ready;
    return choice.get(Math.floorMod(turn.getAndIncrement(), choice.size()));
  }

  /** Asks every node now whether it is ready. */
  Map<String, Boolean> readiness() {
    Map<String, CompletableFuture<Boolean>> asked = new LinkedHashMap<>();
    urls.forEach(node -> asked.put(node, probe(node)));
    Map<String, Boolean> answers = new LinkedHashMap<>();
    asked.forEach((node, answer) -> answers.put(node, answer.join()));
    return answers;
  }

  private CompletableFuture<Boolean> probe(String node) {
    return send(
            HttpRequest.newBuilder(URI.create(node + "/readyz")),
            HttpResponse.BodyHandlers.discarding(),
            probeTimeout)
        .handle(
            (response, failure) -> {
              // A proxy that hides the route answers 404, and then only a call can tell.
              boolean ready = response != null && response.statusCode() < 500;
              if (ready) {
                probeAtNanos.remove(node);
              } else {
                probeAtNanos.put(node, System.nanoTime() + PROBE_EVERY_NANOS);
              }
              return ready;
            });
  }

  /**
   * Blocks a thread of ours, since {@code sendAsync} hands each answer to the JVM's common pool,
   * which on two cores starts a thread for it. A request's own time-out would end with the headers,
   * and a node may freeze after those.
   */
  private <T> CompletableFuture<HttpResponse<T>> send(
      HttpRequest.Builder builder, HttpResponse.BodyHandler<T> reader, Duration timeout) {
    HttpRequest request = builder.build();
    CompletableFuture<HttpResponse<T>> answer = new CompletableFuture<>();
    Future<?> exchange =
        threads.submit(
            () -> {
              try {
                answer.complete(http.send(request, reader));
              } catch (IOException | InterruptedException | RuntimeException e) {
                answer.completeExceptionally(e);
              }
            });
    return answer
        .orTimeout(timeout.toMillis(), MILLISECONDS)
        .exceptionallyCompose(
            failure -> {
              if (failure instanceof TimeoutException) {
                exchange.cancel(true);
              }
              // Callers' callbacks follow, and must not run on the JVM's one timer.
              return CompletableFuture.supplyAsync(
                  () -> {
                    throw new CompletionException(failure);
                  },
                  threads);
            });
  }

  private static Reply read(String node, HttpResponse<byte[]> response, boolean file) {
    int status = response.statusCode();
    String type = response.headers().firstValue("Content-Type").orElse("");
    String success = file ? "application/x-ndjson" : "application/json";
    if (status == 204
        || type.startsWith(status / 100 == 2 ? success : "application/problem+json")) {
      Reply reply = new Reply(status, response.headers(), JsonInput.ofAnswer(response.body()));
      if (reply.ok() || reply.body().mentions("code")) {
        return reply;
      }
    }
    return Reply.lost(node + " answered " + status + ", but not as Doorbuster does");
  }

  private static Reply explain(String node, Throwable failure) {
    Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
    if (cause instanceof ConnectException
        || cause instanceof HttpConnectTimeoutException
        || cause instanceof SSLHandshakeException) {
      return Reply.notSent("cannot connect to " + node + ": " + cause);
    }
    return Reply.lost(
        node + " did not answer" + (cause instanceof TimeoutException ? " in time" : ": " + cause));
  }

  /** Returns an address with no slash at its end. */
  static String checked(String url) {
    if (!url.matches("https?://([\\w.-]+|\\[[\\p{XDigit}:.]+])(:\\d{1,5})?(/[\\w./~-]*)?")
        || URI.create(url).getHost() == null) {
      // Not quoted, since it may hold a password.
      throw DoorbusterException.invalid(
          "url", "must look like http://host:8080, with no login, query or underscore");
    }
    return url.replaceAll("/+$", "");
  }
}
