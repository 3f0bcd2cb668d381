package dev.doorbuster.server;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.testkit.Await;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** What the kept ledgers hold: for each part, how it was written and how it must go on. */
final class KeptCampaigns {
  record Part(String since, Consumer<KeptCampaigns> write, Consumer<KeptCampaigns> goOn) {}

  /** A ledger has the parts of every release up to its own. Add parts, and change no writing. */
  static final List<Part> PARTS =
      List.of(
          new Part("0.1.0", KeptCampaigns::sale, KeptCampaigns::saleGoesOn),
          new Part("0.1.0", KeptCampaigns::draws, KeptCampaigns::drawGoesOn),
          new Part("0.1.0", KeptCampaigns::policy, KeptCampaigns::policyGoesOn),
          new Part("0.2.0", KeptCampaigns::moreOnBoth, KeptCampaigns::moreGoesOn),
          new Part("0.2.0", KeptCampaigns::plain, KeptCampaigns::plainGoesOn),
          new Part("0.2.0", KeptCampaigns::event, KeptCampaigns::eventGoesOn),
          new Part("0.2.0", KeptCampaigns::waitlist, KeptCampaigns::waitlistGoesOn),
          new Part("0.2.0", KeptCampaigns::raffles, KeptCampaigns::rafflesGoOn),
          new Part("0.2.0", KeptCampaigns::wheels, KeptCampaigns::wheelGoesOn),
          new Part("0.2.0", KeptCampaigns::large, KeptCampaigns::largeGoesOn),
          new Part("0.2.0", KeptCampaigns::oddOnes, KeptCampaigns::oddOnesGoOn));

  static final String SALE = "/v1/campaigns/sale";
  private static final String LIVE = "/v1/campaigns/live";
  private static final String ENDED = "/v1/campaigns/ended";
  private static final String PLAIN = "/v1/campaigns/plain";
  private static final String EVENT = "/v1/campaigns/event";
  private static final String LINE = "/v1/campaigns/line";
  private static final String DRAWN = "/v1/campaigns/raffle-drawn";
  private static final String CLOSED = "/v1/campaigns/raffle-closed";
  private static final String OPEN = "/v1/campaigns/raffle-open";
  private static final String WHEEL = "/v1/campaigns/wheel";
  private static final String LARGE = "/v1/campaigns/large";
  private static final String ODD = "/v1/campaigns/odd";
  private static final String GONE = "/v1/campaigns/gone";

  private static final String NEW_SALE =
      "{'name':'双十一 \\u0022A\\u0022','timeZone':'Asia/Shanghai','userLimit':3,'hold':'1s',"
          + "'items':[{'id':'a','name':'手机','stock':9,'userLimit':2},{'id':'b','stock':3}]}";
  private static final String NEW_DRAW =
      "{'kind':'draw','chances':{'total':2},'fallback':'coupon',"
          + "'items':[{'id':'mug','stock':2,'probability':0.5},{'id':'coupon','stock':1}]}";
  private static final String NEW_EVENT =
      """
      {'timeZone':'Asia/Shanghai','hold':'1s','holdMax':'366d','keepFor':'30d',
       'limits':[{'id':'one-phone','max':1,'tag':'phone'},{'id':'device','per':'device','max':6},
                 {'id':'daily','max':50,'every':'day'},{'id':'gift','max':1,'tag':'gift','refill':false}],
       'items':[{'id':'black','stock':9,'tags':['phone']},{'id':'white','stock':9,'tags':['phone']},
                {'id':'壳 A/B','stock':40},{'id':'gift','stock':9,'tags':['gift']},{'id':'dropped','stock':1},
                {'id':'later','stock':5,'startsAt':'2998-01-01T00:00:00Z','endsAt':'2999-01-01T00:00:00Z'},
                {'id':'paced','stock':5,'release':{'from':'2998-01-01T00:00:00Z','every':'1d','units':2}}]}
      """;
  private static final String NEW_WHEEL =
      """
      {'kind':'draw','hold':'366d','chances':{'total':12},'fallback':'coupon','oddsEdits':'paused_only',
       'tiers':['vip'],'guarantee':{'after':4,'item':'mug'},'limits':[{'id':'big','max':2,'tag':'big'}],
       'items':[{'id':'tv','stock':9,'probability':0,'tiers':{'vip':1},'tags':['big'],
                 'release':{'from':'2020-01-01T00:00:00Z','every':'1d','units':1,'secret':true}},
                {'id':'mug','stock':50},{'id':'coupon','stock':99}]}
      """;
  private static final String CASE = "壳 A/B";

