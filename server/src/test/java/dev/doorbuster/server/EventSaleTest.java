package dev.doorbuster.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.testkit.Await;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A whole event in one campaign: items' own times, shared limits, baskets and refunds. */
class EventSaleTest {
  private static final String ITEMS = "'items':[{'id':'a','stock':5},{'id':'b','stock':1}]";

  @AutoClose private static final LocalNode NODE = new LocalNode();

  private final Client api = NODE.admin;

  @Test
  void anItemHasItsOwnWindowInTheCampaignsZone() {
    String sale =
        api.campaign(
            """
        {'timeZone':'Asia/Shanghai','holdMax':'1h','hold':'15m','keepFor':'180d',
         'items':[{'id':'a','stock':5,'tags':['phone'],'startsAt':'2127-06-18T10:00:00'}]}
        """);
    api.get(sale)
        .has("/holdMax", "1h")
        .has("/keepFor", "180d")
        .has("/items/0/startsAt", "2127-06-18T02:00:00Z")
        .has("/items/0/tags/0", "phone");
    api.claim(sale, "u", "k").is(409, "not_started").has("/item", "a");
    api.put(sale + "/items/b", "{'stock':1,'endsAt':'2127-06-18T22:00:00'}")
        .is(201)
        .has("/endsAt", "2127-06-18T14:00:00Z");
    api.patch(sale + "/items/a", "{'startsAt':null,'endsAt':'2020-01-01T08:00:00'}")
        .has("/endsAt", "2020-01-01T00:00:00Z");
    api.claim(sale, "u", "k").is(409, "ended").has("/item", "a");
    api.patch(sale + "/items/a", "{'endsAt':null}").is(200);
    api.claim(sale, "u", "k").is(201);
    api.patch(sale + "/items/a", "{'tags':['case']}").is(409, "in_use");
  }

  @Test
  void pacedStockSaysWhenMoreComes() {
    Instant from = Instant.ofEpochSecond(Instant.now().getEpochSecond() - 60);
    String sale =
        api.campaign(
            "{'items':[{'id':'a','stock':5,'release':{'from':'%s','every':'4h','units':1}}]}"
                .formatted(from));
    api.get(sale + "/availability").has("/items/0/available", 1).has("/items/0/unreleased", 4);
    api.claim(sale, "u", "k").is(201);
    api.claim(sale, "v", "k")
        .is(409, "sold_out")
        .has("/nextReleaseAt", from.plus(Duration.ofHours(4)));
    api.patch(sale + "/items/a", "{'release':{'units':2}}")
        .has("/release/every", "4h")
        .has("/available", 1);
  }

  @Test
  void aLimitOnADeviceHoldsAcrossUsersAndShowsNoDevice() {
    String sale = api.campaign("{'limits':[{'id':'device','per':'device','max':1}]," + ITEMS + "}");
    String claim = "{'user':'%s','item':'a','identities':{'device':%s}}";
    api.claim(sale, "u", "k").isInvalid("device");
    api.post(sale + "/claims", "k", claim.formatted("u", "31415926535")).is(201);
    Reply refused =
        api.post(sale + "/claims", "k", claim.formatted("v", "'31415926535'"))
            .is(409, "user_limit")
            .has("/limit", "device");
    assertThat(refused.text() + api.get(sale + "/events").text()).doesNotContain("31415926535");
    api.patch(sale, "{'limits':[{'id':'device','per':'device','max':2}]}").has("/limits/0/max", 2);
    api.post(sale + "/claims", "k", claim.formatted("v", "'31415926535'")).is(201);
  }

