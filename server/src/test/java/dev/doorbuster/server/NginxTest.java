package dev.doorbuster.server;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.server.http.Guesses;
import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.Nginx;
import dev.doorbuster.testkit.NodeProcess;
import dev.doorbuster.testkit.TestDatabase;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The manual's nginx block, before two nodes. */
@Tag("slow")
class NginxTest {
  private static final int SHOPS = 4;

  private static TestDatabase database;
  private static LocalNode first;
  private static NodeProcess second;
  private static Nginx nginx;
  private static Client api;

  @BeforeAll
  static void start() {
    database = Database.MARIADB.fresh();
    String[] flags = database.flags("--trusted-proxies", "127.0.0.1");
    first = new LocalNode(flags);
    second = NodeProcess.start(flags);
    nginx = Nginx.before(URI.create(first.node.url()).getPort(), second.port());
    api = new Client(nginx.url(), NodeProcess.ADMIN_TOKEN);
  }

  @AfterAll
  static void stop() throws Exception {
    for (AutoCloseable part : new AutoCloseable[] {nginx, second, first, database}) {
      if (part != null) {
        part.close();
      }
    }
  }

  @Test
  void aLargeImportGetsThrough() {
    String sale = api.campaign("{'items':[{'id':'a','stock':400}]}");
    String padding = "x".repeat(30_000);
    String file =
        IntStream.range(0, 400)
            .mapToObj(row -> "u" + row + ",a,k,1,confirmed," + padding + "\n")
            .collect(joining("", "user,item,key,quantity,state,remark\n", ""));
    assertThat(file.length()).isGreaterThan(12_000_000);
    api.send("POST", sale + "/claims/import", file, "Content-Type", "text/csv")
        .is(200)
        .has("/imported", 400);
  }

  /** The test is on loopback too, so it plays a trusted balancer before nginx. */
  @Test
  void wrongSecretsShutOutOnlyTheirAddress() {
    String key = first.admin.key("viewer", "");
    Await.until(() -> Client.of(second).as(key).get("/v1/limits").status() == 200);
    List<Client> nodes = List.of(first.admin, Client.of(second));
    nodes.forEach(node -> from("192.0.2.1", node.as(NodeProcess.APP_TOKEN)).is(200));
    for (int i = 0; i < 3 * Guesses.MAX; i++) {
      from("192.0.2.1", api.as("outdated")).is(401);
    }
    for (int i = 0; i < 3 * Guesses.MAX; i++) {
      from("192.0.2.1", api.as("wrong" + i));
    }
    // One node may have had all of them.
    nodes.forEach(
        node -> IntStream.range(0, Guesses.MAX).forEach(i -> from("192.0.2.1", node.as("w" + i))));

    assertThat(from("192.0.2.1", api.as("wrong")).is(429, "rate_limited").header("Retry-After"))
        .isEqualTo("60");
    from("192.0.2.1", api).is(429);
    signIn("192.0.2.1", NodeProcess.ADMIN_TOKEN).is(429);
    from("192.0.2.1", api.as(NodeProcess.APP_TOKEN)).is(200);
    from("192.0.2.1", api.as(key)).is(200);
    signIn("192.0.2.1", key).is(303);
    from("192.0.2.2", api.as("wrong")).is(401);
    from("192.0.2.2", api).is(200);
    assertThat(signIn("192.0.2.2", NodeProcess.ADMIN_TOKEN).is(303).header("Set-Cookie"))
        .contains("Secure");
  }

  private static Reply from(String address, Client client) {
    return client.unchecked("GET", "/v1/limits", "", "X-Forwarded-For", address);
  }

  private static Reply signIn(String address, String secret) {
    return api.as(null)
        .unchecked("POST", "/console/sign-in", "token=" + secret, "X-Forwarded-For", address);
  }

  /** With no proxy's help, each shop would lose every other call, each after the time-out. */
  @Test
  void trafficLeavesAFrozenNode() {
    String sale = api.campaign("{'items':[{'id':'a','stock':1000}]}");
    List<String> lost = new CopyOnWriteArrayList<>();
    ExecutorService shops = Executors.newFixedThreadPool(SHOPS);
    second.freeze();
    try {
      CompletableFuture.allOf(
              IntStream.range(0, 200)
                  .mapToObj(i -> CompletableFuture.runAsync(() -> buy(sale, "u" + i, lost), shops))
                  .toArray(CompletableFuture[]::new))
          .join();
    } finally {
      shops.shutdown();
      second.thaw();
    }
    assertThat(lost).isNotEmpty().hasSizeLessThanOrEqualTo(2 * SHOPS);
    api.get(sale + "/audit").has("/balanced", true).has("/items/0/sold", 200);
    Await.until(
        "the thawed node to get traffic again",
        () -> {
          api.get(sale + "/availability");
          return Client.of(second)
              .get("/metrics")
              .text()
              .matches("(?s).*route=\"[^\"]*/availability\".*");
        });
  }

  private static void buy(String sale, String user, List<String> lost) {
    String body = "{'user':'" + user + "','item':'a'}";
    int status;
    while ((status = api.unchecked("POST", sale + "/claims", body, "Idempotency-Key", "k").status())
        == 504) {
      lost.add(user);
    }
    assertThat(status).isIn(200, 201);
  }
}