  private final Client client;

  KeptCampaigns(Client client) {
    this.client = client;
  }

  private void sale() {
    client.put(SALE, NEW_SALE).is(201);
    String expired = claim(SALE, "expired");
    String late = claim(SALE, "late");
    awaitExpiry(late);
    client.get(expired).has("/state", "expired");
    client.post(late + "/confirm", "{'ifAvailable':true}").is(200);
    client.patch(SALE, "{'hold':'366d','reason':'盘点','actor':'ops'}").is(200);
    client.post(claim(SALE, "cancelled") + "/cancel", "").is(200);
    String refunded = claim(SALE, "refunded");
    client.post(refunded + "/confirm", "").is(200);
    client.post(refunded + "/cancel", "{'refund':true}").is(200);
    for (String item : List.of("a", "b")) {
      String body = "{'user':'鲍勃😀','item':'%s','quantity':%d,'reference':'order-17'}";
      Reply made =
          client.post(SALE + "/claims", item, body.formatted(item, item.equals("a") ? 2 : 1));
      client.post(SALE + "/claims/" + made.is(201).at("/id") + "/confirm", "").is(200);
    }
    client.post(SALE + "/items/a/adjustments", "restock", "{'delta':1}").is(201);
    claim(SALE, "held");
  }

  private void saleGoesOn() {
    client.put(SALE, NEW_SALE).is(200);
    client.claim(SALE, "late", "k").is(200).has("/state", "confirmed");
    client.claim(SALE, "expired", "k").is(200).has("/state", "expired");
    client.claim(SALE, "cancelled", "k").is(200).has("/state", "cancelled");
    client.post(SALE + "/items/a/adjustments", "restock", "{'delta':1}").is(200);
    ask(SALE, "late", "k", "b", 1).is(422, "key_reused");
    ask(SALE, "鲍勃😀", "more", "b", 1).is(409, "user_limit");
    ask(SALE, "late", "more", "a", 2).is(409, "user_limit");
    ask(SALE, "refunded", "more", "a", 2).is(201);
    ask(SALE, "new", "k", "b", 3).is(409, "sold_out");
    client.post(find(SALE, "held", "k") + "/confirm", "").is(200).has("/state", "confirmed");
  }

  private void draws() {
    for (String campaign : List.of(LIVE, ENDED)) {
      client.put(campaign, NEW_DRAW).is(201);
      client.post(campaign + "/chances", "gift", "{'user':'ann','count':2}").is(201);
      List.of("1", "2", "3").forEach(key -> spin(campaign, "ann", key).is(201));
      List.of("1", "2").forEach(key -> spin(campaign, "bo", key).is(201));
    }
    client.post(ENDED + "/end", "").is(200);
  }

  private void drawGoesOn() {
    spin(LIVE, "bo", "2").is(200).has("/number", 2);
    spin(LIVE, "bo", "3").is(409, "no_chances");
    client.post(LIVE + "/chances", "gift", "{'user':'ann','count':2}").is(200);
    spin(LIVE, "ann", "4").is(201).has("/chancesLeft", 0);
    spin(ENDED, "ann", "4").is(409, "ended");
  }

  private void policy() {
    client.put("/v1/limits/sms", "{'rules':[{'limit':2,'window':'1d'}]}").is(201);
  }

  private void policyGoesOn() {
    for (int status : new int[] {200, 200, 429}) {
      client.post("/v1/limits/sms/acquire", "{'key':'ann'}").is(status);
    }
  }

  /** In an upgraded ledger, the sale takes on the new format here and the draw keeps the old. */
  private void moreOnBoth() {
    claim(SALE, "before");
    client.put(SALE + "/items/c", "{'stock':9,'tags':['new']}").is(201);
    client.patch(SALE, "{'limits':[{'id':'new','max':2,'tag':'new'}]}").is(200);
    basket(SALE, "before", "cart", "c:1").is(201);
    spin(LIVE, "cy", "1").is(201);
  }

  private void moreGoesOn() {
    ask(SALE, "before", "over", "c", 2).is(409, "user_limit");
    ask(SALE, "before", "third", "c", 1).is(201);
    ask(SALE, "before", "fourth", "b", 1).is(409, "user_limit");
    spin(LIVE, "cy", "2").is(201).has("/number", 2).has("/chancesLeft", 0);
  }

