package dev.doorbuster.server;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.testkit.NodeProcess;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Each limit that the manual states for the API is met, and refused one past it, in 256 MiB. */
@Tag("slow")
class StatedLimitsTest {
  private static final String ITEM = "{'id':'a','stock':1000000000}";
  private static final List<String> JVM =
      List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx256m");
  private static final long TRILLION = 1_000_000_000_000L;

  private static NodeProcess node;
  private static Client api;
  private static String sale;
  private static String large;

  record Limit(String name, long most, LongFunction<Reply> call) {
    @Override
    public String toString() {
      return name;
    }
  }

  @BeforeAll
  static void start() {
    node = NodeProcess.start(JVM);
    api = Client.of(node);
    sale = api.campaign("{'waitlist':true,'hold':'1h','items':[" + ITEM + "]}");
    large =
        api.campaign("{'items':[" + list(201, i -> "{'id':'" + longId(i) + "','stock':9}") + "]}");
    api.put("/v1/limits/p", "{'rules':[{'limit':" + TRILLION + ",'window':'1d'}]}").is(201);
  }

  @AfterAll
  static void stop() {
    node.close();
  }

  static Stream<Limit> limits() {
    return Stream.of(
        new Limit("a campaign's id", 64, n -> send("PUT", "/v1/campaigns/" + x(n), "{}")),
        new Limit("an item's id", 128, n -> create("'items':[{'id':'" + x(n) + "','stock':1}]")),
        new Limit("stock", TRILLION, n -> create("'items':[{'id':'a','stock':" + n + "}]")),
        new Limit(
            "items", 10_000, n -> create("'items':[" + list(n, StatedLimitsTest::fullItem) + "]")),
        new Limit("tags", 8, n -> create("'items':[{'id':'a','stock':1,'tags':[" + ids(n) + "]}]")),
        new Limit("limits", 16, n -> create("'limits':[" + list(n, StatedLimitsTest::limit) + "]")),
        new Limit("a name", 200, n -> create("'name':'" + "名".repeat((int) n) + "'")),
        new Limit("a reason", 500, n -> create("'reason':'" + "名".repeat((int) n) + "'")),
        new Limit("a hold", 366, n -> create("'hold':'" + n + "d'")),
        new Limit("a draw's tiers", 16, n -> create("'kind':'draw','tiers':[" + ids(n) + "]")),
        new Limit(
            "tiers of early access",
            8,
            n ->
                create(
                    "'startsAt':'2999-01-01T00:00:00Z','earlyAccess':{"
                        + list(n, i -> "'" + longId(i) + "':'2998-01-01T00:00:00Z'")
                        + "}")),
        new Limit("admissions", 600_000, n -> create("'room':{'perMinute':" + n + "}")),
        new Limit("a pass", 86_400, n -> create("'room':{'perMinute':1,'pass':'" + n + "s'}")),
        new Limit("items in an adjustment", 1_000, StatedLimitsTest::adjust),
        new Limit(
            "a code", 512, n -> send("POST", cards() + "/codes", "{'codes':['" + x(n) + "']}")),
        new Limit("withdrawn codes", 10_000, StatedLimitsTest::withdrawCodes),
        new Limit(
            "a subscription's campaigns",
            100,
            n -> send("PUT", "/v1/subscriptions/s", "{'campaigns':[" + ids(n) + "]}")),
        new Limit("a file of items", 10 << 20, StatedLimitsTest::importItems),
        new Limit("a user", 128, n -> claim("'user':'" + x(n) + "'")),
        new Limit("a reference", 128, n -> claim("'user':'u','reference':'" + x(n) + "'")),
        new Limit("a quantity", 1_000_000, n -> claim("'user':'u','quantity':" + n)),
        new Limit("identities", 4, StatedLimitsTest::claimUnderEveryLimit),
        new Limit("an idempotency key", 128, n -> api.claim(sale, "u", x(n))),
        new Limit("an actor", 128, n -> send("POST", sale + "/resume", "{'actor':'" + x(n) + "'}")),
        new Limit("a basket's lines", 50, n -> basket(n, 0)),
        new Limit("an entry's units", 10, n -> enter(sale, "'quantity':" + n)),
        new Limit("a weight", 100, n -> enter(raffle(), "'weight':" + n)),
        new Limit("a batch of draws", 10, n -> spin("/draws/batch", n)),
        new Limit("given chances", 1_000_000, n -> spin("/chances", n)),
        new Limit("a page", 1_000, n -> api.get(sale + "/claims?limit=" + n)),
        new Limit(
            "items in a storefront",
            200,
            n -> api.get(large + "/availability?items=" + list(n, i -> longId(i)))),
        new Limit(
            "a claim's body",
            4 << 10,
            n -> send("POST", sale + "/claims", padded("{'user':'u','item':'a'}", n))),
        new Limit("a basket's body", 32 << 10, n -> basket(1, n)),
        new Limit("another body", 4 << 20, n -> send("PATCH", sale, padded("{}", n))),
        new Limit(
            "a key's name",
            64,
            n -> send("POST", "/v1/keys", "{'name':'" + x(n) + "','role':'app'}")),
        new Limit(
            "a key's campaigns",
            100,
            n ->
                send(
                    "POST",
                    "/v1/keys",
                    "{'name':'k" + n + "','role':'app','campaigns':[" + ids(n) + "]}")),
        new Limit("a policy's id", 64, n -> policy(x(n), "{'limit':1,'window':'1s'}")),
        new Limit(
            "rules",
            16,
            n -> policy("q", list(n, i -> "{'name':'" + longId(i) + "','limit':1,'window':'1s'}"))),
        new Limit(
            "a rule's limit",
            TRILLION,
            n -> policy("q", "{'algorithm':'token_bucket','limit':" + n + ",'window':'1ms'}")),
        new Limit(
            "a window", 366 * 86_400_000L, n -> policy("q", "{'limit':1,'window':'" + n + "ms'}")),
        new Limit(
            "a limiter's key",
            128,
            n -> send("POST", "/v1/limits/p/acquire", "{'key':'" + x(n) + "'}")),
        new Limit(
            "a cost",
            1_000_000,
            n -> send("POST", "/v1/limits/p/acquire", "{'key':'k','cost':" + n + "}")));
  }

