package dev.doorbuster.server;

import static dev.doorbuster.testkit.NodeProcess.APP_TOKEN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.BasketAccepted;
import dev.doorbuster.BasketRequest;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Granted;
import dev.doorbuster.Refused;
import dev.doorbuster.Sale;
import dev.doorbuster.client.DoorbusterClient;
import dev.doorbuster.testkit.Programs;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/**
 * A Java and a TypeScript client on the same addresses, and the buyers who call through them. An
 * answer is "granted CLAIM", "refused CODE" or "unknown CODE".
 */
final class Buyers implements AutoCloseable {
  static final List<String> CLIENTS = List.of("java", "ts");

  private final String campaign;
  private final Map<String, CompletableFuture<String>> answers = new ConcurrentHashMap<>();
  private final DoorbusterClient java;
  private final Process typescript;
  private final PrintWriter orders;

  Buyers(Path installed, String campaign, Duration attempt, Duration deadline, String... urls)
      throws IOException {
    this.campaign = campaign;
    java =
        DoorbusterClient.builder()
            .urls(List.of(urls))
            .key(APP_TOKEN)
            .attemptTimeout(attempt)
            .deadline(deadline)
            .build();
    String options =
        "{'urls':['%s'],'key':'%s','deadlineMs':%d,'attemptMs':%d}"
            .formatted(
                String.join("','", urls), APP_TOKEN, deadline.toMillis(), attempt.toMillis());
    typescript =
        new ProcessBuilder(node(), installed + "/dist/test/buyers.js", options.replace('\'', '"'))
            .redirectErrorStream(true)
            .start();
    orders = new PrintWriter(typescript.outputWriter(UTF_8), true);
    BufferedReader printed = typescript.inputReader(UTF_8);
    assertThat(printed.readLine()).isEqualTo("ready");
    new Thread(
            () ->
                printed
                    .lines()
                    .map(line -> line.split(" ", 2))
                    .forEach(words -> answers.get(words[0]).complete(words[1])))
        .start();
  }

  static String node() {
    return Programs.find("npm").resolve("node").toString();
  }

  String path() {
    return "/v1/campaigns/" + campaign;
  }

  /** Sends the buyers with these numbers through each client. Odd ones ask for a basket. */
  void send(int from, int until) {
    for (int i = from; i < until; i++) {
      answers.put(
          "java-" + i, buy("java-" + i, i % 2 == 1).handle(Buyers::answer).toCompletableFuture());
      answers.put("ts-" + i, new CompletableFuture<>());
      orders.println(campaign + " ts-" + i + (i % 2 == 1 ? " basket" : " claim"));
    }
  }

  private CompletionStage<?> buy(String user, boolean basket) {
    Sale sale = java.sale(campaign);
    return basket
        ? sale.claimBasketAsync(
            BasketRequest.of(user, List.of(new BasketRequest.Line("phone", 1)), "order"))
        : sale.claimAsync(ClaimRequest.of(user, "phone", "order"));
  }

  private static String answer(Object result, Throwable failure) {
    if (failure != null) {
      return "unknown " + ((DoorbusterException) failure.getCause()).code().wireName();
    }
    if (result instanceof Refused refused) {
      // As in the library, this one says nothing about an earlier call.
      return (refused.code() == Code.RATE_LIMITED ? "unknown " : "refused ")
          + refused.code().wireName();
    }
    return "granted "
        + (result instanceof Granted granted
                ? granted.claim()
                : ((BasketAccepted) result).basket().claims().get(0))
            .id();
  }

  /** Counts the answers so far that start so. */
  long heard(String start) {
    return answers.values().stream().filter(it -> it.getNow("").startsWith(start)).count();
  }

  /** Waits for every answer, and returns them by user. */
  Map<String, String> answers() {
    return answers.keySet().stream()
        .collect(
            Collectors.toMap(
                user -> user,
                user -> answers.get(user).orTimeout(3, TimeUnit.MINUTES).join(),
                (a, b) -> a,
                TreeMap::new));
  }

  @Override
  public void close() {
    java.close();
    orders.close();
    typescript.toHandle().destroy();
  }
}