  /** A crowd that shares rows, unless the ledger is an upgraded one. */
  private void plain() {
    client.put(PLAIN, "{'hold':'366d','userLimit':2,'items':[{'id':'a','stock':26}]}").is(201);
    List<String> claims =
        IntStream.range(0, 24).parallel().mapToObj(i -> claim(PLAIN, "crowd" + i)).toList();
    claims.subList(0, 16).parallelStream().forEach(c -> client.post(c + "/confirm", "").is(200));
    client.post(claims.get(16) + "/cancel", "").is(200);
    client.post(PLAIN + "/pause", "").is(200);
  }

  private void plainGoesOn() {
    client.claim(PLAIN, "new", "k").is(409, "paused");
    client.post(PLAIN + "/resume", "").is(200);
    ask(PLAIN, "crowd0", "more", "a", 2).is(409, "user_limit");
    ask(PLAIN, "crowd20", "more", "a", 2).is(409, "user_limit");
    ask(PLAIN, "crowd16", "more", "a", 2).is(201);
    ask(PLAIN, "new", "k", "a", 2).is(409, "sold_out").has("/available", 1).has("/held", 9);
    client.post(find(PLAIN, "crowd20", "k") + "/cancel", "").is(200);
    client.post(find(PLAIN, "crowd21", "k") + "/confirm", "").is(200);
    ask(PLAIN, "crowd20", "more", "a", 2).is(201);
  }

  private void event() {
    client.put(EVENT, NEW_EVENT).is(201);
    basket(EVENT, "slow", "cart", "black:1", CASE + ":2", "gift:1").is(201);
    String late = basket(EVENT, "late", "cart", "white:1", CASE + ":1").is(201).at("/id");
    awaitExpiry(EVENT + "/baskets/" + late);
    client.post(EVENT + "/baskets/" + late + "/confirm", "{'ifAvailable':true}").is(200);
    client.patch(EVENT, "{'hold':'330d'}").is(200);
    client.delete(EVENT + "/items/dropped").is(204);
    client.patch(EVENT + "/items/black", "{'name':'Black'}").is(200);

    Reply paid = basket(EVENT, "ann", "cart", "black:1", CASE + ":4", "gift:1").is(201);
    client.post(EVENT + "/baskets/" + paid.at("/id") + "/confirm", "").is(200);
    Client support = client.as(client.key("support", ",'campaigns':['event']"));
    String cases = EVENT + "/claims/" + paid.at("/claims/1/id") + "/refunds";
    support.post(cases, "r1", "{'quantity':1,'actor':'Li','reason':'退货'}").is(201);
    support.post(cases, "r2", "{'quantity':1,'restock':false}").is(201);
    String gift = EVENT + "/claims/" + paid.at("/claims/2/id") + "/refunds";
    support.post(gift, "r1", "{'quantity':1,'restock':false}").is(201);

    Reply held = basket(EVENT, "bo", "cart", "white:1", CASE + ":2", "gift:1").is(201);
    for (String hold : List.of("{'hold':'340d'}", "{'hold':'350d'}")) {
      support.post(EVENT + "/baskets/" + held.at("/id") + "/extend", hold).is(200);
    }
    support.post(EVENT + "/claims/" + held.at("/claims/2/id") + "/cancel", "").is(200);
    ask(EVENT, "single", "k", "black", 1).is(201);
    importEarlierBuyers().has("/imported", 5);
  }

  private Reply importEarlierBuyers() {
    String file =
        """
        user,item,key,quantity,state,refunded,reference,createdAt
        old,black,o-1,1,confirmed,,shop-1,2020-06-18T12:00:00Z
        old,壳 A/B,o-1,3,confirmed,1,shop-1,2020-06-18T12:00:00Z
        gave-up,white,o-2,1,cancelled,,,2020-06-18T12:00:00Z
        gave-up,white,o-3,1,expired,,,2020-06-18T12:00:00Z
        paying,white,o-4,1,held,,,
        """;
    return client.send("POST", EVENT + "/claims/import", file, "Content-Type", "text/csv").is(200);
  }