  @ParameterizedTest
  @CsvSource({"keys, 2000", "policies, 1000"})
  void aLedgerHoldsItsMost(String what, int most) {
    try (NodeProcess own = NodeProcess.start(JVM)) {
      Client admin = Client.of(own);
      IntFunction<Reply> make =
          i ->
              what.equals("keys")
                  ? admin.unchecked(
                      "POST",
                      "/v1/keys",
                      "{'name':'k" + i + "','role':'app','campaigns':[" + ids(100) + "]}")
                  : admin.unchecked(
                      "PUT", "/v1/limits/p" + i, "{'rules':[{'limit':1,'window':'1s'}]}");
      IntStream.range(0, most).forEach(i -> make.apply(i).is(201));
      make.apply(most).is(400, "invalid");
    }
  }

  @ParameterizedTest
  @MethodSource("limits")
  void holds(Limit limit) {
    Reply most = limit.call.apply(limit.most);
    assertThat(most.status()).as("%s", most).isIn(200, 201);
    Reply more = limit.call.apply(limit.most + 1);
    assertThat(more.json().path("code").asText()).as("%s", more).isIn("invalid", "too_large");
  }

  /** A million take too long for every run, so this is a quarter, in a quarter of the heap. */
  @Test
  void rowsOfClaimsAreNotKeptInTheHeap() throws Exception {
    String rows = list(250_000, i -> "\nu" + i + ",a,order-" + i).replace(",\n", "\n");
    try (NodeProcess small =
        NodeProcess.start(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx64m"))) {
      String campaign = Client.of(small).campaign("{'items':[" + ITEM + "]}");
      HttpRequest request =
          HttpRequest.newBuilder(URI.create(small.url() + campaign + "/claims/import?dryRun=true"))
              .header("Authorization", "Bearer " + NodeProcess.ADMIN_TOKEN)
              .timeout(Duration.ofMinutes(5))
              .POST(HttpRequest.BodyPublishers.ofString("user,item,key" + rows))
              .build();

      assertThat(
              HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString()).body())
          .contains("\"imported\":250000");
    }
  }

