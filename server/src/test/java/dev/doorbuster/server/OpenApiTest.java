package dev.doorbuster.server;

import static dev.doorbuster.testkit.NodeProcess.ADMIN_TOKEN;
import static dev.doorbuster.testkit.NodeProcess.APP_TOKEN;
import static dev.doorbuster.testkit.NodeProcess.VIEWER_TOKEN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.doorbuster.Code;
import dev.doorbuster.server.http.RouteTable;
import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.ManualPage;
import java.time.Duration;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class OpenApiTest {
  private static final List<String> ROLES = List.of("anyone", "viewer", "support", "app", "admin");

  @AutoClose private static final LocalNode NODE = new LocalNode("--room-port", "0");

  private static final List<String> TOKENS =
      Arrays.asList(null, VIEWER_TOKEN, NODE.admin.key("support", ""), APP_TOKEN, ADMIN_TOKEN);

  private final Set<String> toured = new TreeSet<>();

  @Test
  void theDocumentHasEveryRouteAndItsRole() {
    Map<String, String> documented = new TreeMap<>();
    Contract.operations()
        .forEach(
            (name, it) ->
                documented.put(
                    name, it.path("x-right").asText(it.path("x-role").asText("anyone"))));
    Map<String, String> served = new TreeMap<>();
    for (RouteTable port : List.of(NODE.node.api(), NODE.node.roomRoutes())) {
      port.routes().forEach((name, it) -> served.put(name, it.name().toLowerCase(Locale.ROOT)));
    }
    assertThat(documented).isEqualTo(served);
  }

  @Test
  void theServedDocumentIsWhole() {
    JsonNode document = NODE.admin.as(null).get("/openapi.json").is(200).json();
    assertThat(document).isEqualTo(Contract.DOCUMENT);
    assertThat(document.findValuesAsText("$ref"))
        .allMatch(reference -> document.at(reference.substring(1)).isObject());
    assertThat(document.findValuesAsText("operationId")).doesNotHaveDuplicates();
    assertThat(document.at("/components/schemas/Code/examples"))
        .map(JsonNode::asText)
        .containsAll(
            EnumSet.complementOf(EnumSet.of(Code.OTHER)).stream().map(Code::wireName).toList());
  }

  @Test
  void everyRouteServesItsRoleAndNoLesserOne() throws Exception {
    tour();
    assertThat(toured).isEqualTo(Contract.operations().keySet());
  }

  /** Calls every route, once for all tests. */
  private void tour() throws Exception {
    if (!toured.isEmpty()) {
      return;
    }
    for (String path : List.of("/healthz", "/readyz", "/openapi.json")) {
      visit("anyone", "GET", path, "");
    }
    visit("viewer", "GET", "/metrics", "");
    visit("viewer", "GET", "/v1/ledger", "");
    visit("admin", "POST", "/v1/ledger/give-up", "");

    String sale = "/v1/campaigns/tour";
    visit("admin", "PUT", sale, "{'hold':'1h','items':[{'id':'a','stock':5}]}");
    visit("admin", "PATCH", sale, "{'name':'Tour'}");
    visit("admin", "PATCH", sale, "{'rateLimit':{'limit':50,'window':'1s'},'endsAt':null}");
    visit("viewer", "GET", sale + "/availability?items=a", "");
    visit("admin", "POST", sale + "/items", "{'items':[{'id':'many','stock':1}]}");
    visit("admin", "PUT", sale + "/items/b", "{'stock':1}");
    visit("admin", "PUT", sale + "/items/card", "{'codes':true}");
    visit("admin", "POST", sale + "/items/card/codes", "{'codes':['A']}");
    String cards = NODE.admin.campaign("{'items':[{'id':'card','codes':true}]}");
    visit("admin", "POST", cards + "/items/card/codes/withdraw", "{'count':1}");
    visit("admin", "PATCH", sale + "/items/b", "{'name':'B'}");
    visit("admin", "POST", sale + "/items/b/adjustments", "{'delta':1,'reason':'found one'}");
    visit("admin", "POST", sale + "/adjustments", "{'items':[{'item':'b','stock':3}]}");
    visit("admin", "POST", sale + "/items/import", "id,stock\nc,3\n");
    visit("admin", "POST", sale + "/claims/import", "user,item,key\nearlier,c,1\n");
    String claim =
        sale
            + "/claims/"
            + visit("app", "POST", sale + "/claims", "{'user':1,'item':'a'}").at("/id");
    visit("app", "POST", claim + "/confirm", "");
    visit("support", "POST", claim + "/cancel", "{'refund':true}");
    visit("viewer", "GET", claim, "");
    visit("viewer", "GET", "/v1/campaigns", "");
    for (String part :
        List.of(
            "",
            "/availability",
            "/claims",
            "/events",
            "/audit",
            "/report",
            "/timeline?from=2027-06-18T20:00&to=2027-06-18T20:01")) {
      visit("viewer", "GET", sale + part, "");
    }
    visit("admin", "GET", sale + "/export", "");
    visit("admin", "PATCH", sale, "{'room':{'perMinute':60}}");
    visit("viewer", "GET", sale + "/room", "");
    visit("admin", "GET", sale + "/room/key", "");
    Client visitor = new Client(NODE.node.roomUrl(), null);
    visitor.get("/rooms/tour").is(200);
    visitor.post("/rooms/tour/visit", "").is(200);
    visitor.get("/rooms/tour/check").is(401);
    toured.addAll(List.of("GET /rooms/{id}", "POST /rooms/{id}/visit", "GET /rooms/{id}/check"));
    for (String step : List.of("/pause", "/reinstate", "/resume", "/end")) {
      visit("admin", "POST", sale + step, "");
    }
    visit("admin", "DELETE", sale, "{'reason':'over'}");

    String draw =
        NODE.admin.campaign("{'kind':'draw','items':[{'id':'a','stock':1,'probability':1}]}");
    visit("admin", "PATCH", draw, "{'chances':{'total':30}}");
    visit(
        "admin",
        "POST",
        draw + "/items/a/adjustments",
        "{'stock':2,'expectedStock':1,'reason':'more'}");
    visit("support", "POST", draw + "/chances", "{'user':'u','count':1}");
    visit("viewer", "GET", draw + "/chances?user=u", "");
    visit("app", "POST", draw + "/draws", "{'user':'u'}");
    visit("app", "POST", draw + "/draws/batch", "{'user':'v','count':2}");
    visit("viewer", "GET", draw + "/draws", "");
    NODE.admin.post(draw + "/end", "").is(200);
    visit("admin", "GET", draw + "/proof", "");

    tourEvent();

    visit("admin", "PUT", "/v1/limits/p", "{'rules':[{'limit':5,'window':'1h'}]}");
    visit("app", "POST", "/v1/limits/p/acquire", "{'key':'k'}");
    for (String part : List.of("", "/p", "/p/keys/k")) {
      visit("viewer", "GET", "/v1/limits" + part, "");
    }
    visit("app", "DELETE", "/v1/limits/p/keys/k", "");
    visit("admin", "DELETE", "/v1/limits/p", "");

    try (var unused = NODE.node.doorbuster().subscribe("tour", events -> {})) {
      Await.until(
          () -> NODE.admin.get("/v1/subscriptions").at("/subscriptions/0/attended").equals("true"));
      NODE.admin.delete("/v1/subscriptions/tour").is(409, "in_use");
    }
    visit("viewer", "GET", "/v1/subscriptions", "").has("/subscriptions/0/name", "tour");
    visit("admin", "POST", "/v1/subscriptions/tour/move", "{'to':'pull'}");
    visit("admin", "PUT", "/v1/subscriptions/tour", "{'types':['raffle.*','campaign.created']}");
    NODE.admin.campaign("{}");
    Reply batch = visit("admin", "POST", "/v1/subscriptions/tour/pull", "{'waitMs':10000}");
    visit(
        "admin",
        "POST",
        "/v1/subscriptions/tour/ack",
        "{'receipt':'" + batch.at("/receipt") + "'}");
    visit("admin", "DELETE", "/v1/subscriptions/tour", "");

    visit("admin", "POST", "/v1/keys", "{'name':'tour','role':'viewer'}");
    visit("admin", "GET", "/v1/keys", "");
    visit("admin", "DELETE", "/v1/keys/tour", "");
    visit("admin", "GET", "/v1/log", "");
  }

  private void tourEvent() {
    String event = "/v1/campaigns/event";
    visit(
        "admin",
        "PUT",
        event,
        """
        {'hold':'15m','holdMax':'1h','waitlist':true,'limits':[{'id':'l','tag':'t','max':9}],
         'items':[{'id':'a','stock':3,'tags':['t']},{'id':'b','stock':9,
           'release':{'from':'2127-06-18T10:00:00','every':'4h','units':3}}]}
        """);
    visit("admin", "DELETE", event + "/items/b", "");
    Reply made =
        visit(
            "app",
            "POST",
            event + "/baskets",
            "{'user':'u','lines':[{'item':'a','quantity':3}],'identities':{'device':'d'}}");
    String basket = event + "/baskets/" + made.at("/id");
    String claim = event + "/claims/" + made.at("/claims/0/id");
    String entry =
        event
            + "/entries/"
            + visit("app", "POST", event + "/entries", "{'user':'v','item':'a'}").at("/id");
    for (String path : List.of(basket, entry, event + "/entries?state=waiting", "/v1/users/u")) {
      visit("viewer", "GET", path, "");
    }
    visit("app", "DELETE", entry, "");
    visit("app", "PATCH", basket, "{'lines':[{'item':'a','quantity':2}]}");
    visit("support", "POST", claim + "/extend", "{'hold':'20m'}");
    visit("support", "POST", basket + "/extend", "{'hold':'30m'}");
    visit("app", "POST", basket + "/confirm", "");
    visit("support", "POST", claim + "/refunds", "{'quantity':1}");
    visit("support", "POST", basket + "/cancel", "{'refund':true}");
    visit("viewer", "GET", event + "/events", "");

    String raffle =
        NODE.admin.campaign(
            "{'hold':'1h','raffle':{'closesAt':'%s','source':'a beacon'}}"
                .formatted(NODE.now().plus(Duration.ofMinutes(5))));
    NODE.advance(Duration.ofMinutes(5));
    NODE.admin.post(raffle + "/end", "").is(409, "in_use");
    visit("admin", "POST", raffle + "/raffle", "{'randomness':'42'}");
  }

  @Test
  void theManualNamesEveryCode() {
    String manual = ManualPage.read("docs/http-api.md").text();
    assertThat(Contract.DOCUMENT.at("/components/schemas/Code/examples"))
        .allMatch(code -> manual.contains("`" + code.asText() + "`"));
  }

  @Test
  void aTokenMustMatchWhole() {
    for (String token :
        List.of(ADMIN_TOKEN + "a", ADMIN_TOKEN.substring(1), ADMIN_TOKEN.substring(0, 9))) {
      Reply reply = NODE.admin.as(token).get("/v1/campaigns").is(401, "unauthorized");
      assertThat(reply.header("WWW-Authenticate")).isEqualTo("Bearer");
    }
  }

  @Test
  void anUnknownPathOrMethodIsAProblemToo() {
    NODE.admin.get("/v1/nothing").is(404, "not_found");
    NODE.admin.get("/nothing").is(404, "not_found");
    Reply reply = NODE.admin.delete("/v1/campaigns").is(405, "method_not_allowed");
    assertThat(reply.header("Allow")).isEqualTo("GET");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "201|{\"status\":\"up\"}",
        "200|{}",
        "200|{\"status\":1}",
        "200|{\"status\":\"up\",\"new\":1}"
      })
  void theCheckCatchesAnUndocumentedAnswer(int status, String body) {
    Reply wrong = new Reply(status, NODE.admin.get("/healthz").headers(), body);
    assertThatThrownBy(() -> Contract.check("GET", "/healthz", "", wrong))
        .isInstanceOf(AssertionError.class);
  }

  private Reply visit(String role, String method, String path, String body) {
    int needed = ROLES.indexOf(role);
    for (int lesser = 0; lesser < needed; lesser++) {
      NODE.admin.as(TOKENS.get(lesser)).send(method, path, body).is(lesser == 0 ? 401 : 403);
    }
    Reply reply =
        NODE.admin.as(TOKENS.get(needed)).send(method, path, body, "Idempotency-Key", "k");
    assertThat(reply.status()).as("%s %s: %s", method, path, reply).isBetween(200, 204);
    toured.add(Contract.operation(method, path));
    return reply;
  }
}
