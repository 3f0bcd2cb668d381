package dev.doorbuster.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.NodeProcess;
import dev.doorbuster.testkit.RedisServer;
import dev.doorbuster.testkit.TestDatabase;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Two server processes on one MariaDB and one Redis. */
@Tag("slow")
class TwoNodesTest {
  @AutoClose private static RedisServer redis;
  @AutoClose private static TestDatabase database;
  @AutoClose private static NodeProcess first;
  @AutoClose private static NodeProcess second;

  private final Client one = Client.of(first);
  private final Client two = Client.of(second);

  @BeforeAll
  static void startBothAtOnce() {
    redis = RedisServer.start();
    database = Database.MARIADB.fresh();
    String[] flags = database.flags("--redis", LocalNode.patient(redis));
    first = NodeProcess.launch(Map.of(), NodeProcess.QUICK_JVM, flags);
    second = NodeProcess.launch(Map.of(), NodeProcess.QUICK_JVM, flags);
    first.awaitReady();
    second.awaitReady();
  }

  @Test
  void fiftyThousandBuyersGetExactlyAThousandUnits() throws Exception {
    String sale = one.campaign("{'userLimit':1,'items':[{'id':'a','stock':1000}]}");
    double loads = two.metric("doorbuster_view_loads_total");

    assertThat(rush(50_000, buyer -> claim(sale, buyer, "k")))
        .isEqualTo(Map.of("ok", 1_000, "sold_out", 49_000));

    assertThat(two.metric("doorbuster_view_loads_total") - loads).isEqualTo(1);
    two.get(sale + "/audit").has("/balanced", true).has("/items/0/sold", 1_000);
  }

  @Test
  void aThousandBuyersOfAThousandUnitsAreAllServed() throws Exception {
    String sale = one.campaign("{'items':[{'id':'a','stock':1000}]}");
    assertThat(rush(1_000, buyer -> claim(sale, buyer, "k"))).isEqualTo(Map.of("ok", 1_000));
  }

  @Test
  void twoHundredKeysFromOneUserGetOneUnit() throws Exception {
    String sale = one.campaign("{'userLimit':1,'items':[{'id':'a','stock':100}]}");
    assertThat(rush(200, key -> claim(sale, 7, "k" + key)))
        .isEqualTo(Map.of("ok", 1, "user_limit", 199));
    assertThat(rush(99, buyer -> claim(sale, 100 + buyer, "k"))).isEqualTo(Map.of("ok", 99));
  }

  @Test
  void oneKeyIsOneClaimOnEitherNodeAfterSellOutAndTheEnd() throws Exception {
    String sale = one.campaign("{'items':[{'id':'a','stock':2}]}");
    assertThat(rush(50, repeat -> claim(sale, 7, "k"))).isEqualTo(Map.of("ok", 50));
    String id = one.get(sale + "/claims?user=7").at("/claims/0/id");
    one.claim(sale, "8", "k").is(201);
    two.claim(sale, "9", "k").is(409, "sold_out");
    two.claim(sale, "7", "k").is(200).has("/id", id);
    one.post(sale + "/end", "").is(200);
    two.claim(sale, "7", "k").is(200).has("/id", id);
    two.post(sale + "/claims", "k", "{'user':7,'item':'a','quantity':2}").is(422, "key_reused");
  }

  @Test
  void aRestockOnOneNodeIsSoldByTheOther() {
    String sale = one.campaign("{'items':[{'id':'a','stock':0}]}");
    two.claim(sale, "u", "k").is(409, "sold_out");
    one.post(sale + "/items/a/adjustments", "k", "{'delta':1,'reason':'return'}").is(201);
    Await.until(() -> two.claim(sale, "u", "k").status() == 201);
  }

  @Test
  void threePhonesAreWonThoughRedisIsFlushedThroughout() throws Exception {
    String draw =
        one.campaign(
            "{'kind':'draw','rateLimit':{'limit':50,'window':'1s'},'items':[{'id':'a','stock':3,'probability':0.5}]}");
    IntFunction<String> spin =
        user -> {
          if (user % 100 == 0) {
            redis.command("FLUSHALL");
          }
          return Wire.post(draw + "/draws", "k", "{'user':" + user + "}");
        };
    assertThat(rush(10_000, spin)).isEqualTo(Map.of("ok", 10_000));
    two.get(draw + "/audit").has("/balanced", true).has("/items/0/sold", 3);
  }

  @Test
  void aPolicyReachesTheOtherNodeAndBothShareItsCount() throws Exception {
    one.put("/v1/limits/shared", "{'rules':[{'limit':100,'window':'1h'}]}").is(201);
    Await.until(() -> two.get("/v1/limits/shared/keys/k").status() == 200);
    assertThat(rush(2_000, call -> Wire.post("/v1/limits/shared/acquire", "unused", "{'key':'k'}")))
        .isEqualTo(Map.of("ok", 100, "rate_limited", 1_900));
  }

  private static String claim(String sale, int user, String key) {
    return Wire.post(sale + "/claims", key, "{'user':" + user + ",'item':'a'}");
  }

  private static Map<String, Integer> rush(int requests, IntFunction<String> request)
      throws Exception {
    return Rush.send(List.of(first.url(), second.url()), 200, requests, request);
  }
}
