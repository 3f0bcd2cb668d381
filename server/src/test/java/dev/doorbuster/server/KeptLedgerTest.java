package dev.doorbuster.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.doorbuster.Campaign;
import dev.doorbuster.CampaignHandle;
import dev.doorbuster.Claim;
import dev.doorbuster.ClaimState;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.Event;
import dev.doorbuster.Item;
import dev.doorbuster.Proof;
import dev.doorbuster.Query;
import dev.doorbuster.Report;
import dev.doorbuster.Subscription;
import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A ledger that a release wrote gives the answers that it gave then, and its campaigns go on. */
@Tag("slow")
class KeptLedgerTest {
  private static final Pattern HOLD =
      Pattern.compile("\"createdAt\":\"([^\"]+)\",\"expiresAt\":\"([^\"]+)\"");

  @TempDir Path files;

  static Stream<KeptLedger> ledgers() {
    return Stream.of(KeptLedger.FOLDER.toFile().list())
        .sorted()
        .flatMap(name -> Stream.of(Database.values()).map(kind -> new KeptLedger(name, kind)));
  }

  @ParameterizedTest
  @MethodSource("ledgers")
  void opensWhole(KeptLedger kept) throws Exception {
    String sql = kept.read(KeptLedger.SQL);
    String text = kept.read(KeptLedger.ANSWERS);
    // No hold lasts over a year, and the long ones must be open whenever the test runs.
    for (Instant was : longHolds(text)) {
      Instant far = was.plus(Duration.ofDays(100_000));
      sql = sql.replaceAll("\\b" + was.toEpochMilli() + "\\b", "" + far.toEpochMilli());
      text = text.replace(was.toString(), far.toString());
    }
    List<JsonNode> answers = text.lines().map(Reply::parse).toList();
    try (TestDatabase database = kept.kind().fresh()) {
      KeptLedger.run(database, sql);
      // The ledger was written on another server, so the node takes this for a failover.
      try (LocalNode node = new LocalNode(database.flags("--failover-wait", "100ms"))) {
        Client client = node.admin;
        for (JsonNode answer : answers) {
          if (answer.has("path")) {
            answersAsBefore(client, answer.get("path").asText(), answer.get("lines"));
          }
        }
        if (kept.has("0.2.0")) {
          theKeysHold(client, answers.get(0));
        }
        theSubscriptionGoesOn(node);
        theReportsAgreeWithTheClaims(node.node.doorbuster());
        for (KeptCampaigns.Part part : KeptCampaigns.PARTS) {
          if (kept.has(part.since())) {
            part.goOn().accept(new KeptCampaigns(client));
          }
        }
        client.claim(client.campaign("{'items':[{'id':'a','stock':1}]}"), "ann", "k").is(201);
        everythingBalancesAndVerifies(client);
      }
    }
  }

  private static List<Instant> longHolds(String answers) {
    return HOLD.matcher(answers)
        .results()
        .map(hold -> List.of(Instant.parse(hold.group(1)), Instant.parse(hold.group(2))))
        .filter(times -> Duration.between(times.get(0), times.get(1)).toDays() / 100 == 3)
        .map(times -> times.get(1))
        .distinct()
        .toList();
  }

  private void answersAsBefore(Client client, String path, JsonNode then) throws IOException {
    List<JsonNode> now = client.get(path).is(200).text().lines().map(Reply::parse).toList();
    if (path.endsWith("/proof")) {
      verifies(path, then.valueStream().map(JsonNode::toString).toList());
      ((ObjectNode) then.get(0)).remove("version");
    }
    assertThat(now).as(path).hasSize(then.size());
    List<String> differences = new ArrayList<>();
    for (int line = 0; line < now.size(); line++) {
      compare(path + ":" + line, now.get(line), then.get(line), differences);
    }
    assertThat(differences).isEmpty();
  }