  private void eventGoesOn() {
    client.put(EVENT, NEW_EVENT).is(200);
    importEarlierBuyers().has("/imported", 0).has("/skipped", 5);
    for (String user : List.of("ann", "bo", "late", "single", "old", "paying")) {
      ask(EVENT, user, "phone", "white", 1).is(409, "user_limit").has("/limit", "one-phone");
    }
    for (String user : List.of("ann", "bo", "slow")) {
      ask(EVENT, user, "gift", "gift", 1).is(409, "user_limit").has("/limit", "gift");
    }
    ask(EVENT, "slow", "phone", "white", 1).is(201);
    ask(EVENT, "gave-up", "phone", "white", 1).is(201);
    String friend = "{'user':'friend','item':'%s','quantity':%d,'identities':{'device':'of-ann'}}";
    client.post(EVENT + "/claims", "k", friend.formatted(CASE, 4)).has("/limit", "device");
    client.post(EVENT + "/claims", "k", friend.formatted(CASE, 3)).is(201);
    ask(EVENT, "new", "k", "later", 1).is(409, "not_started");
    ask(EVENT, "new", "k", "paced", 1).is(409, "sold_out");
    ask(EVENT, "new", "k", "dropped", 1).is(404, "not_found");

    Reply paid = basket(EVENT, "ann", "cart", "black:1", CASE + ":4", "gift:1").is(200);
    basket(EVENT, "ann", "cart", "black:1").is(422, "key_reused");
    String cases = EVENT + "/claims/" + paid.at("/claims/1/id") + "/refunds";
    client.post(cases, "r2", "{'quantity':1,'restock':false}").is(200).has("/refunded", 2);
    client.post(cases, "r1", "{'quantity':2}").is(422, "key_reused");
    client.post(cases, "r3", "{'quantity':3}").is(409, "over_refund");
    client.post(cases, "r3", "{'quantity':2}").is(201).has("/state", "cancelled");
    client.post(EVENT + "/claims", "freed", friend.formatted(CASE, 2)).is(201);

    String held = basket(EVENT, "bo", "cart", "white:1", CASE + ":2", "gift:1").is(200).at("/id");
    Reply confirmed = client.post(EVENT + "/baskets/" + held + "/confirm", "").is(200);
    assertThat(confirmed.each("claims", "state"))
        .containsExactly("confirmed", "confirmed", "cancelled");
    client.post(find(EVENT, "single", "k") + "/cancel", "").is(200);
    ask(EVENT, "single", "phone", "white", 1).is(201);
    client.put(EVENT + "/items/dropped", "{'stock':1}").is(201);
  }

  private void waitlist() {
    client
        .put(
            LINE,
            "{'waitlist':true,'hold':'366d','userLimit':2,'limits':[{'id':'d','per':'device','max':2}],"
                + "'items':[{'id':'a','stock':2},{'id':'b','stock':2}]}")
        .is(201);
    String first = LINE + "/claims/" + ask(LINE, "first", "k", "a", 2).is(201).at("/id");
    enter(LINE, "greedy", 1).is(201);
    ask(LINE, "greedy", "k", "b", 2).is(201);
    client.delete(LINE + "/entries/" + enter(LINE, "left", 1).is(201).at("/id")).is(204);
    List.of("paid", "offered").forEach(user -> enter(LINE, user, 1).is(201));
    enter(LINE, "pair", 2).is(201);
    List.of("next", "last").forEach(user -> enter(LINE, user, 1).is(201));
    client.post(first + "/cancel", "").is(200);
    client.post(offer(LINE, "paid", 1) + "/confirm", "").is(200);
  }

  private void waitlistGoesOn() {
    enter(LINE, "greedy", 1).is(200).has("/state", "skipped");
    enter(LINE, "left", 1).is(200).has("/state", "withdrawn");
    client.post(LINE + "/entries", "again", request("last", "a", 1)).is(409, "already_entered");
    String friend = "{'user':'friend','item':'a','identities':{'device':'of-pair'}}";
    client.post(LINE + "/entries", "k", friend).is(409, "user_limit");
    client.post(offer(LINE, "offered", 1) + "/cancel", "").is(200);
    offer(LINE, "next", 1);
    client.get(LINE + "/entries/" + enter(LINE, "last", 1).at("/id")).has("/position", 2);
    client.post(LINE + "/items/a/adjustments", "more", "{'delta':2}").is(201);
    offer(LINE, "pair", 2);
    ask(LINE, "new", "k", "a", 1).is(409, "sold_out");
    client.post(LINE + "/end", "").is(200);
    enter(LINE, "last", 1).is(200).has("/state", "lapsed");
  }

