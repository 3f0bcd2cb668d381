package dev.doorbuster.server;

import static dev.doorbuster.testkit.NodeProcess.ADMIN_TOKEN;
import static dev.doorbuster.testkit.NodeProcess.APP_TOKEN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.server.http.Access;
import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.FaultProxy;
import dev.doorbuster.testkit.NodeProcess;
import dev.doorbuster.testkit.Scratch;
import dev.doorbuster.testkit.TestDatabase;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class KeysTest {
  /** The routes outside any one campaign that a key for some campaigns may call. */
  private static final Set<String> FILTERED = Set.of("GET /v1/campaigns", "GET /v1/users/{user}");

  @AutoClose private static final LocalNode NODE = new LocalNode();

  private final Client admin = NODE.admin;

  @Test
  void aKeyForSomeCampaignsReachesThoseAndNothingElseOnAnyRoute() {
    Client scoped = admin.as(admin.key("admin", ",'campaigns':['mine']"));
    NODE.node
        .api()
        .routes()
        .forEach(
            (route, access) -> {
              String[] parts = route.split(" ", 2);
              boolean ofCampaign = parts[1].startsWith("/v1/campaigns/{id}");
              for (String id :
                  List.of("mine", "min%65", "theirs", "Mine", "mine2", "mine%2F..%2Ftheirs")) {
                int status =
                    scoped
                        .send(
                            parts[0], parts[1].replace("{id}", id).replaceAll("\\{\\w+}", "x"), "")
                        .status();
                boolean allowed =
                    access == Access.ANYONE
                        || FILTERED.contains(route)
                        || (ofCampaign && id.matches("mine|min%65"));
                assertThat(status)
                    .as("%s for %s", route, id)
                    .isNotEqualTo(401)
                    .matches(it -> allowed == (it != 403));
              }
            });
  }

  @Test
  void aKeyForSomeCampaignsListsOnlyThose() {
    for (String id : List.of("list-a", "list-b", "list-c", "list-d")) {
      admin.put("/v1/campaigns/" + id, "{}").is(201);
    }
    Client scoped = admin.as(admin.key("viewer", ",'campaigns':['list-c','list-a','list-later']"));
    assertThat(scoped.get("/v1/campaigns").has("/next", null).each("campaigns", "id"))
        .containsExactly("list-a", "list-c");
    admin.post("/v1/campaigns/list-c/pause", "").is(200);
    assertThat(scoped.get("/v1/campaigns?state=paused").each("campaigns", "id"))
        .containsExactly("list-c");
    scoped.get("/v1/campaigns?limit=1").has("/next", "list-a");
    scoped.get("/v1/campaigns?limit=1&after=list-a").has("/campaigns/0/id", "list-c");
  }

  @Test
  void eventsNameTheKeyAndNoRequestCanSetIt() {
    Client clerk =
        admin.as(admin.post("/v1/keys", "{'name':'ann','role':'support'}").at("/secret"));
    String sale = admin.campaign("{'items':[{'id':'a','stock':1}]}");
    String claim = sale + "/claims/" + admin.as(APP_TOKEN).claim(sale, "u", "k").at("/id");
    clerk.post(claim + "/cancel", "{'refund':true,'by':'bob'}").isInvalid("by", "unknown");
    clerk.post(claim + "/cancel", "{'refund':true,'actor':'bob'}").is(200);

    Reply events =
        clerk.get(sale + "/events").has("/events/2/role", "app").has("/events/2/actor", "bob");
    assertThat(events.each("events", "by")).containsExactly("admin", "null", "ann");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "{'name':'Support','role':'viewer'}|reserved",
        "{'name':'a b','role':'viewer'}|name",
        "{'name':'k'}|role is missing",
        "{'name':'k','role':'root'}|viewer, support, app, admin",
        "{'name':'k','role':'app','campaigns':[]}|leave it out for all",
        "{'name':'k','role':'app','campaigns':'618'}|an array of strings",
        "{'name':'k','role':'app','campaigns':['a',1]}|campaigns[1]",
        "{'name':'k','role':'app','expiresAt':'2020-01-01T00:00:00Z'}|has passed",
        "{'name':'k','role':'app','secret':'mine'}|unknown field"
      })
  void aBadKeyIsRefusedByItsFault(String body, String words) {
    admin.post("/v1/keys", body).isInvalid(words);
  }

  @Test
  void aKeyCannotMakeOneThatOutlivesIt() {
    Client temp =
        admin.as(
            admin
                .post(
                    "/v1/keys", "{'name':'temp','role':'admin','expiresAt':'2100-01-01T00:00:00Z'}")
                .at("/secret"));
    temp.post("/v1/keys", "{'name':'heir','role':'app'}").isInvalid("outlives");
    temp.post("/v1/keys", "{'name':'heir','role':'app','expiresAt':'2100-01-01T00:00:01'}")
        .isInvalid("outlives");
    temp.post("/v1/keys", "{'name':'heir','role':'app','expiresAt':'2100-01-01T00:00:00'}")
        .is(201)
        .has("/createdBy", "temp");
  }

  @Test
  void aKeyStopsAtItsExpiry() {
    Instant expiry = NODE.now().plus(Duration.ofHours(1));
    Client brief = admin.as(admin.key("viewer", ",'expiresAt':'" + expiry + "'"));
    NODE.advance(Duration.ofMinutes(55));
    brief.get("/v1/limits").is(200);
    NODE.advance(Duration.ofMinutes(5));
    brief.get("/v1/limits").is(401);
  }

  @Test
  void aSignatureHoldsForItsTextAndOnlyWhileItsKeyDoes() {
    String secret = admin.post("/v1/keys", "{'name':'signer','role':'viewer'}").at("/secret");
    var keys = NODE.node.doorbuster().keys();
    String signature = keys.sign(secret, "text").orElseThrow();
    assertThat(keys.verify("text", signature).orElseThrow().name()).isEqualTo("signer");
    assertThat(keys.verify("other", signature)).isEmpty();
    assertThat(keys.verify("text", "")).isEmpty();
    assertThat(keys.authenticate(signature.substring(0, 64))).isEmpty();
    admin.delete("/v1/keys/signer").is(204);
    assertThat(keys.verify("text", signature)).isEmpty();
  }

  @Test
  void theLogSaysWhoDidWhatNoEventShows() {
    Client boss = admin.as(admin.post("/v1/keys", "{'name':'boss','role':'admin'}").at("/secret"));
    boss.put("/v1/limits/logged", "{'rules':[{'limit':1,'window':'1h'}],'reason':'为什么'}").is(201);
    boss.delete("/v1/limits/logged/keys/%E9%B2%8D").is(204);
    boss.delete("/v1/limits/logged").is(204);
    boss.put("/v1/campaigns/logged", "{'kind':'draw'}").is(201);
    boss.get("/v1/campaigns/logged/proof").is(409, "not_ended");
    boss.get("/v1/campaigns/never/export").is(404);
    boss.post("/v1/campaigns/logged/end", "").is(200);
    boss.get("/v1/campaigns/logged/proof").is(200);
    boss.get("/v1/campaigns/logged/export?format=jsonl").is(200);
    boss.delete("/v1/campaigns/logged").is(204);
    boss.delete("/v1/keys/boss").is(204);

    Reply log = admin.get("/v1/log?limit=7");
    assertThat(log.each("entries", "action"))
        .containsExactly(
            "key.revoked",
            "campaign.deleted",
            "export.taken",
            "export.taken",
            "policy.deleted",
            "limit.reset",
            "policy.set");
    assertThat(log.each("entries", "by")).containsOnly("boss");
    log.has("/entries/2/detail", "jsonl")
        .has("/entries/5/detail", "鲍")
        .has("/entries/6/reason", "为什么");
    admin
        .get("/v1/log?limit=1&after=" + log.at("/next"))
        .has("/entries/0/action", "key.created")
        .has("/entries/0/subject", "boss")
        .has("/entries/0/by", "admin");
    admin.get("/v1/log?after=x").isInvalid("cursor");
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource(names = {"MARIADB", "MYSQL", "POSTGRESQL"})
  void keysReachEveryNodeAndWorkWhileTheDatabaseIsDown(Database kind) {
    try (TestDatabase database = kind.fresh();
        FaultProxy proxy = FaultProxy.start(database.port());
        LocalNode first = new LocalNode(database.flags());
        LocalNode second = new LocalNode(database.through(proxy).flags())) {
      String body = "{'name':'shop','role':'app'}";
      String secret =
          first.admin.post("/v1/keys", body).is(201).has("/lastUsedAt", null).at("/secret");
      first.admin.put("/v1/limits/p", "{'rules':[{'limit':1,'window':'1h'}]}").is(201);
      Client shop = second.admin.as(secret);
      Await.until(() -> shop.post("/v1/limits/p/acquire", "{'key':'k'}").status() == 200);
      Await.until(() -> !first.admin.get("/v1/keys").at("/keys/0/lastUsedAt").equals("null"));
      assertThat(first.admin.get("/v1/keys").text()).doesNotContain(secret);
      assertThat(
              database.queryLong(
                  "SELECT COUNT(*) FROM doorbuster_key WHERE secret_hash LIKE '%"
                      + secret.substring(4)
                      + "'"))
          .isZero();

      proxy.refuse();
      proxy.cut();
      Await.until(() -> shop.get("/readyz").status() == 503);
      shop.post("/v1/limits/p/acquire", "{'key':'k'}").is(429);
      shop.delete("/v1/limits/p/keys/k").is(204);
      shop.post("/v1/limits/p/acquire", "{'key':'k'}").is(200);
      proxy.heal();
      Await.until(() -> first.admin.get("/v1/log").at("/entries/0/action").equals("limit.reset"));

      first.admin.delete("/v1/keys/shop").is(204);
      first.admin.as(secret).get("/v1/limits").is(401);
      Await.until(() -> shop.get("/v1/limits").status() == 401);
      first.admin.delete("/v1/keys/shop").is(204);
      first.admin.delete("/v1/keys/never").is(404);
      first.admin.post("/v1/keys", body).is(409, "already_exists");
      assertThat(first.admin.get("/v1/keys").each("keys", "name")).isEmpty();
      assertThat(first.admin.get("/v1/log").each("entries", "action"))
          .containsExactly("key.revoked", "limit.reset", "policy.set", "key.created");
    }
  }

  @Test
  @Tag("slow")
  void theCommandsRunANodeThatHasNoTokens() {
    Path data = Scratch.folder("keys");
    Run.of("keys", "list", "--data", data).exits(2).complains("no ledger");
    String secret =
        Run.of("keys", "create", "root", "--role", "admin", "--data", data).exits(0).out().strip();
    Run.of("keys", "create", "root", "--role", "admin", "--data", data)
        .exits(2)
        .complains("never used twice");
    Run.of(
            "keys",
            "create",
            "agency",
            "--role",
            "viewer",
            "--campaigns",
            "b,a",
            "--expires-at",
            "2100-01-01T00:00",
            "--data",
            data)
        .exits(0);
    Run.of("keys", "list", "--data", data).exits(0).prints("root", "2100-01-01T00:00:00Z", "a,b");
    Run.of("keys").exits(2).complains("subcommand");
    Run.of("demo", "--no-tokens", "--buyers", 20, "--stock", 5, "--data", data).exits(0);

    try (NodeProcess node =
        NodeProcess.launch(
            Map.of("DOORBUSTER_NO_TOKENS", "true"),
            NodeProcess.QUICK_JVM,
            "--no-tokens",
            "--data",
            data.toString())) {
      node.awaitReady();
      Client root = new Client(node.url(), secret);
      root.as(ADMIN_TOKEN).get("/v1/keys").is(401);
      assertThat(root.get("/v1/keys").each("keys", "name")).containsExactly("agency", "root");
      Run.of("keys", "revoke", "root", "--data", data).exits(0);
      Await.until(() -> root.get("/v1/keys").status() == 401);
    }
  }
}
