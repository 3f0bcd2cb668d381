package dev.doorbuster.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.server.node.Node;
import dev.doorbuster.server.node.NodeOptions;
import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.ManualPage;
import dev.doorbuster.testkit.NodeProcess;
import dev.doorbuster.testkit.Scratch;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The commands, run in this JVM beside a server process on SQLite. */
@Tag("slow")
class CommandsTest {
  private static final Path DATA = Scratch.folder("commands");

  @AutoClose private static final NodeProcess NODE = NodeProcess.start("--data", DATA.toString());

  private final Client api = Client.of(NODE);
  @TempDir private Path folder;

  @Test
  void itemsGoInAndClaimsComeOut() throws Exception {
    String sale = "/v1/campaigns/sheets";
    api.put(sale, "{}").is(201);
    api.claim(sale, "鲍勃", "k").is(404);
    Path file = Files.writeString(folder.resolve("items.csv"), "id,stock\na,2\n");
    beside("import", "sheets", file, "--dry-run").exits(0).prints("Would add 1");
    assertThat(api.get(sale).each("items", "id")).isEmpty();
    beside("import", "sheets", file).exits(0).prints("Added 1");
    Await.until(() -> api.claim(sale, "鲍勃", "k").status() == 201);

    beside("export", "sheets").exits(0).prints("鲍勃");
    assertThat(beside("export", "sheets", "--format", "jsonl").out())
        .isEqualTo(api.get(sale + "/export?format=jsonl").text());

    beside("import", "sheets", Files.writeString(file, "id,stock\nb,x\n"))
        .exits(2)
        .complains("row 2");
    Files.writeString(file, "Kunde,item,key\nearlier,a,1\n");
    beside("import", "sheets", file, "--user-column=Kunde").exits(2).complains("needs --claims");
    assertThat(beside("import", "--claims", "sheets", file).exits(2).err().lines())
        .hasSize(3)
        .first()
        .asString()
        .contains("with --user-column");
    beside("import", "--claims", "sheets", file, "--user-column=Kunde").exits(0).prints("Added 1");
    beside("export", "sheets", "--user=earlier").exits(0).prints("earlier,1,");
    beside("import", "sheets", folder.resolve("none")).exits(2).complains("no such file");
    beside("export", "none").exits(2).complains("none");
  }

  @Test
  void auditPassesDuringASaleAndNamesACountChangedByHand() throws Exception {
    String sale = "/v1/campaigns/books";
    api.put(sale, "{'items':[{'id':'tampered','stock':5000}]}").is(201);
    IntFunction<String> claim =
        user -> {
          if (user % 1_000 == 500) {
            beside("audit").exits(0).prints("books: balanced");
          }
          return Wire.post(sale + "/claims", "k", "{'user':" + user + ",'item':'tampered'}");
        };
    assertThat(Rush.send(List.of(NODE.url()), 16, 3_000, claim)).isEqualTo(Map.of("ok", 3_000));

    shift("+ 1");
    try {
      assertThat(beside("audit", "books").exits(1).out()).containsPattern("violation: .*tampered");
      api.get(sale + "/audit").has("/balanced", false);
    } finally {
      shift("- 1");
    }
  }

  @Test
  void verifyAcceptsTheServersProofAndNoOther() throws Exception {
    String draw = api.campaign("{'kind':'draw','items':[{'id':'a','stock':2,'probability':0.5}]}");
    IntStream.range(0, 9)
        .forEach(key -> api.post(draw + "/draws", "k" + key, "{'user':1}").is(201));
    api.post(draw + "/end", "").is(200);
    List<String> lines = new ArrayList<>(api.get(draw + "/proof").text().lines().toList());
    Path file = folder.resolve("proof.jsonl");
    Run.of("verify", Files.write(file, lines)).exits(0).prints("9 draws");
    lines.remove(4);
    Run.of("verify", Files.write(file, lines)).exits(1).prints("line 5");
    Run.of("verify", folder.resolve("none")).exits(2).complains("no such file");
  }

  @Test
  void aBackupThatIsDeclaredRestoredStillBalances() {
    Run.of("demo", "--stock", 2, "--buyers", 3, "--data", folder).exits(0);
    Run.of("restored", "--data", folder).exits(0).prints("marked as restored");
    Run.of("give-up", "--data", folder).exits(0).prints("waiting for no node");
    Run.of("reinstate", "none", "--data", folder).exits(2).complains("no campaign");
    Run.of("audit", "--data", folder).exits(0).prints("1 of 1");
  }

  @Test
  void theDemosEventsAreForNoRealReceiver() {
    try (LocalNode shop = new LocalNode()) {
      shop.admin.put("/v1/subscriptions/warehouse", "").is(201);
      Run.of("demo", "--stock", 2, "--buyers", 3, "--data", shop.data).exits(0);
      shop.admin.get("/v1/campaigns").has("/campaigns/0/test", "true");
      assertThat(shop.admin.post("/v1/subscriptions/warehouse/pull", "").json().get("events"))
          .isEmpty();
    }
  }

  @Test
  void theDemoRunsAgainAndAgain() {
    beside("demo", "--stock", 10, "--buyers", 12)
        .exits(0)
        .prints("granted", "sold_out", "balanced");
    beside("demo", "--kind", "draw", "--buyers", 300).exits(0).prints("holds: 300 draws");
    beside("demo", "--kind", "raffle", "--stock", 10, "--buyers", 40)
        .exits(0)
        .prints("entered", "balanced", "Proof:");
    beside("demo", "--kind", "room", "--stock", 5, "--buyers", 15)
        .exits(0)
        .prints("told_sold_out", "5 visitors reached the shop", "balanced");
  }

