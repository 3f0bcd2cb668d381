package dev.doorbuster.server;

import static dev.doorbuster.testkit.NodeProcess.ADMIN_TOKEN;
import static dev.doorbuster.testkit.NodeProcess.VIEWER_TOKEN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.Scratch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What operations and support ask afterwards: the report, an order, and the access log. */
class ReportTest {
  private static final Path LOG = Scratch.folder("access").resolve("calls.jsonl");
  private static LocalNode node;
  private static Client api;

  @BeforeAll
  static void start() {
    node = new LocalNode("--access-log", LOG.toString());
    api = node.admin;
  }

  @AfterAll
  static void stop() {
    node.close();
  }

  @Test
  @Tag("slow")
  void aViewerReadsTheReportAndAnyPartOfItsTimeline() {
    String sale = api.campaign("{'hold':'1h','items':[{'id':'a','stock':2},{'id':'b','stock':5}]}");
    api.post(sale + "/claims/" + api.claim(sale, "ann", "k").at("/id") + "/confirm", "").is(200);
    String last = api.claim(sale, "bo", "k").at("/createdAt");
    api.claim(sale, "cy", "k").is(409, "sold_out");
    Client viewer = api.as(VIEWER_TOKEN);
    Await.until(() -> viewer.get(sale + "/report").json().at("/refusals/sold_out").asInt() == 1);

    Reply report = viewer.get(sale + "/report?limit=1").is(200);
    report.has("/claims/held", 1).has("/units/confirmed", 1).has("/items/0/soldOutAt", last);
    report.has("/items/0/unmet", 1);
    assertThat(viewer.get(sale + "/report?after=" + report.at("/next")).each("items", "id"))
        .containsExactly("b");
    Instant second = Instant.parse(last);
    viewer
        .get(sale + "/timeline?from=" + second + "&to=" + second.plusMillis(1))
        .has("/timeline/0/available", 5)
        .has("/timeline/0/seconds", 1);
    viewer.get(sale + "/timeline?from=noon&to=" + second).isInvalid("from");
    viewer.get(sale + "/timeline?from=" + second).isInvalid("to");
  }

  @Test
  void expiriesAreInTheMetrics() {
    double before = api.metric("doorbuster_holds_expired_total");
    String sale = api.campaign("{'hold':'1ms','items':[{'id':'a','stock':2}]}");
    api.claim(sale, "ann", "k").is(201);
    api.claim(sale, "bo", "k").is(201);
    Await.until(() -> api.metric("doorbuster_holds_expired_total") == before + 2);
    api.get(sale + "/report").has("/claims/expired", 2);
  }

  @Test
  void anOrderIsFoundWithoutItsUser() {
    String sale = api.campaign("{'items':[{'id':'a','stock':2}]}");
    api.claim(sale, "ann", "other").is(201);
    String id =
        api.post(sale + "/claims", "k-7", "{'user':'bo','item':'a','reference':1007}").at("/id");
    for (String query :
        List.of("key=k-7", "reference=1007", "order=k-7", "order=1007", "order=" + id)) {
      assertThat(api.get(sale + "/claims?" + query).each("claims", "id")).containsExactly(id);
    }
    api.get(sale + "/claims?reference=").isInvalid("reference");
  }

  @Test
  void aRequestsIdIsEchoedOrMade() {
    assertThat(idAfterSending("checkout 81f2")).isEqualTo("checkout 81f2");
    assertThat(idAfterSending("x".repeat(201))).matches("[0-9a-f]{16}");
    assertThat(api.get("/healthz").header("X-Request-Id"))
        .isNotBlank()
        .isNotEqualTo(api.get("/healthz").header("X-Request-Id"));
  }

  private static String idAfterSending(String id) {
    return api.unchecked("GET", "/v1/nothing", "", "X-Request-Id", id).header("X-Request-Id");
  }

  @Test
  void theLogSaysWhyACallWasRefusedAndHoldsNoSecret() {
    String sale = api.campaign("{'hold':'1h','items':[{'id':'a','stock':3}]}");
    String secret = api.key("app", "");
    Client shop = api.as(secret);
    String body = "{'user':8888,'item':'a','quantity':2,'identities':{'card':'4111-1111'}}";
    String claim = shop.post(sale + "/claims", "o-1", body).is(201).at("/id");
    Reply refused = shop.post(sale + "/claims", "o-2", body.replace("8888", "'小\\'明'")).is(409);
    Reply basket =
        shop.post(sale + "/baskets", "o-3", "{'user':'cy','lines':[{'item':'a','quantity':2}]}");
    Reply broken = shop.unchecked("POST", sale + "/claims", "{'pass':'a-pass");
    Reply paid = shop.post(sale + "/claims/" + claim + "/confirm", "");

    assertThat(logged(refused).toString())
        .containsPattern("^\\{\"at\":\"20")
        .contains("\"route\":\"/v1/campaigns/{id}/claims\",\"status\":409")
        .endsWith(
            "'campaign':'%s','key':'o-2','user':'小\\'明','item':'a','quantity':2,'code':'sold_out','available':1,'held':2}"
                .formatted(sale.substring(sale.lastIndexOf('/') + 1))
                .replace('\'', '"'));
    assertThat(logged(basket).at("/lines/0/quantity").asInt()).isEqualTo(2);
    assertThat(logged(broken).get("code").asText()).isEqualTo("invalid");
    assertThat(logged(paid).get("user").textValue()).isEqualTo("8888");
    assertThat(log()).doesNotContain(secret, ADMIN_TOKEN, "4111-1111", "a-pass");
  }

  @Test
  void aLogThatCannotBeOpenedStopsTheStart() {
    assertThatThrownBy(() -> new LocalNode("--access-log", LOG.resolve("x").toString()))
        .hasMessageContaining("--access-log");
  }

  private static JsonNode logged(Reply reply) {
    String id = reply.header("X-Request-Id");
    Await.until(() -> log().lines().anyMatch(line -> line.contains(id) && line.endsWith("}")));
    return Reply.parse(log().lines().filter(line -> line.contains(id)).findFirst().orElseThrow());
  }

  private static String log() {
    try {
      return Files.readString(LOG);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