  @Test
  void aBasketIsGrantedAndConfirmedWhole() {
    String sale = api.campaign("{'hold':'15m'," + ITEMS + "}");
    Reply refused = basket(sale, "k", "{'item':'a'},{'item':'b','quantity':2}").is(409, "sold_out");
    assertThat(refused.has("/lines/0/code", "sold_out").each("lines", "item")).containsExactly("b");

    String lines = "{'item':'a'},{'item':'b'},{'item':'a','quantity':2}";
    Reply made = basket(sale, "k", lines).is(201).has("/state", "held").has("/reference", 17);
    assertThat(made.each("claims", "quantity")).containsExactly("3", "1");
    assertThat(made.each("claims", "basket")).containsOnly(made.at("/id"));
    basket(sale, "k", lines).is(200).has("/id", made.at("/id"));
    basket(sale, "k", "{'item':'a'}").is(422, "key_reused");
    api.claim(sale, "u", "k").is(422, "key_reused");

    assertThat(api.get(sale + "/claims?item=b").each("claims", "item")).containsExactly("b");

    String basket = sale + "/baskets/" + made.at("/id");
    assertThat(
            Instant.parse(api.post(basket + "/extend", "{'hold':'1h'}").is(200).at("/expiresAt")))
        .isAfter(Instant.parse(made.at("/expiresAt")));
    api.post(sale + "/claims/" + made.at("/claims/1/id") + "/cancel", "").is(200);
    assertThat(api.post(basket + "/confirm", "").has("/state", "confirmed").each("claims", "state"))
        .containsExactly("confirmed", "cancelled");
    api.post(basket + "/cancel", "").is(409, "claim_confirmed");
    api.post(basket + "/cancel", "{'refund':true}").is(200);
    api.get(basket).has("/state", "cancelled");
    api.post(basket + "/confirm", "").is(409, "claim_cancelled");
    basket(sale, "k", lines).is(200).has("/state", "cancelled");
    api.get(sale + "/baskets/none").is(404);
    assertThat(api.get(sale + "/events").each("events", "type")).contains("claim.extended");
    api.get(sale + "/audit").has("/balanced", true);
  }

  @Test
  void aFullBasketOfLongIdsFitsItsBody() {
    StringBuilder items = new StringBuilder();
    StringBuilder lines = new StringBuilder();
    for (int i = 0; i < 50; i++) {
      String id = "\\u74f6".repeat(42) + i;
      items.append(i == 0 ? "" : ",").append("{'id':'").append(id).append("','stock':1}");
      lines.append(i == 0 ? "" : ",").append("{'item':'").append(id).append("','quantity':1}");
    }
    basket(api.campaign("{'items':[" + items + "]}"), "k", lines.toString()).is(201);
  }

  @Test
  void aHoldThatHasRunOutCannotBeExtended() {
    String sale = api.campaign("{'hold':'1ms'," + ITEMS + "}");
    String claim = sale + "/claims/" + api.claim(sale, "u", "k").at("/id");
    Await.until(() -> api.get(claim).at("/state").equals("expired"));
    api.post(claim + "/extend", "{'hold':'10m'}").is(409, "hold_expired");
    api.post(claim + "/extend", "{}").isInvalid("hold", "missing");
  }

  @Test
  void unitsAreRefundedOneByOne() {
    String sale = api.campaign("{'hold':'15m'," + ITEMS + "}");
    String claim =
        sale
            + "/claims/"
            + api.post(sale + "/claims", "k", "{'user':'u','item':'a','quantity':3}").at("/id");
    String refunds = claim + "/refunds";
    api.post(refunds, "1", "{'quantity':1}").is(409, "not_confirmed");
    api.post(claim + "/confirm", "").is(200);
    api.post(refunds, "1", "{'quantity':1}").is(201).has("/refunded", 1).has("/quantity", 3);
    api.post(refunds, "1", "{'quantity':1}").is(200).has("/refunded", 1);
    api.post(refunds, "1", "{'quantity':2}").is(422, "key_reused");
    api.post(refunds, "2", "{'quantity':3}").is(409, "over_refund");
    api.post(refunds, "2", "{'quantity':2,'restock':false}").is(201).has("/state", "cancelled");

    api.get(sale).has("/items/0/stock", 3).has("/items/0/available", 3);
    Reply events = api.get(sale + "/events?after=3");
    assertThat(events.each("events", "type"))
        .containsExactly("claim.partly_refunded", "claim.refunded", "item.adjusted");
    events
        .has("/events/0/data/units", 1)
        .has("/events/0/data/restock", true)
        .has("/events/0/by", "admin");
    events.has("/events/1/data/units", 2).has("/events/1/data/restock", false);
  }

