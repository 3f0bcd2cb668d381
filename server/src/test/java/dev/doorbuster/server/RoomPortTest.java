package dev.doorbuster.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.FaultProxy;
import dev.doorbuster.testkit.NodeProcess;
import dev.doorbuster.testkit.TestDatabase;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The public port, over HTTP. */
class RoomPortTest {
  @AutoClose
  private static final LocalNode NODE =
      new LocalNode(
          "--room-port", "0", "--room-joins-per-minute", "3", "--trusted-proxies", "127.0.0.1");

  private static final Client ROOMS = new Client(NODE.node.roomUrl(), null);
  private static final String ITEM = "'items':[{'id':'a','stock':5}]";

  private final String id = "r" + UUID.randomUUID();
  private final String campaign = "/v1/campaigns/" + id;
  private final String room = "/rooms/" + id;

  private void open(String settings) {
    NODE.admin.put(campaign, "{" + settings + "}").is(201);
  }

  private Reply visit(String body, String... headers) {
    return ROOMS.send("POST", room + "/visit", body, headers);
  }

  private Reply page(String query, String... headers) {
    return ROOMS.unchecked("GET", room + query, "", headers);
  }

  private static String cookies(Reply reply) {
    return reply.headers().allValues("Set-Cookie").stream()
        .map(cookie -> cookie.split(";", 2)[0])
        .collect(Collectors.joining("; "));
  }

  @Test
  void aVisitorIsAdmittedPassesTheEdgeAndBuys() throws Exception {
    open("'room':{'perMinute':600}," + ITEM);
    ROOMS.get(room + "/check").is(401, "pass_required");
    Reply visit = visit("", "X-Forwarded-Proto", "https").is(200).has("/state", "admitted");
    String pass = visit.at("/pass");

    assertThat(visit.header("Cache-Control")).isEqualTo("no-store");
    assertThat(visit.headers().allValues("Set-Cookie"))
        .hasSize(2)
        .allMatch(cookie -> cookie.endsWith("; HttpOnly; SameSite=Lax; Secure"))
        .anyMatch(
            cookie ->
                cookie.startsWith("doorbuster_pass_" + id + "=" + pass + ";")
                    && cookie.contains("Path=/;"));
    visit("", "Cookie", cookies(visit)).has("/pass", pass);
    visit("{'ticket':'" + visit.at("/ticket") + "'}").has("/pass", pass);
    page("/check", "Cookie", cookies(visit)).is(204);
    page("/check", "Doorbuster-Pass", pass).is(204);
    page("/check", "Doorbuster-Pass", visit.at("/ticket")).is(401);
    NODE.admin.claim(campaign, "ann", "k").is(409, "pass_required");
    NODE.admin
        .post(campaign + "/claims", "k", "{'user':'ann','item':'a','pass':'" + pass + "'}")
        .is(201);
    NODE.admin
        .get(campaign + "/room")
        .has("/admitted", 1)
        .has("/used", 1)
        .has("/boundBy", "nothing");
    NODE.admin.get(campaign + "/events").has("/events/1/type", "visitor.admitted");

    String key = NODE.admin.get(campaign + "/room/key").at("/key");
    assertThat(NODE.admin.get("/v1/log").text()).contains("room.revealed").doesNotContain(key);
    Mac mac = Mac.getInstance("HmacSHA256");
    mac.init(new SecretKeySpec(Base64.getUrlDecoder().decode(key), "HmacSHA256"));
    int end = pass.lastIndexOf('.');
    assertThat(Base64.getUrlDecoder().decode(pass.substring(end + 1)))
        .isEqualTo(mac.doFinal(pass.substring(0, end).getBytes(UTF_8)));
  }

  @Test
  void nothingTellsACampaignWithNoRoomFromNone() {
    List<String> unknown = everyAnswer();
    open(ITEM);
    assertThat(everyAnswer()).isEqualTo(unknown);
    NODE.admin.post(campaign + "/end", "").is(200);
    NODE.admin.delete(campaign).is(204);
    assertThat(everyAnswer()).isEqualTo(unknown);
  }

  private List<String> everyAnswer() {
    return Stream.of(
            visit("").is(404),
            visit("{'ticket':'x'}").is(404),
            page("").is(404),
            page("/check").is(204))
        .map(reply -> reply.text() + reply.headers().map().keySet())
        .toList();
  }