  @Test
  void theDemoLoadsRunningServersAndLeavesNothing() throws Exception {
    String secret =
        api.post("/v1/keys", "{'name':'load','role':'admin'}")
            .is(201)
            .json()
            .get("secret")
            .asText();
    List<String> before = api.get("/v1/campaigns").each("campaigns", "id");
    try (Relay second = new Relay(NODE.url(), json -> json)) {
      String flags =
          "demo --url %s,%s/ --admin-token %s ".formatted(NODE.url(), second.url(), secret);
      Run.of((Object[]) (flags + "--stock 5 --buyers 20 --rate 100 --checkout").split(" ", -1))
          .exits(0)
          .prints("paid", "sold_out", "Latency of payments", "balanced", "Deleted demo-");
      assertThat(second.bodies).anyMatch(body -> body.contains("buyer-"));
    }

    // Stopped half way, with its crowd still calling.
    Process demo =
        Run.start(
            folder,
            "demo",
            "--url",
            NODE.url(),
            "--admin-token",
            secret,
            "--rate",
            20,
            "--checkout");
    try {
      Await.until(
          () ->
              api.get("/v1/campaigns")
                  .json()
                  .get("campaigns")
                  .valueStream()
                  .filter(campaign -> !before.contains(campaign.get("id").asText()))
                  .anyMatch(campaign -> campaign.at("/items/0/sold").asLong() > 0));
    } finally {
      demo.toHandle().destroy();
    }
    demo.waitFor();
    assertThat(api.get("/v1/campaigns").each("campaigns", "id")).isEqualTo(before);

    Run.of("demo", "--url", NODE.url(), "--admin-token", NodeProcess.APP_TOKEN)
        .exits(2)
        .complains("admin");
    Run.of("demo", "--url", NODE.url()).exits(2).complains("--admin-token");
  }

  @ParameterizedTest
  @ValueSource(strings = {"mysql", "mariadb", "postgresql", "sqlite"})
  void schemaPrintsTheTables(String dialect) {
    Run.of("schema", "--dialect", dialect).exits(0).prints("CREATE TABLE", "doorbuster_item");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          serve --prot=secret                                | --prot
          serve --port 65536                                 | --port
          serve --port http                                  | --port
          serve --port 0 --db-connections 10                 | needs 11
          serve --port 0 --db mysql://u:secret@127.0.0.1/d   | jdbc:mysql:
          serve --port 0 --db jdbc:sqlite::memory:           | --db
          serve --port 0 --db-password secret                | --db is missing
          serve --port 0 --redis ftp://:secret@127.0.0.1     | redis://
          serve --port 0 --webhook-url http://127.0.0.1:1/   | --webhook-secret
          demo --kind auction                                | sale, draw, raffle
          serve --port 0 --failover-wait 11m                 | 10 minutes
          restored                                           | there is no ledger
          demo --buyers 0                                    | --buyers
          demo --rate 0                                      | --rate
          demo --kind draw --checkout                        | only for a sale
          demo --url http://127.0.0.1:1 --admin-token secret | --data is for a new node
          audit                                              | there is no ledger
          export x --format pdf                              | pdf
          """)
  void badUsageIsOneLineAndStatusTwo(String command, String cause) {
    Run run = Run.of(command.split(" ", -1), "--data", folder).exits(2).complains(cause);
    assertThat(run.err().replace("-secret", "")).doesNotContain("secret");
  }

  @Test
  void aNodeOnASharedLedgerMakesNoTokensOfItsOwn(@TempDir Path data) throws Exception {
    String db = "jdbc:sqlite:" + data.resolve("shared.db");
    Run.of("serve", "--port", 0, "--data", data, "--db", db)
        .exits(2)
        .complains("set --admin-token");

    String[] flags = {
      "--port=0", "--no-rehearsal", "--data=" + data, "--db=" + db, "--app-token=" + "a".repeat(32)
    };
    try (Node node = Node.startWarm(NodeOptions.parse(flags))) {
      assertThat(node.consoleLink()).isEqualTo(node.url() + "/");
      assertThat(data).isDirectoryNotContaining("glob:**-token");
    }
    Files.writeString(data.resolve("admin-token"), "made by an earlier release");
    Run.of("serve", flags).exits(2).complains("admin-token does not count");
  }

  @Test
  void theManualHasEveryFlagThatHelpNames() {
    String manual = ManualPage.read("docs/command-line.md").text();
    for (String command :
        List.of("serve", "demo", "audit", "import", "export", "verify", "restored", "schema")) {
      String help = Run.of(command, "--help").exits(0).out();
      assertThat(manual)
          .contains("`" + command)
          .contains(
              Pattern.compile("--[a-z-]+")
                  .matcher(help)
                  .results()
                  .map(MatchResult::group)
                  .toList());
    }
    Run.of("schema", "--dialect", "oracle").exits(2).complains("oracle", "postgresql");
  }

  private static void shift(String change) throws Exception {
    try (Connection sql = DriverManager.getConnection("jdbc:sqlite:" + DATA.resolve("ledger.db"));
        Statement statement = sql.createStatement()) {
      assertThat(
              statement.executeUpdate(
                  "UPDATE doorbuster_item SET sold = sold " + change + " WHERE stock = 5000"))
          .isEqualTo(1);
    }
  }

  private static Run beside(Object... args) {
    return Run.of(Stream.concat(Stream.of(args), Stream.of("--data", DATA)).toArray());
  }
}
