package dev.doorbuster.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.UUID;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Bad input gets a 4xx that names the cause, and changes nothing. */
class BadInputTest {
  @AutoClose private static final LocalNode NODE = new LocalNode();
  private static final String SALE = NODE.admin.campaign("{'items':[{'id':'a','stock':5}]}");

  private final Client api = NODE.admin;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'user':'u','item':'a','quantity':-2}           | quantity | -2
          {'user':'u','item':'a','quantity':0}            | quantity | 0
          {'user':'u','item':'a','quantity':1.5}          | quantity | 1.5
          {'user':'u','item':'a','quantity':2147483648}   | quantity | 2147483648
          {'user':'u','item':'a','quantity':4294967297}   | quantity | 4294967297
          {'user':'u','item':'a','quantity':1e999999999}  | quantity | too large
          {'user':'u','item':'a','quantity':1e-999999999} | quantity | whole
          {'user':'u','item':'a','quantity':1e9999999999} | body     | exponent
          {'user':'u','item':'a','quantity':'1'}          | quantity | number
          {'user':'u','item':'a','qty':1}                 | qty      | unknown
          {'user':'u','user':'v','item':'a'}              | user     | duplicate
          {'item':'a'}                                    | user     | missing
          {'user':'u'}                                    | item     | missing
          {'user':1.5,'item':'a'}                         | user     | 1.5
          {'user':' u','item':'a'}                        | user     | space
          {'user':'u\\u0000','item':'a'}                  | user     | control
          {'user':'u\\ud800','item':'a'}                  | user     | user
          {'user':'u','item':'a'                          | body     | JSON
          {'user':'u','item':                             | body     | JSON
          {'user':['u'                                    | body     | JSON
          {'user':'u','item':'a'} {}                      | body     | more JSON
          []                                              | body     | object
          """)
  void aClaim(String body, String field, String cause) {
    api.post(SALE + "/claims", "k", body).has("/field", field).isInvalid(cause);
    assertUntouched();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'timeZone':'Europe/Berlin','startsAt':'2027-03-28T02:30:00'}     | startsAt | does not exist
          {'timeZone':'Europe/Berlin','endsAt':'2027-10-31T02:30:00'}       | endsAt   | exists twice
          {'startsAt':'2027-06-18'}                                         | startsAt | no time of day
          {'startsAt':'2027-02-30T10:00:00Z'}                               | startsAt | not a real date
          {'startsAt':'2127-01-02T00:00:00','endsAt':'2127-01-01T00:00:00'} | endsAt   | startsAt
          {'timeZone':'Mars/Olympus'}                                       | timeZone | Mars/Olympus
          {'kind':'auction'}                                                | kind     | sale, draw
          {'userLimit':0}                                                   | userLimit | 0
          {'hold':'soon'}                                                   | hold     | 15m
          {'hold':'999999999999d'}                                          | hold     | hold
          {'hold':'PT9223372036854775807S'}                                 | hold     | hold
          {'hold':'-PT1S'}                                                  | hold     | hold
          {'chances':{'total':1}}                                           | chances  | draw
          {'rateLimit':{'limit':5}}                                         | rateLimit.window | missing
          {'items':[{'id':'a','stock':-1}]}                                 | items[0].stock | -1
          {'items':[{'id':'a','stock':1000000000001}]}                      | items[0].stock | 1000000000001
          {'items':[{'id':' a','stock':1}]}                                 | items[0] | a space
          {'items':[{'id':'a','stock':1,'price':3}]}                        | items[0].price | unknown
          {'items':[{'id':'a','stock':1},{'id':'a','stock':1}]}             | item     | "a"
          {'items':[null]}                                                  | items[0] | object
          {'kind':'draw','fallback':'b','items':[{'id':'a','stock':1}]}     | fallback | "b"
          {'kind':'draw','items':[{'id':'a','stock':1,'probability':0.0000000001}]} | probability | places
          {'kind':'draw','items':[{'id':'a','stock':1,'probability':1e-999999999}]} | probability | places
          {'kind':'draw','items':[{'id':'a','stock':1,'probability':1e999999999}]}  | probability | 1
          {'kind':'draw','items':[{'id':'a','stock':1,'probability':0.6},{'id':'b','stock':1,'probability':0.5}]} | probabilit | 1.1
          """)
  void aCampaign(String body, String field, String cause) {
    String path = "/v1/campaigns/" + UUID.randomUUID();
    api.put(path, body).isInvalid(field, cause);
    api.get(path).is(404);
  }

  @ParameterizedTest
  @CsvSource({
    "/claims?limit=0, limit",
    "/claims?limit=1001, limit",
    "/claims?after=x, after",
    "/claims?state=lost, state",
    "/claims?key=, key",
    "/claims?user=, user",
    "/claims?user=%FF, UTF-8",
    "/claims?user=a&user=b, duplicate",
    "/claims?usr=a, usr",
    "/events?after=-1, after",
    "/export?format=pdf, format",
    "%0A, campaign"
  })
  void aQuery(String target, String cause) {
    api.get(SALE + target).isInvalid(cause);
  }

  @Test
  void aQueryWhereNoneIsTaken() {
    api.post(SALE + "/end?dryRun=true", "").isInvalid("dryRun");
    api.post(SALE + "/claims?quantity=2", "k", "{'user':'u','item':'a'}").isInvalid("quantity");
    assertUntouched();
  }

  @Test
  void anUnknownItem() {
    Reply reply =
        api.post(SALE + "/claims", "k", "{'user':'u','item':'nope'}").is(404, "not_found");
    assertThat(reply.at("/detail")).contains("nope");
    assertUntouched();
  }

  @Test
  void anIdempotencyKey() {
    String body = "{'user':'u','item':'a'}";
    api.post(SALE + "/claims", body).isInvalid("Idempotency-Key", "missing");
    api.post(SALE + "/claims", "k".repeat(129), body).isInvalid("128");
    api.post(SALE + "/claims", "\"\"", body).isInvalid("key");
    api.send("POST", SALE + "/claims", body, "Idempotency-Key", "1", "Idempotency-Key", "2")
        .isInvalid("more than once");
    assertUntouched();
  }

  @Test
  void aSize() {
    api.claim(SALE, "鲍".repeat(43), "k").isInvalid("user", "128");
    assertThat(api.claim(SALE, "u".repeat(4_096), "k").is(413, "too_large").text())
        .contains("4 KiB");
    assertThat(api.patch(SALE, " ".repeat((4 << 20) + 1)).is(413).text()).contains("4 MiB");
    assertThat(api.post(SALE + "/items/import", " ".repeat((10 << 20) + 1)).is(413).text())
        .contains("10 MiB");
    api.patch(SALE, "{'name':" + "[".repeat(32) + "]".repeat(32) + "}")
        .isInvalid("depth (33)", "(32)");
    assertUntouched();
  }

  @Test
  void aBodyMayHaveAByteOrderMarkButNotEndlessValues() {
    String path = "/v1/campaigns/" + UUID.randomUUID();
    api.put(path, "{'items':[" + "0,".repeat(800_000) + "0]}").isInvalid("too complex");
    api.unchecked("PUT", path, "\uFEFF{'name':'a'}").is(201);
  }

  private void assertUntouched() {
    assertThat(api.get(SALE + "/events").each("events", "type"))
        .containsExactly("campaign.created");
  }
}