  private void raffles() {
    String raffle =
        "{'hold':'366d','userLimit':1,'raffle':{'closesAt':'%s','source':'the lottery'},"
            + "'items':[{'id':'a','stock':2}]}";
    Instant soon = Instant.now().plusSeconds(8);
    for (String campaign : List.of(DRAWN, CLOSED, OPEN)) {
      client.put(campaign, raffle.formatted(campaign.equals(OPEN) ? "2999-01-01T00:00:00Z" : soon));
      List.of("ann", "bo", "cy", "di").forEach(user -> enter(campaign, user, 1).is(201));
      client.post(campaign + "/entries", "k", "{'user':'heavy','item':'a','weight':3}").is(201);
      client.delete(campaign + "/entries/" + enter(campaign, "left", 1).at("/id")).is(204);
    }
    Await.until(() -> client.get(CLOSED).text().contains("entriesHash\":\""));
    drawRaffle(DRAWN);
    enter(DRAWN, "after", 1).is(201);
  }

  private void drawRaffle(String campaign) {
    client.post(campaign + "/raffle", "{'randomness':'04 11 23'}").is(200);
    Await.until(() -> client.get(campaign + "/claims").each("claims", "id").size() == 2);
  }

  private void rafflesGoOn() {
    client.post(OPEN + "/raffle", "{'randomness':'1'}").is(409, "not_closed");
    client.post(OPEN + "/entries", "again", request("ann", "a", 1)).is(409, "already_entered");
    enter(OPEN, "new", 1).is(201);
    enter(CLOSED, "new", 1).is(409, "not_started");
    drawRaffle(CLOSED);
    for (String campaign : List.of(DRAWN, CLOSED)) {
      client.post(campaign + "/items/a/adjustments", "more", "{'delta':3}").is(201);
      List<String> order =
          client
              .get(campaign + "/proof")
              .text()
              .lines()
              .map(Reply::parse)
              .filter(line -> line.has("place"))
              .map(line -> line.get("user").asText())
              .toList();
      assertThat(client.get(campaign + "/claims").each("claims", "user")).isEqualTo(order);
    }
    enter(DRAWN, "after", 1).is(200).has("/state", "waiting");
  }

  private void wheels() {
    for (String campaign : List.of(WHEEL, WHEEL + "-ended")) {
      client.put(campaign, NEW_WHEEL).is(201);
      client.post(campaign + "/chances", "gift", "{'user':'ann','count':2}").is(201);
      client.post(campaign + "/draws/batch", "ten", "{'user':'ann','count':10}").is(201);
      client.post(campaign + "/draws/batch", "three", "{'user':'ann','count':3}").is(201);
      client.post(campaign + "/draws", "1", "{'user':'vip','tier':'vip'}").is(201);
      client.post(find(campaign, "vip", "1") + "/confirm", "").is(200);
      spin(campaign, "once", "1").is(201).has("/prize", "coupon");
      client.post(campaign + "/pause", "").is(200);
      client.patch(campaign, "{'tiers':['vip','gold']}").is(200);
      client.post(campaign + "/resume", "").is(200);
    }
    client.post(WHEEL + "-ended/end", "").is(200);
  }

  /** Only a tier can win by its roll, so all else follows from the guarantee and the limit. */
  private void wheelGoesOn() {
    String batch = WHEEL + "/draws/batch";
    assertThat(
            client.post(batch, "ten", "{'user':'ann','count':10}").is(200).each("draws", "prize"))
        .hasSize(10);
    client.post(batch, "two", "{'user':'ann','count':2}").is(409, "no_chances");
    client.post(WHEEL + "/chances", "more", "{'user':'ann','count':1}").is(201);
    assertThat(client.post(batch, "two", "{'user':'ann','count':2}").is(201).each("draws", "prize"))
        .containsExactly("coupon", "mug");
    assertThat(client.post(batch, "2", "{'user':'once','count':4}").is(201).each("draws", "prize"))
        .containsExactly("coupon", "coupon", "coupon", "mug");
    Reply vip = client.post(batch, "2", "{'user':'vip','count':2,'tier':'vip'}").is(201);
    assertThat(vip.each("draws", "prize")).containsExactly("tv", "coupon");
  }