  @Test
  void eachPortServesOnlyItsOwn() {
    open("'room':{'perMinute':600}," + ITEM);
    for (String path :
        List.of(
            campaign,
            "/metrics",
            "/",
            "/console/sign-in",
            "/openapi.json",
            "/rooms/",
            "/rooms/../v1/campaigns")) {
      ROOMS.as(NodeProcess.ADMIN_TOKEN).unchecked("GET", path, "").is(404);
    }
    ROOMS.unchecked("GET", "/healthz", "").is(200);
    ROOMS.unchecked("GET", "/readyz", "").is(200);
    NODE.admin.unchecked("POST", room + "/visit", "").is(404);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      {'ticket':'x'}                    | ticket | damaged
      {'ticket':''}                     | ticket | damaged
      {'ticket':'aaaaaaaaaaaaaaaaaaaaaaa.x.y'} | ticket | damaged
      {'ticket':'\\ud800'}            | ticket | ticket
      {'ticket':1}                      | ticket | ticket
      {'ticket':'a','ticket':'b'}       | ticket | duplicate
      {'tiket':'a'}                     | tiket  | unknown
      {'ticket':                        | body   | JSON
      []                                | body   | object
      """)
  void aBadBodyIsNamed(String body, String field, String cause) {
    open("'room':{'perMinute':600}," + ITEM);
    visit(body).has("/field", field).isInvalid(cause);
    NODE.admin.get(campaign + "/room").has("/admitted", 0);
  }

  @Test
  void otherBadInputIsRefusedToo() throws IOException {
    open("'room':{'perMinute':600}," + ITEM);
    String other =
        NODE.admin
            .campaign("{'room':{'perMinute':600}," + ITEM + "}")
            .replace("/v1/campaigns", "/rooms");
    Reply theirs = ROOMS.post(other + "/visit", "");

    visit("{'ticket':'" + theirs.at("/ticket") + "'}").isInvalid("ticket");
    page("/check", "Doorbuster-Pass", theirs.at("/pass")).is(401);
    page("/check", "Cookie", "doorbuster_pass_" + id + "=\"; =;;%").is(401);
    visit(" ".repeat(4097)).is(413, "too_large");
    ROOMS.get("/rooms/a%0Ab").isInvalid("campaign");
    ROOMS.get("/rooms/%FF/check").isInvalid("UTF-8");
    ROOMS.delete(room).is(405);
    page("", "Cookie", "c=" + "x".repeat(9000)).is(431);
    try (Wire wire = new Wire(NODE.node.roomUrl())) {
      wire.write("NOT HTTP\r\n\r\n").read().is(400);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      {}                                   | perMinute | missing
      {'perMinute':0}                      | perMinute | 0
      {'perMinute':1,'activeMax':0}        | activeMax | 0
      {'perMinute':1,'pass':'2d'}          | pass      | 1 days
      {'perMinute':1,'logo':'//else.test'} | logo      | path
      {'perMinute':1,'color':'red;x:y'}    | color     | #c8102e
      """)
  void aBadSettingIsNamed(String settings, String field, String cause) {
    NODE.admin
        .put(campaign, "{'room':" + settings + "}")
        .has("/field", "room." + field)
        .isInvalid(cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      /drop/                  | /drop/
      /drop/?a=1&b=%2F        | /drop/?a=1&b=%2F
      %2Fdrop%3Fa%3D1%26b%3D2 | /drop?a=1&b=2
      /caf%C3%A9&utm=x        | /caf%C3%A9
      /%22%3E%F0%9F%91%9F     | /%22%3E%F0%9F%91%9F
      //else.test             |
      /%2Felse.test           |
      /%5Celse.test           |
      /%09/else.test          |
      /a%0D%0AX:y             |
      https://else.test/      |
      javascript:alert(1)     |
      """)
  void thePageGoesOnOnlyToAPathOnTheSameHost(String next, String location) {
    open("'room':{'perMinute':600}," + ITEM);
    Reply reply = page("?next=" + next, "Cookie", cookies(page("")));

    assertThat(reply.is(location == null ? 400 : 303).header("Location")).isEqualTo(location);
  }

  @Test
  void withoutAScriptThePageJoinsByRefreshingAndAllOfItStaysText() {
    String markup = "<script>x</script>{{script}}$1";
    open(
        "'name':'%s','room':{'perMinute':600,'message':'%1$s','logo':'/\\'><b>'},'items':[{'id':'a','stock':0}]"
            .formatted(markup));
    Reply first = page("?next=/drop/");
    assertThat(cookies(first)).as("what keeps no cookies takes no place").doesNotContain("ticket");
    assertThat(Jsoup.parse(first.text()).select("noscript meta[http-equiv=refresh]")).hasSize(1);

    Reply second =
        page(
            "?next=/drop/",
            "Cookie",
            cookies(first) + "; doorbuster_ticket_" + id + "=forged",
            "Accept-Language",
            "fr, zh-TW;q=0.8, en;q=0.5");
    Document html = Jsoup.parse(second.is(200).text());
    assertThat(cookies(second)).contains("doorbuster_ticket_" + id + "=a");
    assertThat(List.of(html.title(), html.select("h1").text(), html.select("#message").text()))
        .containsOnly(markup);
    assertThat(html.select("img").attr("src")).isEqualTo("/\"><b>");
    assertThat(html.select("script")).hasSize(1);
    assertThat(html.select("#title").text()).isEqualTo("已售罄");
    assertThat(second.text().getBytes(UTF_8).length).isLessThan(30_000);
    assertThat(second.text()).doesNotContain("http:", "https:");
  }

  @Test
  void aJoinTokenInALinkJoinsAndLeavesTheAddress() {
    open("'startsAt':'2127-01-01T00:00:00','room':{'perMinute':600,'joinToken':true}," + ITEM);
    String token =
        NODE.node
            .doorbuster()
            .campaign(id)
            .roomKey()
            .joinToken(id, "ann", Instant.now().plusSeconds(600));

    visit("").isInvalid("joinToken");
    assertThat(page("", "Cookie", cookies(page(""))).is(400).text()).contains("Start at the shop");
    Reply joined = page("?joinToken=" + token + "&next=/drop/?a=1").is(303);
    assertThat(joined.header("Location")).isEqualTo(room + "?next=%2Fdrop%2F%3Fa%3D1");
    visit("", "Cookie", cookies(joined)).has("/state", "early");
  }

  @Test
  void joinsAreLimitedByAddressAndNeverByAProxys() {
    open("'room':{'perMinute':600},'items':[{'id':'a','stock':0}]");
    String ticket = visit("", "X-Forwarded-For", "2001:db8::1").at("/ticket");
    // A window may turn once in between.
    List<Integer> statuses =
        IntStream.range(0, 7)
            .mapToObj(i -> visit("", "X-Forwarded-For", "2001:db8::" + i).status())
            .toList();

    assertThat(statuses).contains(429);
    visit("{'ticket':'" + ticket + "'}", "X-Forwarded-For", "2001:db8::1").is(200);
    visit("", "X-Forwarded-For", "2001:db8:0:1::1").is(200);
    IntStream.range(0, 8).forEach(i -> visit("").is(200));
  }

  @Test
  @Tag("slow")
  void aFloodReachesNeitherTheLedgersQueueNorTheApisConnections() throws IOException {
    try (LocalNode node =
        new LocalNode(
            "--room-port", "0", "--room-joins-per-minute", "0", "--max-connections", "16")) {
      node.admin.put(campaign, "{'room':{'perMinute':600,'activeMax':1}," + ITEM + "}").is(201);
      Reply admitted =
          new Client(node.node.roomUrl(), null).post(room + "/visit", "").has("/state", "admitted");
      double before = node.admin.metric("doorbuster_batch_size_sum");
      List<Wire> wires = new ArrayList<>();
      for (int i = 0; i < 16; i++) {
        wires.add(new Wire(node.node.roomUrl()));
        if (i < 4) {
          for (int round = 0; round < 1000; round++) {
            wires
                .get(i)
                .write(
                    Wire.post(
                        room + "/visit",
                        "k",
                        i % 2 == 0 ? "" : "{'ticket':'" + admitted.at("/ticket") + "'}"))
                .read()
                .is(200);
          }
        }
      }

      try (Wire shop = new Wire(node.node.url())) {
        shop.write(
                Wire.post(
                    campaign + "/claims",
                    "k",
                    "{'user':'ann','item':'a','pass':'" + admitted.at("/pass") + "'}"))
            .read()
            .is(201);
      }
      assertThat(node.admin.metric("doorbuster_batch_size_sum") - before)
          .as("calls to the ledger, for 4,000 visits")
          .isLessThan(200);
      for (Wire wire : wires) {
        wire.close();
      }
    }
  }

  @Test
  @Tag("slow")
  void whileTheDatabaseIsDownPeopleJoinAndKeepTheirOrder() throws Exception {
    try (TestDatabase database = Database.MARIADB.fresh();
        FaultProxy link = FaultProxy.start(database.port());
        LocalNode node = new LocalNode(database.at(link.port()).flags("--room-port", "0"))) {
      Client rooms = new Client(node.node.roomUrl(), null);
      node.admin.put(campaign, "{'room':{'perMinute':600,'activeMax':2}," + ITEM + "}").is(201);
      String pass = rooms.post(room + "/visit", "").at("/pass");
      link.refuse();
      Await.until(() -> node.admin.get("/readyz").status() == 503);

      List<Reply> joined =
          IntStream.range(0, 5)
              .mapToObj(
                  i -> {
                    LockSupport.parkNanos(5_000_000);
                    return rooms.post(room + "/visit", "").has("/state", "waiting");
                  })
              .toList();
      rooms.send("GET", room + "/check", "", "Doorbuster-Pass", pass).is(204);
      rooms.unchecked("GET", "/readyz", "").is(200);
      link.heal();

      Await.until(() -> node.admin.get(campaign + "/room").text().contains("\"joined\":6"));
      Await.until(
          () ->
              rooms
                  .post(room + "/visit", "{'ticket':'" + joined.get(0).at("/ticket") + "'}")
                  .at("/state")
                  .equals("admitted"));
    }
  }
}