  @Test
  void onlyAnItemThatWasNeverClaimedCanBeRemoved() {
    String sale = api.campaign("{" + ITEMS + "}");
    api.claim(sale, "u", "k").is(201);
    api.delete(sale + "/items/a").is(409, "in_use");
    api.delete(sale + "/items/b").is(204);
    api.delete(sale + "/items/b").is(404);
    assertThat(api.get(sale + "/availability").each("items", "id")).containsExactly("a");
    api.get(sale + "/events?after=2")
        .has("/events/0/type", "item.removed")
        .has("/events/0/data/id", "b");
  }

  @Test
  void aUserIsFoundInEveryCampaignThatTheKeySees() {
    String user = UUID.randomUUID() + "/鲍";
    String sale = api.campaign("{'hold':'15m','waitlist':true," + ITEMS + "}");
    String draw = api.campaign("{'kind':'draw'}");
    api.claim(sale, user, "k").is(201);
    api.post(sale + "/entries", "e", "{'user':'" + user + "','item':'b','quantity':2}").is(201);
    api.post(draw + "/draws", "k", "{'user':'" + user + "'}").is(201);
    String drawId = draw.substring(draw.lastIndexOf('/') + 1);

    String path = "/v1/users/" + user.replace("/鲍", "%2F%E9%B2%8D");
    api.get(path)
        .has("/claims/0/item", "a")
        .has("/entries/0/item", "b")
        .has("/draws/0/campaign", drawId)
        .has("/next", null);
    Reply scoped = api.as(api.key("viewer", ",'campaigns':['" + drawId + "']")).get(path);
    assertThat(scoped.each("draws", "user")).containsExactly(user);
    assertThat(scoped.each("claims", "user")).isEmpty();
    assertThat(scoped.each("entries", "user")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      {'user':'u'}                                                   | lines
      {'user':'u','lines':[]}                                        | lines
      {'user':'u','lines':[{'item':'a','qty':1}]}                    | lines[0].qty
      {'user':'u','lines':[{'item':'a'},{'item':'a','quantity':0}]}  | lines[1].quantity
      {'user':'u','lines':[{'item':'a'}],'identities':{'device':[]}} | identities.device
      """)
  void aBadBasketIsRefusedByItsField(String body, String field) {
    api.post(api.campaign("{" + ITEMS + "}") + "/baskets", "k", body)
        .is(400, "invalid")
        .has("/field", field);
  }

  private Reply basket(String sale, String key, String lines) {
    return api.post(sale + "/baskets", key, "{'user':'u','reference':17,'lines':[" + lines + "]}");
  }

  @Test
  void aSaleIsPostponedWithItsSessionsAndNeverEndedByAWrongYear() {
    String sale =
        api.campaign(
            "{'startsAt':'2127-06-18T10:00:00','items':[{'id':'a','stock':1,'endsAt':'2127-06-18T12:00:00'}]}");
    api.patch(sale, "{'startsAt':null,'endsAt':'2020-06-18T10:00:00'}").isInvalid("has passed");
    api.patch(sale, "{'startsAt':'2127-06-19T10:00:00'}").isInvalid("shiftItems");
    api.patch(sale, "{'startsAt':'2127-06-19T10:00:00','shiftItems':true}")
        .is(200)
        .has("/items/0/endsAt", "2127-06-19T12:00:00Z");
    api.post(sale + "/end", "{'abandon':true}").is(200).has("/state", "ended");
  }
}
