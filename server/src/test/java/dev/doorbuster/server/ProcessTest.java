package dev.doorbuster.server;

import static dev.doorbuster.testkit.NodeProcess.ADMIN_TOKEN;
import static dev.doorbuster.testkit.NodeProcess.APP_TOKEN;
import static dev.doorbuster.testkit.NodeProcess.VIEWER_TOKEN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.FaultProxy;
import dev.doorbuster.testkit.NodeProcess;
import dev.doorbuster.testkit.Ports;
import dev.doorbuster.testkit.RedisServer;
import dev.doorbuster.testkit.Scratch;
import dev.doorbuster.testkit.TestDatabase;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** How a server process starts, stops, and what it says meanwhile. */
@Tag("slow")
class ProcessTest {
  private static final String WRONG_PASSWORD = "not-the-password";

  @Test
  void sigtermAnswersWhatWasAccepted() throws Exception {
    String body = "{\"user\":\"slow\",\"item\":\"a\"}";
    try (NodeProcess node = NodeProcess.start()) {
      String sale = Client.of(node).campaign("{'items':[{'id':'a','stock':1000000}]}");
      AtomicInteger sent = new AtomicInteger();
      IntFunction<String> claim =
          user -> {
            sent.incrementAndGet();
            return Wire.post(sale + "/claims", "k", "{'user':" + user + ",'item':'a'}");
          };
      var crowd = new FutureTask<>(() -> Rush.send(List.of(node.url()), 32, 1_000_000, claim));
      new Thread(crowd).start();
      Await.until(() -> sent.get() > 500);

      // The signal comes amid the crowd, and one caller's body only once the port is closed.
      try (Wire slow = new Wire(node.url())) {
        String expect = "Expect: 100-continue\r\nContent-Length: " + body.length();
        slow.write(Wire.head(sale + "/claims", "k", expect)).read().is(100);
        ProcessHandle.of(node.pid()).orElseThrow().destroy();
        Await.until(() -> refusesConnections(node));
        slow.write(body).read().is(201);
      }
      Map<String, Integer> outcomes = crowd.get();
      assertThat(outcomes).containsOnlyKeys("ok", Rush.NO_ANSWER);
      assertThat(node.terminate()).isZero();
      assertThat(node.log()).doesNotContain("Exception", "ERROR");

      node.restart();
      Client.of(node)
          .get(sale + "/audit")
          .has("/balanced", true)
          .has("/items/0/sold", outcomes.get("ok") + 1);
    }
  }