  /** An answer may have gained fields, and nothing else. */
  private static void compare(String where, JsonNode now, JsonNode then, List<String> differences) {
    if (then.isObject() && now.isObject()) {
      for (var field : then.properties()) {
        String name = field.getKey();
        compare(where + "." + name, now.path(name), field.getValue(), differences);
      }
    } else if (then.isArray() && now.isArray() && now.size() == then.size()) {
      for (int i = 0; i < then.size(); i++) {
        compare(where + "[" + i + "]", now.get(i), then.get(i), differences);
      }
    } else if (!now.equals(then)) {
      differences.add(where + " was " + then + ", and is " + now);
    }
  }

  private static void theKeysHold(Client client, JsonNode secrets) {
    Client support = client.as(secrets.get("saleKey").asText());
    support.get(KeptCampaigns.SALE).is(200);
    support.get("/v1/campaigns/live").is(403);
    support.claim(KeptCampaigns.SALE, "ann", "k").is(403);
    client.as(secrets.get("revokedKey").asText()).get(KeptCampaigns.SALE).is(401);
    client.post("/v1/keys", "{'name':'revoked','role':'admin'}").is(409);
  }

  private static void theSubscriptionGoesOn(LocalNode node) {
    node.admin.get("/v1/subscriptions").has("/subscriptions/0/events", 1);
    List<Event> got = new CopyOnWriteArrayList<>();
    try (Subscription unused = node.node.doorbuster().subscribe("webhook", got::addAll)) {
      Await.until(() -> node.node.doorbuster().subscriptions().get(0).events() == 0);
    }
    assertThat(got).extracting(Event::campaign).containsExactly("sale");
  }

  private static void theReportsAgreeWithTheClaims(Doorbuster doorbuster) {
    Query all = Query.all().withLimit(1000);
    for (Campaign listed : doorbuster.campaigns(all).items()) {
      CampaignHandle handle = doorbuster.campaign(listed.id());
      Report report = handle.report(all);
      List<Item> items = handle.get().items();
      List<Claim> claims = handle.claims(all).items();
      ToLongFunction<ClaimState> in =
          state -> claims.stream().filter(claim -> claim.state() == state).count();
      assertThat(report.claims())
          .as(listed.id())
          .isEqualTo(
              new Report.Claims(
                  in.applyAsLong(ClaimState.HELD),
                  in.applyAsLong(ClaimState.CONFIRMED),
                  in.applyAsLong(ClaimState.EXPIRED),
                  in.applyAsLong(ClaimState.CANCELLED)));
      assertThat(report.units().refunded())
          .isEqualTo(claims.stream().mapToLong(Claim::refunded).sum());
      assertThat(report.refusalsPartial()).isTrue();
      assertThat(report.timeline().stream().mapToLong(Report.Point::grants).sum())
          .as(listed.id())
          .isEqualTo(claims.size());
      for (int i = 0; i < items.size(); i++) {
        Item item = items.get(i);
        if (item.stock() > 0 && item.held() + item.sold() == item.stock()) {
          assertThat(report.items().get(i).soldOutAt()).as(listed.id() + item.id()).isNotNull();
        }
      }
    }
  }

  private void everythingBalancesAndVerifies(Client client) throws IOException {
    for (JsonNode campaign : client.get("/v1/campaigns").json().get("campaigns")) {
      String path = "/v1/campaigns/" + campaign.get("id").asText();
      client.get(path + "/audit").has("/balanced", true);
      if (campaign.get("kind").asText().equals("draw")) {
        client.post(path + "/end", "").is(200);
      }
      if (client.get(path).json().hasNonNull("seed")) {
        verifies(path, client.get(path + "/proof").is(200).text().lines().toList());
      }
    }
  }

  private void verifies(String what, List<String> proof) throws IOException {
    Path file = Files.write(files.resolve("proof"), proof);
    assertThat(Proof.verify(file).valid()).as(what).isTrue();
  }
}