  private static Reply send(String method, String path, String body) {
    return api.unchecked(method, path, body, "Idempotency-Key", UUID.randomUUID().toString());
  }

  private static Reply create(String fields) {
    return send("PUT", "/v1/campaigns/" + UUID.randomUUID(), "{" + fields + "}");
  }

  private static Reply claim(String fields) {
    return send("POST", sale + "/claims", "{'item':'a'," + fields + "}");
  }

  /** The longest values that a claim's row has to hold. */
  private static Reply claimUnderEveryLimit(long identities) {
    String limited =
        api.campaign(
            "{'limits':[" + list(16, StatedLimitsTest::limit) + "],'items':[" + ITEM + "]}");
    String given = list(identities, i -> "'" + longId(i) + "':'" + x(128) + "'");
    return send(
        "POST", limited + "/claims", "{'user':'u','item':'a','identities':{" + given + "}}");
  }

  private static Reply basket(long lines, long bytes) {
    String cart = list(lines, i -> "{'item':'" + longId(i) + "'}");
    return send("POST", large + "/baskets", padded("{'user':'u','lines':[" + cart + "]}", bytes));
  }

  private static Reply adjust(long count) {
    String campaign =
        api.campaign(
            "{'items':[" + list(count, i -> "{'id':'" + longId(i) + "','stock':1}") + "]}");
    return send(
        "POST",
        campaign + "/adjustments",
        "{'items':[" + list(count, i -> "{'item':'" + longId(i) + "','delta':1}") + "]}");
  }

  private static String cards() {
    return api.campaign("{'items':[{'id':'card','codes':true}]}") + "/items/card";
  }

  private static Reply withdrawCodes(long count) {
    String item = cards();
    send("POST", item + "/codes", "{'codes':[" + ids(count) + "]}");
    return send("POST", item + "/codes/withdraw", "{'count':" + count + "}");
  }

  /** One item, and blank rows. */
  private static Reply importItems(long bytes) {
    String file = "id,stock\na,1\n";
    String blank = " ".repeat(1_022) + ",\n";
    int room = (int) bytes - file.length();
    file += blank.repeat(room / blank.length()) + " ".repeat(room % blank.length());
    return send("POST", api.campaign("{}") + "/items/import", file);
  }

  private static String raffle() {
    return api.campaign(
        "{'hold':'1h','raffle':{'closesAt':'2999-01-01T00:00:00Z'},'items':[" + ITEM + "]}");
  }

  private static Reply enter(String campaign, String field) {
    return send("POST", campaign + "/entries", "{'user':'u','item':'a'," + field + "}");
  }

  private static Reply spin(String route, long count) {
    String wheel = api.campaign("{'kind':'draw','chances':{'total':99},'items':[" + ITEM + "]}");
    return send("POST", wheel + route, "{'user':'u','count':" + count + "}");
  }

  private static Reply policy(String id, String rules) {
    return send("PUT", "/v1/limits/" + id, "{'rules':[" + rules + "]}");
  }

  private static String fullItem(int i) {
    return "{'id':'%s','name':'%1$s','stock':9,'userLimit':1,'tags':['a','b','c','d','e','f','g','h'],"
            .formatted(longId(i))
        + "'startsAt':'2998-01-01T00:00:00Z','endsAt':'2999-01-01T00:00:00Z',"
        + "'release':{'from':'2998-01-01T00:00:00Z','every':'1d','units':1}}";
  }

  private static String limit(int i) {
    return "{'id':'%s','per':'%s','max':9,'every':'day'}".formatted(longId(i), longId(i % 4));
  }

  private static String ids(long count) {
    return list(count, i -> "'" + longId(i) + "'");
  }

  private static String list(long count, IntFunction<String> element) {
    return IntStream.range(0, (int) count).mapToObj(element).collect(joining(","));
  }

  private static String longId(int i) {
    return (i + x(64)).substring(0, 64);
  }

  private static String padded(String json, long bytes) {
    return json + " ".repeat((int) Math.max(0, bytes - json.length()));
  }

  private static String x(long count) {
    return "x".repeat((int) count);
  }
}