  @Test
  void aTakenPortIsOneLine() throws Exception {
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      Run.forked("serve", "--port", taken.getLocalPort())
          .exits(1)
          .complains(":" + taken.getLocalPort(), "in use");
    }
  }

  @Test
  void aDatabaseThatIsNotThereIsOneLine() throws Exception {
    String url = "jdbc:mysql://127.0.0.1:" + Ports.free() + "/shop";
    Run run = Run.forked("serve", "--port", 0, "--db", url + "?password=" + WRONG_PASSWORD);
    assertThat(run.exits(1).complains(url, "refused").err()).doesNotContain(WRONG_PASSWORD);
  }

  @ParameterizedTest
  @EnumSource(names = {"MARIADB", "POSTGRESQL"})
  void aBadDatabasePasswordIsOneLine(Database kind) throws Exception {
    try (TestDatabase database = kind.fresh()) {
      Run run = Run.forked("serve", "--port", 0, database.flags("--db-password", WRONG_PASSWORD));
      assertThat(run.exits(1).complains("cannot connect", "password").err())
          .doesNotContain(WRONG_PASSWORD);
    }
  }

  @Test
  void aBadRedisPasswordIsOneLine() throws Exception {
    try (RedisServer redis = RedisServer.start()) {
      redis.command("CONFIG", "SET", "requirepass", "right");
      String uri = "redis://:" + WRONG_PASSWORD + "@" + redis.address() + "?timeout=60s";
      Run run =
          Run.forked("serve", "--port", 0, "--redis", uri).complains(redis.address(), "password");
      assertThat(run.status()).isNotZero();
      assertThat(run.err()).doesNotContain(WRONG_PASSWORD);
    }
  }

  @Test
  void withTheLedgerCutOffItAnswers503AndThenRecovers() {
    try (TestDatabase database = Database.MARIADB.fresh();
        FaultProxy proxy = FaultProxy.start(database.port());
        LocalNode node = new LocalNode(database.through(proxy).flags())) {
      Client api = node.admin;
      String sale = api.campaign("{'items':[{'id':'a','stock':1}]}");
      proxy.refuse();
      proxy.cut();
      Await.until(() -> api.get("/readyz").status() == 503);
      api.get("/healthz").is(200);
      Stream.<Supplier<Reply>>of(
              () -> api.claim(sale, "u", "k"),
              () -> api.get(sale),
              () -> api.get(sale + "/export"),
              () -> api.get(sale + "/audit"),
              () -> api.get("/v1/limits"),
              () -> api.get("/v1/subscriptions"))
          .map(call -> CompletableFuture.supplyAsync(call, job -> new Thread(job).start()))
          .toList()
          .forEach(reply -> reply.join().is(503, "unavailable"));
      assertThat(api.metric("doorbuster_ledger_up")).isZero();
      proxy.heal();
      Await.until(() -> api.claim(sale, "u", "k").status() == 201);
      Await.until(() -> api.get("/readyz").status() == 200);
    }
  }

  @Test
  void secretsAndUsersStayOutOfLogsAndMetrics() {
    Map<String, String> environment =
        Map.of(
            "DOORBUSTER_LOG_LEVEL",
            "TRACE",
            "DOORBUSTER_REDIS",
            LocalNode.patient(RedisServer.shared()));
    try (NodeProcess node = NodeProcess.launch(environment, NodeProcess.QUICK_JVM)) {
      node.awaitReady();
      Client api = Client.of(node);
      api.get("/readyz").has("/redis", "up");
      String draw = api.campaign("{'kind':'draw','items':[{'id':'a','stock':1,'probability':1}]}");
      api.as(VIEWER_TOKEN).post(draw + "/draws", "k", "{'user':'user-8888'}").is(403);
      api.as(APP_TOKEN + "x").get(draw).is(401);
      StringBuilder shown =
          new StringBuilder(
              api.as(APP_TOKEN).post(draw + "/draws", "k", "{'user':'user-8888'}").is(201).text());
      for (String part :
          List.of("", "/availability", "/events", "/draws", "/export", "/audit", "/proof")) {
        shown.append(api.get(draw + part).text());
      }
      shown.append(api.get("/v1/campaigns").text());
      String seed = api.post(draw + "/end", "").at("/seed");
      String metrics = api.get("/metrics").text();
      assertThat(node.terminate()).isZero();

      String base64 = Base64.getEncoder().encodeToString(HexFormat.of().parseHex(seed));
      assertThat(shown + metrics + node.log())
          .contains("Listening on")
          .doesNotContainIgnoringCase(seed, base64, ADMIN_TOKEN, APP_TOKEN, VIEWER_TOKEN);
      assertThat(metrics).contains("outcome=\"drawn\"").doesNotContain("user-8888");
    }
  }

  @Test
  void theDemoSparesTheLedgerAndKeepsServingWithGeneratedTokens() throws Exception {
    Path folder = Scratch.folder("demo");
    int port = Ports.free();
    Process demo =
        Run.start(
            folder,
            "demo",
            "--keep",
            "--buyers",
            10_000,
            "--port",
            port,
            "--redis",
            LocalNode.patient(RedisServer.shared()));
    try {
      Await.until(
          () ->
              !demo.isAlive()
                  || Files.readString(folder.resolve("out")).contains("Generated tokens"));
      String out = Files.readString(folder.resolve("out"));
      assertThat(out)
          .containsPattern("granted +1,000\n +sold_out +9,000")
          .containsPattern("ledger +1,[0-4]\\d\\d\n");
      Path file = folder.resolve("doorbuster-data/viewer-token");
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
          .isEqualTo("rw-------");
      String token = Files.readString(file).strip();
      assertThat(out).doesNotContain(token);
      new Client("http://127.0.0.1:" + port, token)
          .get("/v1/campaigns")
          .has("/campaigns/0/items/0/sold", 1_000);
      demo.destroy();
      assertThat(demo.onExit().get(1, TimeUnit.MINUTES).exitValue()).isZero();
    } finally {
      demo.destroyForcibly();
    }
  }

  private static boolean refusesConnections(NodeProcess node) throws IOException {
    try {
      new Wire(node.url()).close();
      return false;
    } catch (ConnectException refused) {
      return true;
    }
  }

  @Test
  void aRehearsalLeavesNoTraceInTheLedgerRedisTheMetricsOrOnDisk() throws Exception {
    Path temporary = Scratch.folder("rehearsal");
    List<String> jvm = new ArrayList<>(NodeProcess.QUICK_JVM);
    jvm.add("-Djava.io.tmpdir=" + temporary);
    try (RedisServer redis = RedisServer.start();
        NodeProcess node =
            NodeProcess.start(jvm, "--no-rehearsal=false", "--redis", LocalNode.patient(redis))) {
      Await.until(() -> node.log().contains("Rehearsed"));
      assertThat(node.log())
          .containsPattern("Rehearsed [1-9]\\d{2,} calls")
          .doesNotContain("WARN", "ERROR");
      assertThat(temporary).isDirectoryNotContaining("glob:**/doorbuster-rehearsal*");
      Client api = Client.of(node);
      assertThat(api.get("/v1/campaigns").each("campaigns", "id")).isEmpty();
      assertThat(api.get("/metrics").text()).doesNotContain("rehearsal", "/claims");
      // The gate reads with MGET, and the node's probe does not.
      assertThat(redis.command("INFO", "commandstats"))
          .contains("cmdstat_set")
          .doesNotContain("cmdstat_mget");

      api.campaign("{'startsAt':'" + Instant.now().plusSeconds(28) + "'}");
      Await.until(() -> node.log().split("Rehearsed", -1).length == 3);
    }
  }
}
