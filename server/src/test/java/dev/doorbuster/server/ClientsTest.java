package dev.doorbuster.server;

import static dev.doorbuster.server.Buyers.CLIENTS;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.FaultProxy;
import dev.doorbuster.testkit.Nginx;
import dev.doorbuster.testkit.NodeProcess;
import dev.doorbuster.testkit.Ports;
import dev.doorbuster.testkit.Programs;
import dev.doorbuster.testkit.Replication;
import dev.doorbuster.testkit.Scratch;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;

/**
 * The fault cases that every client must pass, on two real nodes. All clients meet each fault
 * together. A refusal takes 15 s to become final, so a case only waits for its winners, and the
 * last step holds every buyer's answer against the ledger.
 */
@Tag("slow")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ClientsTest {
  private static final Duration PATIENT = Duration.ofMinutes(2);
  private static final Duration BRIEF = Duration.ofSeconds(2);
  private static final int EACH = 6;
  private static final int CROWD = EACH * CLIENTS.size();

  /** Too few for the crowd, so that each client has both winners and losers. */
  private static final int STOCK = CROWD - 2;

  private static final int ROOM_PORT = Ports.free();

  private final Deque<AutoCloseable> open = new ArrayDeque<>();
  private final List<Buyers> crowds = new ArrayList<>();
  private Path installed;
  private Replication database;
  private NodeProcess a;
  private NodeProcess b;
  private Client admin;

  /** Brief only where a time-out is the point, so that a busy machine loses no answer. */
  private Duration attempt;

  @BeforeAll
  void start() {
    installed = Scratch.folder("typescript");
    String path = "PATH=" + Programs.find("npm") + File.pathSeparator + System.getenv("PATH");
    String check = Programs.projectRoot().resolve("clients/typescript/check").toString();
    var built =
        CompletableFuture.supplyAsync(
            () -> Programs.run(List.of("env", path, check, installed.toString())));
    database = keep(Replication.start(Database.POSTGRESQL, Replication.Mode.ASYNCHRONOUS));
    a = keep(NodeProcess.start(database.database().flags("--room-port", "" + ROOM_PORT)));
    b = keep(NodeProcess.start(database.database().flags()));
    admin = Client.of(b);
    built.join();
  }

  @BeforeEach
  void bePatient() {
    attempt = PATIENT;
  }

  @Test
  @Order(1)
  void theTypeScriptPackagePassesItsOwnTests() {
    String report =
        Programs.run(
            List.of(
                "env",
                "DOORBUSTER_URL=" + a.url(),
                "ROOM_URL=http://127.0.0.1:" + ROOM_PORT,
                "DOORBUSTER_KEY=" + NodeProcess.APP_TOKEN,
                "ADMIN_KEY=" + NodeProcess.ADMIN_TOKEN,
                Buyers.node(),
                "--test-reporter=tap",
                installed + "/dist/test/client.test.js"));
    assertThat(report).containsPattern("# pass [1-9]");
  }

  /** Before the failover, after which holds stand for a minute. */
  @Test
  @Order(2)
  void aRepeatThatFindsItsHoldExpired() throws Exception {
    FaultProxy link = keep(FaultProxy.start(a.port()));
    Buyers buyers = crowd("expired", "'hold':'1ms',", CROWD, url(link.port()));
    loseReplies(link, buyers, CROWD);
    link.heal();
    assertThat(buyers.answers().values()).containsOnly("refused hold_expired");
  }

  @Test
  @Order(3)
  void aWaitForAFailover() throws Exception {
    Buyers buyers = crowd("failover", "", STOCK, a.url());
    database.holdBack();
    buyers.send(0, 1);
    buyers.answers();
    // The ledger waits for a node that cannot say what it has committed.
    b.freeze();
    database.failOver();
    buyers.send(1, EACH);
    Await.pause(BRIEF);
    assertThat(buyers.heard("granted") + buyers.heard("refused")).isEqualTo(CLIENTS.size());
    b.thaw();
    awaitWinners(buyers);
  }

  @Test
  @Order(4)
  void aRequestThatArrivesAfterItsRepeatWasRefused() throws Exception {
    attempt = BRIEF;
    FaultProxy slow = keep(FaultProxy.start(a.port()));
    Buyers buyers = crowd("late", "", CROWD, url(slow.port()), b.url());
    admin.post(buyers.path() + "/pause", "").is(200);
    slow.stall();
    buyers.send(0, EACH);
    Await.until(() -> admin.metric("doorbuster_requests_total{outcome=\"paused") >= CROWD);
    Client.of(a).post(buyers.path() + "/resume", "").is(200);
    slow.heal();
    // Only the requests that were held up can do this: the clients are silent for 15 s.
    Await.until(() -> !claims(buyers).isEmpty());
  }

  @Test
  @Order(5)
  void aReplyCutAfterTheCommit() throws Exception {
    FaultProxy link = keep(FaultProxy.start(a.port()));
    Buyers buyers = crowd("cut", "", STOCK, url(link.port()));
    loseReplies(link, buyers, STOCK);
    link.heal();
    awaitWinners(buyers);
  }

  @Test
  @Order(6)
  void nginxs502PageAfterTheCommit() throws Exception {
    FaultProxy link = keep(FaultProxy.start(a.port()));
    String site = "server { listen 127.0.0.1:%d; location / { proxy_pass %s; } }";
    Nginx nginx = keep(Nginx.start(port -> site.formatted(port, url(link.port()))));
    Buyers buyers = crowd("nginx", "", STOCK, nginx.url());
    loseReplies(link, buyers, STOCK);
    link.heal();
    awaitWinners(buyers);
    assertThat(nginx.log()).contains("upstream prematurely closed");
  }

  @Test
  @Order(7)
  void a429DecidesNothing() throws Exception {
    FaultProxy link = keep(FaultProxy.start(a.port()));
    String limit = "'rateLimit':{'limit':1,'window':'%s'},";
    Buyers buyers = crowd("limited", limit.formatted("2s"), CROWD, url(link.port()));
    loseReplies(link, buyers, CROWD);
    link.heal();
    assertThat(buyers.answers().values()).allMatch(answer -> answer.startsWith("granted"));
    assertThat(Client.of(a).metric("doorbuster_requests_total{outcome=\"rate_limited"))
        .isPositive();

    // With no lost try to settle, the caller hears of it at once.
    Buyers mashers = buyers("mashed", limit.formatted("1h"), CROWD, PATIENT, a.url());
    mashers.send(0, 1);
    mashers.answers();
    mashers.send(0, 1);
    assertThat(mashers.answers().values()).containsOnly("unknown rate_limited");
  }

  @Test
  @Order(8)
  void aDoubtOutlivesTheCallThatRanOutOfTime() throws Exception {
    FaultProxy link = keep(FaultProxy.start(a.port()));
    Buyers buyers = buyers("hasty", "", CROWD, BRIEF, url(link.port()));
    Client.of(a).post(buyers.path() + "/pause", "").is(200);
    link.dropReplies();
    buyers.send(0, 1);
    assertThat(buyers.answers().values()).containsOnly("unknown outcome_unknown");
    link.heal();
    buyers.send(0, 2);
    assertThat(buyers.answers())
        .allSatisfy(
            (user, answer) ->
                assertThat(answer)
                    .isEqualTo(user.endsWith("-0") ? "unknown outcome_unknown" : "refused paused"));
  }

  @Test
  @Order(9)
  void aNodeThatIsDeadOrNotReadyIsLeftAndTakenBack() throws Exception {
    Relay relay = keep(new Relay(a.url(), json -> json));
    relay.ready = false;
    Buyers buyers = crowd("left", "", 0, url(Ports.free()), relay.url(), b.url());
    AtomicInteger sent = new AtomicInteger();
    Runnable oneMore =
        () -> {
          buyers.send(sent.get(), sent.incrementAndGet());
          // Neither node can have taken the call, so the refusal need not wait.
          assertThat(buyers.answers().values()).containsOnly("refused sold_out");
        };
    for (int i = 0; i < 10; i++) {
      oneMore.run();
    }
    assertThat(relay.bodies).filteredOn(body -> !body.isEmpty()).hasSize(CLIENTS.size());

    relay.bodies.clear();
    relay.ready = true;
    Await.until(
        () -> {
          oneMore.run();
          return CLIENTS.stream().allMatch(client -> relay.bodies.toString().contains(client));
        });
  }

  @Test
  @Order(10)
  void fieldsAndCodesOfALaterRelease() throws Exception {
    Relay later =
        keep(
            new Relay(
                a.url(),
                json -> json.replace("{", "{\"novel\":[1],").replace("sold_out", "out_of_luck")));
    Buyers buyers = crowd("later", "", STOCK, later.url());
    buyers.send(0, EACH);
    awaitWinners(buyers);
  }

  @Test
  @Order(11)
  void aNodeFrozenMidCall() throws Exception {
    attempt = BRIEF;
    Buyers buyers = crowd("frozen", "", STOCK, a.url(), b.url());
    midCall(buyers, a::freeze);
    awaitWinners(buyers);
    a.thaw();
  }

  @Test
  @Order(12)
  void aNodeKilledMidCall() throws Exception {
    // Earlier losers may still need this node, their only one, to make their refusals final.
    for (Buyers earlier : crowds) {
      earlier.answers();
    }
    Buyers buyers = crowd("killed", "", STOCK, a.url(), b.url());
    midCall(buyers, a::kill);
    awaitWinners(buyers);
  }

  @AfterAll
  void everyBuyerEndsWithWhatTheLedgerSays() throws Exception {
    try {
      for (Buyers buyers : crowds) {
        Map<String, String> heard = buyers.answers();
        Map<String, String> due = new TreeMap<>();
        heard.keySet().forEach(user -> due.put(user, "refused"));
        heard.replaceAll((user, answer) -> answer.replaceAll("^refused .*", "refused"));
        claims(buyers).stream()
            .filter(claim -> claim.get("state").asText().equals("confirmed"))
            .forEach(it -> due.put(it.get("user").asText(), "granted " + it.get("id").asText()));
        assertThat(heard).as(buyers.path()).isEqualTo(due);
        admin.get(buyers.path() + "/audit").has("/balanced", true);
      }
    } finally {
      while (!open.isEmpty()) {
        open.pop().close();
      }
    }
  }

  /** Opens a sale for buyers who wait as long as it takes, and must end as the ledger says. */
  private Buyers crowd(String id, String settings, int stock, String... urls) throws IOException {
    Buyers buyers = buyers(id, settings, stock, PATIENT, urls);
    crowds.add(buyers);
    return buyers;
  }

  private Buyers buyers(String id, String settings, int stock, Duration deadline, String... urls)
      throws IOException {
    Buyers buyers = keep(new Buyers(installed, id, attempt, deadline, urls));
    admin
        .put(buyers.path(), "{%s'items':[{'id':'phone','stock':%d}]}".formatted(settings, stock))
        .is(201);
    return buyers;
  }

  private void loseReplies(FaultProxy link, Buyers buyers, int committed) {
    link.dropReplies();
    buyers.send(0, EACH);
    Await.until(() -> claims(buyers).size() == committed);
  }

  /** Strikes while the first node's calls wait for the campaign's lock. */
  private void midCall(Buyers buyers, Runnable fault) throws SQLException {
    try (Connection lock = database.database().connect();
        Statement statement = lock.createStatement()) {
      lock.setAutoCommit(false);
      statement.executeUpdate("UPDATE doorbuster_campaign SET version = version");
      buyers.send(0, EACH);
      Await.until(() -> Client.of(a).metric("doorbuster_waiting") >= CROWD / 2.0);
      fault.run();
    }
  }

  private void awaitWinners(Buyers buyers) {
    Await.until("every unit has a buyer who knows it", () -> buyers.heard("granted") == STOCK);
  }

  private List<JsonNode> claims(Buyers buyers) {
    return admin.get(buyers.path() + "/claims").is(200).json().get("claims").valueStream().toList();
  }

  private static String url(int port) {
    return "http://127.0.0.1:" + port;
  }

  private <T extends AutoCloseable> T keep(T resource) {
    open.push(resource);
    return resource;
  }
}