  /** With over 64 items, the campaign's own events are stored without them. */
  private void large() {
    String items =
        IntStream.range(0, 66).mapToObj("{'id':'%d','stock':3}"::formatted).collect(joining(","));
    client.put(LARGE, "{'items':[{'id':'a','stock':3,'tags':['t']}," + items + "]}").is(201);
    claim(LARGE, "ann");
    client.post(LARGE + "/pause", "").is(200);
    client.post(LARGE + "/items/1/adjustments", "k", "{'delta':4}").is(201);
    client.delete(LARGE + "/items/2").is(204);
    client.post(LARGE + "/resume", "").is(200);
    claim(LARGE, "bo");
  }

  private void largeGoesOn() {
    String past = client.get(LARGE + "/events?after=5&limit=1").text();
    assertThat(past).contains("campaign.resumed");
    ask(LARGE, "cy", "k", "3", 3).is(201);
    claim(LARGE, "cy2");
    client.claim(LARGE, "di", "k").is(409, "sold_out");
    assertThat(client.get(LARGE + "/events?after=5&limit=1").text()).isEqualTo(past);
  }

  /** What the release accepted and a later one may refuse, and what was deleted. */
  private void oddOnes() {
    client
        .put(
            ODD,
            """
            {'waitlist':true,'hold':'366d','startsAt':'2998-01-01T00:00:00Z','endsAt':'2998-06-01T00:00:00Z',
             'rateLimit':{'limit':100,'window':'1m'},'stockEdits':'paused_only',
             'limits':[{'id':'phone','max':1,'tag':'phone'}],
             'items':[{'id':'a','stock':1,'tags':['phone']},{'id':'b','stock':1,'tags':['Phone']},
                      {'id':'never','stock':1,'startsAt':'2999-01-01T00:00:00Z'}]}
            """)
        .is(201);
    client.delete(ODD + "/entries/" + enter(ODD, "ann", 1).is(201).at("/id")).is(204);
    client.patch(ODD, "{'waitlist':false}").is(200);
    client.put(GONE, "{'items':[{'id':'a','stock':1}]}").is(201);
    client.post(GONE + "/end", "").is(200);
    Await.until(() -> client.delete(GONE).status() == 204);
    String rules = "[{'name':'m','algorithm':'token_bucket','limit':1,'window':'1d','burst':2}]";
    client.put("/v1/limits/api", "{'whenRedisDown':'allow','shadow':true,'rules':" + rules + "}");
  }

  private void oddOnesGoOn() {
    ask(ODD, "ann", "k", "a", 1).is(409, "not_started");
    client.post(ODD + "/pause", "").is(200);
    client.patch(ODD, "{'name':'Odd'}").is(200);
    client.get(GONE).is(410, "gone");
    client.put(GONE, "{'items':[{'id':'a','stock':1}]}").is(410, "gone");
  }

  private String claim(String campaign, String user) {
    return campaign + "/claims/" + client.claim(campaign, user, "k").is(201).at("/id");
  }

  private String find(String campaign, String user, String key) {
    Reply found = client.get(campaign + "/claims?user=" + user + "&key=" + key);
    return campaign + "/claims/" + found.at("/claims/0/id");
  }

  private Reply ask(String campaign, String user, String key, String item, int quantity) {
    return client.post(campaign + "/claims", key, request(user, item, quantity));
  }

  private Reply enter(String campaign, String user, int quantity) {
    return client.post(campaign + "/entries", "wait", request(user, "a", quantity));
  }

  private String offer(String campaign, String user, int quantity) {
    Reply entry = enter(campaign, user, quantity).is(200).has("/state", "served");
    return campaign + "/claims/" + entry.at("/claim/id");
  }

  private static String request(String user, String item, int quantity) {
    return "{'user':'%s','item':'%s','quantity':%d,'identities':{'device':'of-%1$s'}}"
        .formatted(user, item, quantity);
  }

  /** Each line is {@code item:quantity}. */
  private Reply basket(String campaign, String user, String key, String... lines) {
    String cart =
        String.join(",", lines).replaceAll("([^:,]+):(\\d+)", "{'item':'$1','quantity':$2}");
    String body =
        "{'user':'%s','lines':[%s],'reference':'r-%1$s','identities':{'device':'of-%1$s'}}";
    return client.post(campaign + "/baskets", key, body.formatted(user, cart));
  }

  private Reply spin(String campaign, String user, String key) {
    return client.post(campaign + "/draws", key, "{'user':'" + user + "'}");
  }

  private void awaitExpiry(String path) {
    Await.until(() -> client.get(path).at("/state").equals("expired"));
  }
}
