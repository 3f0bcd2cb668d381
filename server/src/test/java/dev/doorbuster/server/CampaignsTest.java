package dev.doorbuster.server;

import static dev.doorbuster.testkit.NodeProcess.APP_TOKEN;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class CampaignsTest {
  private static final String FIVE = "{'items':[{'id':'a','stock':5}]}";

  @AutoClose private static final LocalNode NODE = new LocalNode();

  private final Client api = NODE.admin;

  @Test
  void aCampaignReadsBackAsItsSettings() {
    String body =
        """
        {'kind':'sale','name':'618 手机','timeZone':'Asia/Shanghai','startsAt':'2127-06-18T20:00:00',
         'endsAt':'2127-06-18T21:00:00','userLimit':2,'hold':'PT15M','rateLimit':{'limit':5,'window':'1s'},
         'items':[{'id':'z','name':'Phone','stock':1000000000000,'userLimit':1},{'id':'a','stock':0}]}
        """;
    String sale = api.campaign(body);
    Reply read =
        api.get(sale)
            .has("/name", "618 手机")
            .has("/state", "scheduled")
            .has("/startsAt", "2127-06-18T12:00:00Z")
            .has("/hold", "15m")
            .has("/rateLimit/algorithm", "fixed_window")
            .has("/items/0/available", 1_000_000_000_000L);
    assertThat(read.each("items", "id")).containsExactly("z", "a");
    api.get(sale + "/availability").has("/state", "scheduled").has("/items/1/available", 0);
    api.claim(sale, "u", "k").is(409, "not_started");
    api.put(sale, FIVE).is(409, "already_exists");
    api.patch(sale, "{'name':'Other'}").is(200);
    api.put(sale, body).is(200).has("/name", "Other");
  }

  @Test
  void aPatchKeepsTheCountsAndWhatItDoesNotName() {
    String sale =
        api.campaign(
            "{'userLimit':1,'rateLimit':{'limit':5,'window':'1h'},'items':[{'id':'a','stock':5}]}");
    String revision = api.get(sale).at("/revision");
    IntStream.range(0, 4).forEach(user -> api.claim(sale, "u" + user, "k").is(201));
    Reply patched =
        api.patch(
                sale,
                "{'revision':"
                    + revision
                    + ",'name':'New','userLimit':null,'rateLimit':{'limit':9}}")
            .has("/items/0/sold", 4)
            .has("/rateLimit/limit", 9)
            .has("/rateLimit/window", "1h");
    assertThat(patched.json().has("userLimit")).isFalse();
    api.patch(sale, "{'revision':" + revision + ",'name':'Late'}").is(409, "stale");
    api.patch(sale, "{'kind':'draw'}").isInvalid("kind");
    api.patch(sale, "{'items':[]}").isInvalid("items");
    api.patch(sale, "{'nmae':null}").isInvalid("nmae");
    api.patch(sale + "/items/a", "{'stock':9}").isInvalid("stock", "adjustment");
    api.patch(sale + "/items/a", "{'name':'A'}").has("/name", "A").has("/sold", 4);
    api.patch(sale + "/items/b", "{'name':'B'}").is(404, "not_found");
  }

  @Test
  void anAdjustmentAppliesOnceAndNeverTakesWhatIsSold() {
    String sale = api.campaign(FIVE);
    String adjust = sale + "/items/a/adjustments";
    api.post(adjust, "k1", "{'delta':5,'reason':'more'}").is(201).has("/stock", 10);
    api.post(adjust, "k1", "{'delta':5,'reason':'more'}").is(200).has("/stock", 10);
    api.post(adjust, "k1", "{'delta':6,'reason':'more'}").is(422, "key_reused");
    api.claim(sale, "u", "k").is(201);
    api.post(adjust, "k2", "{'delta':-10,'reason':'lost'}").is(409, "below_committed");
    api.post(adjust, "k3", "{'stock':1,'expectedStock':5,'reason':'count'}")
        .is(409, "stock_changed");
    api.post(adjust, "k3", "{'stock':1,'expectedStock':10,'reason':'count'}").is(201);
    api.claim(sale, "v", "k").is(409, "sold_out");
    api.post(adjust, "k4", "{'delta':1,'reason':'return'}").is(201);
    api.claim(sale, "v", "k").is(201);
    api.post(adjust, "k5", "{'stock':1}").isInvalid("expectedStock");
    api.post(adjust, "k5", "{'delta':1,'stock':1}").isInvalid("either");
    api.post(adjust, "{'delta':1}").isInvalid("Idempotency-Key");
  }

  @Test
  void pausedOnlyBarsStockEditsWhileOpen() {
    String sale = api.campaign("{'stockEdits':'paused_only','items':[{'id':'a','stock':5}]}");
    api.post(sale + "/items/a/adjustments", "k", "{'delta':1,'reason':'r'}").is(409, "not_paused");
    api.put(sale + "/items/b", "{'stock':1}").is(409, "not_paused");
    api.post(sale + "/pause", "").has("/state", "paused");
    api.claim(sale, "u", "k").is(409, "paused");
    api.post(sale + "/items/a/adjustments", "k", "{'delta':1,'reason':'r'}").is(201);
    api.put(sale + "/items/b", "{'stock':1}").is(201);
    api.put(sale + "/items/b", "{'stock':1}").is(200);
    api.put(sale + "/items/b", "{'stock':2}").is(409, "already_exists");
    api.post(sale + "/resume", "").has("/state", "open");
    api.claim(sale, "u", "k").is(201);
  }

  @Test
  void anImportIsAllOrNothing() {
    String sale = api.campaign(FIVE);
    api.post(sale + "/items/import?dryRun=true", "id,stock\nb,2\n").has("/items/0/id", "b");
    api.post(sale + "/items/import", "ID,SKU,Stock (north)\n1,b-c,2\n2,d,\n")
        .has("/questions/0/parameter", "idColumn")
        .has("/questions/0/choices/1", "SKU")
        .has("/questions/2/guess", "true")
        .isInvalid("idColumn", "stockUnit", "skipBlankStock");
    api.post(
            sale
                + "/items/import?dryRun=true&idColumn=SKU&stockUnit=1&skipBlankStock=true&encoding=UTF-8",
            "ID,SKU,Stock (north)\n1,b-c,2\n2,d,\n")
        .has("/items/0/id", "b-c")
        .has("/columns/id", "SKU")
        .has("/ignoredColumns/0", "ID")
        .has("/encoding", "UTF-8")
        .has("/skipped", 1);
    api.post(sale + "/items/import?dryrun=true", "id,stock\nb,2\n").isInvalid("dryrun");
    api.post(sale + "/items/import", "id,stock\nb,2\nc,1.5\n").isInvalid("row 3", "1.5");
    assertThat(api.get(sale).each("items", "id")).containsExactly("a");
    api.post(sale + "/items/import", "id,stock\nb,2\nc,1\n").is(200);
    assertThat(api.get(sale).each("items", "id")).containsExactly("a", "b", "c");
  }

  @Test
  void onlyAnEndedCampaignWithNoHoldsIsErased() {
    String sale = api.campaign("{'hold':'1h','items':[{'id':'a','stock':5}]}");
    String claim = api.claim(sale, "u", "k").at("/id");
    api.delete(sale).is(409, "not_ended");
    api.post(sale + "/end", "").has("/state", "ended");
    api.post(sale + "/end", "").is(200);
    api.post(sale + "/resume", "").is(409, "ended");
    api.claim(sale, "v", "k").is(409, "ended");
    api.delete(sale).is(409, "in_use");
    api.post(sale + "/claims/" + claim + "/confirm", "").is(200);
    api.send("DELETE", sale, "{'dryRun':true}").isInvalid("dryRun");
    api.send("DELETE", sale, "{'actor':'ann'}").is(204);
    for (String part : List.of("", "/availability", "/claims", "/events", "/audit", "/export")) {
      api.get(sale + part).is(410, "gone");
      api.get("/v1/campaigns/never" + part).is(404, "not_found");
    }
    api.claim(sale, "u", "k").is(410, "gone");
    api.put(sale, FIVE).is(410, "gone");
  }

  @Test
  void theFeedSaysWhoChangedWhatAndWhy() {
    String sale = api.campaign(FIVE);
    api.as(APP_TOKEN).claim(sale, "u", "k").is(201);
    api.post(sale + "/pause", "{'reason':'wrong price','actor':'李'}").is(200);
    api.post(sale + "/items/a/adjustments", "k", "{'delta':-1,'reason':'broken'}").is(201);
    api.put(sale + "/items/b", "{'stock':1}").is(201);
    Reply feed = api.get(sale + "/events");
    assertThat(feed.each("events", "seq")).containsExactly("1", "2", "3", "4", "5");
    assertThat(feed.each("events", "type"))
        .containsExactly(
            "campaign.created",
            "claim.confirmed",
            "campaign.paused",
            "item.adjusted",
            "item.added");
    feed.has("/events/1/role", "app").has("/events/3/data/stock", 4);
    Reply page = api.get(sale + "/events?after=2&limit=1").has("/events/0/role", "admin");
    assertThat(page.each("events", "actor")).containsExactly("李");
    page.has("/events/0/reason", "wrong price");
  }

  @Test
  void pagesOfCampaignsMissNone() {
    IntStream.range(0, 3).forEach(i -> api.campaign(FIVE));
    List<String> paged = new ArrayList<>();
    String after = "";
    while (after != null) {
      Reply page = api.get("/v1/campaigns?limit=2&after=" + after);
      paged.addAll(page.each("campaigns", "id"));
      after = page.json().get("next").textValue();
    }
    assertThat(paged)
        .hasSizeGreaterThan(2)
        .isEqualTo(api.get("/v1/campaigns").each("campaigns", "id"));
  }

  @Test
  void aLocalTimeIsReadInTheCampaignsZone() {
    api.get(api.campaign("{'timeZone':'Europe/Berlin','startsAt':'2027-03-29T10:00:00'}"))
        .has("/startsAt", "2027-03-29T08:00:00Z");
  }

  @Test
  void aCampaignTakesTenThousandItemsAndNoMore() {
    IntFunction<String> body =
        count ->
            IntStream.range(0, count)
                .mapToObj(i -> "{'id':'i" + i + "','stock':1}")
                .collect(Collectors.joining(",", "{'items':[", "]}"));
    api.put("/v1/campaigns/large", body.apply(10_001)).isInvalid("items", "10000");
    api.put("/v1/campaigns/large", body.apply(10_000)).is(201);
    api.put("/v1/campaigns/large/items/more", "{'stock':1}").isInvalid("10000");
    api.post("/v1/campaigns/large/end", "").is(200);
    api.delete("/v1/campaigns/large").is(204);
  }
}
