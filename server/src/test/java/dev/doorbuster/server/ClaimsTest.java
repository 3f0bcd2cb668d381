package dev.doorbuster.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.RedisServer;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ClaimsTest {
  @AutoClose
  private static final LocalNode NODE =
      new LocalNode("--redis", LocalNode.patient(RedisServer.shared()));

  private final Client api = NODE.admin;

  @Test
  void twelveBuyersShareTenUnits() {
    String sale = api.campaign("{'hold':'1h','items':[{'id':'a','stock':10}]}");
    IntStream.range(0, 10)
        .forEach(user -> api.claim(sale, "u" + user, "k").is(201).has("/state", "held"));
    for (String late : List.of("x", "y")) {
      api.claim(sale, late, "k").is(409, "sold_out").has("/available", 0).has("/held", 10);
    }
    api.get(sale + "/audit").has("/balanced", true).has("/items/0/available", 0);
  }

  @Test
  void severalUnitsAreTakenTogetherOrNotAtAll() {
    String claims = api.campaign("{'items':[{'id':'a','stock':3}]}") + "/claims";
    api.post(claims, "k", "{'user':'u','item':'a','quantity':4}")
        .is(409, "sold_out")
        .has("/available", 3);
    api.post(claims, "k", "{'user':'u','item':'a','quantity':3,'reference':17}")
        .is(201)
        .has("/reference", "17");
  }

  @Test
  void aRepeatGetsTheClaimAsItNowStands() {
    String sale = api.campaign("{'items':[{'id':'a','stock':1}]}");
    String id = api.post(sale + "/claims", "k", "{'user':8888,'item':'a'}").is(201).at("/id");
    api.claim(sale, "8888", "\"k\"").is(200).has("/id", id);
    api.post(sale + "/claims", "k", "{'user':8888,'item':'a','quantity':2}").is(422, "key_reused");
    api.post(sale + "/end", "").is(200);
    api.post(sale + "/claims/" + id + "/cancel", "{'refund':true}").is(200);
    api.claim(sale, "8888", "k").is(200).has("/id", id).has("/state", "cancelled");
  }

  @Test
  void confirmAndCancelFollowTheClaimsState() {
    String sale = api.campaign("{'hold':'1h','userLimit':1,'items':[{'id':'a','stock':5}]}");
    String claim = sale + "/claims/" + api.claim(sale, "u", "k").at("/id");
    api.claim(sale, "u", "k2").is(409, "user_limit");
    api.post(claim + "/confirm", "").has("/state", "confirmed");
    api.post(claim + "/confirm", "{}").is(200);
    api.post(claim + "/cancel", "").is(409, "claim_confirmed");
    api.post(claim + "/cancel", "{'refund':true}").has("/state", "cancelled");
    api.post(claim + "/cancel", "").is(200);
    api.post(claim + "/confirm", "").is(409, "claim_cancelled");
    api.get(sale).has("/items/0/available", 5);
    api.claim(sale, "u", "k2").is(201);
    for (String unknown : List.of("999", "nonsense")) {
      api.get(sale + "/claims/" + unknown).is(404, "not_found");
      api.post(sale + "/claims/" + unknown + "/confirm", "").is(404, "not_found");
      api.post(sale + "/claims/" + unknown + "/cancel", "").is(404, "not_found");
    }
  }

  @Test
  void anExpiredHoldIsConfirmedOnlyIfItsUnitIsFree() {
    String sale = api.campaign("{'hold':'500ms','items':[{'id':'a','stock':1}]}");
    String first = sale + "/claims/" + api.claim(sale, "A", "k").is(201).at("/id");
    Await.until(() -> api.get(sale + "/availability").at("/items/0/available").equals("1"));
    api.claim(sale, "A", "k").is(200).has("/state", "expired");
    api.patch(sale, "{'hold':'1h'}").is(200);
    String second = sale + "/claims/" + api.claim(sale, "B", "k").is(201).at("/id");
    api.post(first + "/confirm", "").is(409, "hold_expired");
    api.post(first + "/confirm", "{'ifAvailable':true}").is(409, "hold_expired");
    api.post(second + "/cancel", "").is(200);
    api.post(first + "/confirm", "{'ifAvailable':true}").has("/state", "confirmed");
    assertThat(api.get(sale + "/events").each("events", "type"))
        .contains("claim.expired", "claim.confirmed_late");
  }

  @Test
  void theSixthCallIsToldHowLongToWait() {
    String sale =
        api.campaign("{'rateLimit':{'limit':5,'window':'1h'},'items':[{'id':'a','stock':9}]}");
    IntStream.range(0, 5).forEach(key -> api.claim(sale, "u", "k" + key).is(201));
    Reply refused = api.claim(sale, "u", "k5").is(429, "rate_limited");
    long millis = Long.parseLong(refused.at("/retryAfterMs"));
    assertThat(millis).isBetween(3_000_000L, 3_600_000L);
    assertThat(refused.header("Retry-After")).isEqualTo("" + (millis + 999) / 1000);
    api.claim(sale, "v", "k").is(201);
  }

  @Test
  void claimsAreListedFilteredAndExported() {
    String sale = api.campaign("{'userLimit':1,'items':[{'id':'a','stock':9}]}");
    List<String> users = List.of("Bob", "bob", "böb", "鲍勃😀", "a+b c");
    users.forEach(user -> api.claim(sale, user, "k").is(201));
    Reply page = api.get(sale + "/claims?limit=3");
    assertThat(page.each("claims", "user")).isEqualTo(users.subList(0, 3));
    Reply rest = api.get(sale + "/claims?after=" + page.at("/next")).has("/next", null);
    assertThat(rest.each("claims", "user")).isEqualTo(users.subList(3, 5));
    assertThat(api.get(sale + "/claims?user=b%C3%B6b&key=k").each("claims", "user"))
        .containsExactly("böb");
    assertThat(api.get(sale + "/claims?user=a%2Bb+c").each("claims", "user"))
        .containsExactly("a+b c");
    assertThat(api.get(sale + "/claims?state=held").each("claims", "user")).isEmpty();
    assertThat(api.get(sale + "/export").text()).startsWith("\uFEFFid,").contains(users);
    assertThat(api.get(sale + "/export?format=xlsx").text()).startsWith("PK");
    assertThat(api.get(sale + "/export?format=jsonl").text().lines().map(Reply::parse))
        .map(line -> without("itemName", line))
        .containsExactlyElementsOf(
            api.get(sale + "/claims").json().get("claims").valueStream().toList());
  }

  private static JsonNode without(String field, JsonNode record) {
    return ((ObjectNode) record).without(field);
  }
}
