package dev.doorbuster.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.security.MessageDigest;
import java.time.Instant;
import java.util.HexFormat;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class DrawsTest {
  @AutoClose private static final LocalNode NODE = new LocalNode();

  private final Client api = NODE.admin;

  @Test
  void aDrawSpendsOneChanceAndItsRepeatNone() {
    String draw =
        api.campaign(
            """
            {'kind':'draw','chances':{'total':2},'fallback':'coupon',
             'items':[{'id':'phone','stock':1,'probability':1},{'id':'coupon','stock':1}]}
            """);
    String draws = draw + "/draws";
    Reply won =
        api.post(draws, "1", "{'user':'u'}").is(201).has("/prize", "phone").has("/chancesLeft", 1);
    api.post(draws, "1", "{'user':'u'}")
        .is(200)
        .has("/roll", won.at("/roll"))
        .has("/claim/item", "phone");
    api.post(draws, "2", "{'user':'u'}").has("/prize", "coupon").has("/number", 2);
    api.post(draws, "3", "{'user':'u'}").is(409, "no_chances");
    api.post(draw + "/chances", "g", "{'user':'u','count':1,'reason':'shared'}").is(201);
    api.post(draw + "/chances", "g", "{'user':'u','count':1,'reason':'shared'}").is(200);
    api.post(draw + "/chances", "g", "{'user':'u','count':2}").is(422, "key_reused");
    api.get(draw + "/chances?user=u").has("/left", 1).has("/resetsAt", null);
    api.post(draws, "3", "{'user':'u'}").is(201).has("/prize", null).has("/claim", null);
    assertThat(api.get(draws + "?user=u").each("draws", "number")).containsExactly("1", "2", "3");
    assertThat(api.get(draw + "/events").each("events", "type"))
        .contains("draw.made", "chances.given");
    api.patch(draw + "/items/phone", "{'probability':0.5}").is(409, "odds_fixed");
    api.patch(draw, "{'timeZone':'Asia/Tokyo'}").is(409, "odds_fixed");
    api.put(draw + "/items/mug", "{'stock':1}").is(409, "odds_fixed");
  }

  @Test
  void theEndRevealsTheSeedThatWasCommittedTo() throws Exception {
    String draw =
        api.campaign("{'kind':'draw','items':[{'id':'a','stock':1,'probability':0.000000001}]}");
    Reply open = api.get(draw);
    assertThat(open.text()).contains("\"probability\":0.000000001").doesNotContain("seed");
    api.get(draw + "/proof").is(409, "not_ended");
    String seed = api.post(draw + "/end", "").at("/seed");
    byte[] digest = MessageDigest.getInstance("SHA-256").digest(HexFormat.of().parseHex(seed));
    open.has("/commitment", HexFormat.of().formatHex(digest));
    assertThat(api.get(draw + "/proof").is(200).text()).contains(seed);
  }

  @Test
  void oddsAreExactDecimals() {
    api.campaign(
        """
        {'kind':'draw','items':[{'id':'a','stock':1,'probability':0.1},
         {'id':'b','stock':1,'probability':0.2},{'id':'c','stock':1,'probability':0.7}]}
        """);
  }

  @Test
  void aSaleAndADrawTakeOnlyTheirOwnCalls() {
    String sale = api.campaign("{'items':[{'id':'a','stock':1}]}");
    String draw = api.campaign("{'kind':'draw','items':[{'id':'a','stock':1}]}");
    api.claim(draw, "u", "k").isInvalid("draw");
    api.post(sale + "/draws", "k", "{'user':'u'}").isInvalid("sale");
    api.post(sale + "/chances", "k", "{'user':'u','count':1}").isInvalid("sale");
    api.get(sale + "/chances?user=u").isInvalid("sale");
    api.get(sale + "/proof").isInvalid("sale");
  }

  @Test
  void aBatchSpendsAllItsChancesOrNoneAtItsTiersOdds() {
    String draw =
        api.campaign(
            """
        {'kind':'draw','chances':{'total':3},'tiers':['vip'],
         'items':[{'id':'a','stock':9,'probability':0,'tiers':{'vip':1}}]}
        """);
    String batch = draw + "/draws/batch";
    api.post(batch, "1", "{'user':'u','count':4}").is(409, "no_chances");
    api.post(batch, "1", "{'user':'u','count':11}").isInvalid("count", "10");
    api.post(batch, "1", "{'user':'u','count':2,'tier':'gold'}").isInvalid("tier");
    Reply drawn = api.post(batch, "1", "{'user':'u','count':2,'tier':'vip'}").is(201);
    assertThat(drawn.has("/draws/1/tier", "vip").each("draws", "prize")).containsExactly("a", "a");
    assertThat(
            api.post(batch, "1", "{'user':'u','count':2,'tier':'vip'}")
                .is(200)
                .each("draws", "roll"))
        .isEqualTo(drawn.each("draws", "roll"));
    api.post(draw + "/draws", "2", "{'user':'u'}").has("/prize", null).has("/chancesLeft", 0);
    api.post(draw + "/draws", "2", "{'user':'v','tier':'vip'}").has("/prize", "a");
  }

  @Test
  void aGuaranteeEndsARunOfLossesAndOddsChangeOnlyInAPause() {
    String draw =
        api.campaign(
            """
        {'kind':'draw','guarantee':{'after':2,'item':'mug'},'oddsEdits':'paused_only',
         'items':[{'id':'mug','stock':9,'probability':0}]}
        """);
    assertThat(
            api.post(draw + "/draws/batch", "k", "{'user':'u','count':3}").each("draws", "prize"))
        .containsExactly("null", "null", "mug");
    api.patch(draw + "/items/mug", "{'probability':1}").is(409, "not_paused");
    api.post(draw + "/pause", "").has("/guarantee/item", "mug").has("/oddsEdits", "paused_only");
    api.patch(draw + "/items/mug", "{'probability':1}").is(200);
  }

  @Test
  void aSecretReleaseShowsItsPeriodAsReleased() {
    String draw =
        api.campaign(
            """
        {'kind':'draw','items':[{'id':'a','stock':9,'probability':1,
          'release':{'from':'%s','every':'30d','units':2,'secret':true}}]}
        """
                .formatted(Instant.now().minusSeconds(1)));
    api.get(draw + "/availability")
        .has("/items/0/available", 2)
        .has("/items/0/release/secret", true);
  }
}
