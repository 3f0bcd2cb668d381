package dev.doorbuster.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.RedisServer;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LimitsTest {
  @AutoClose
  private static final LocalNode NODE =
      new LocalNode("--redis", LocalNode.patient(RedisServer.shared()));

  private final Client api = NODE.admin;
  private final String policy = "/v1/limits/" + UUID.randomUUID();

  @ParameterizedTest
  @ValueSource(strings = {"fixed_window", "sliding_window", "sliding_log", "token_bucket"})
  void aKeyIsCountedRefusedAndReset(String algorithm) {
    api.put(policy, "{'rules':[{'algorithm':'" + algorithm + "','limit':3,'window':'1d'}]}")
        .is(201);
    Reply allowed = acquire("a/b 鲍", 2).is(200).has("/remaining", 1).has("/degraded", false);
    assertThat(allowed.header("X-RateLimit-Limit")).isEqualTo("3");
    assertThat(allowed.header("X-RateLimit-Remaining")).isEqualTo("1");
    assertThat(allowed.header("X-RateLimit-Reset"))
        .isEqualTo("" + (Long.parseLong(allowed.at("/resetAfterMs")) + 999) / 1000);
    acquire("a/b 鲍", 2).is(429, "rate_limited").has("/rule", "1");
    String key = policy + "/keys/a%2Fb%20%E9%B2%8D";
    api.get(key).has("/allowed", true).has("/remaining", 1);
    acquire("a/b 鲍", 1).is(200);
    api.get(key).is(200).has("/allowed", false);
    acquire("another", 3).is(200);
    api.delete(key).is(204);
    acquire("a/b 鲍", 3).is(200);
  }

  @Test
  void theTightestRuleAnswers() {
    api.put(
            policy,
            "{'rules':[{'name':'day','limit':9,'window':'1d'},{'name':'hour','algorithm':'token_bucket','limit':5,'window':'1h','burst':1}]}")
        .has("/rules/1/burst", 1);
    acquire("k", 1).has("/rule", "hour").has("/remaining", 0);
    assertThat(acquire("k", 1).is(429).has("/rule", "hour").header("X-RateLimit-Limit"))
        .isEqualTo("5");
    acquire("k", 2).isInvalid("cost");
  }

  @Test
  void aPolicyIsReadReplacedAndDeleted() {
    api.put(policy, "{'rules':[{'limit':100,'window':'1h'}],'actor':'ann'}")
        .is(201)
        .has("/whenRedisDown", "local");
    acquire("k", 3).is(200);
    String read = api.get(policy).is(200).text();
    api.put(policy, read.replace("\"limit\":100", "\"limit\":3")).is(200);
    acquire("k", 1).is(429);
    assertThat(api.get("/v1/limits").each("policies", "id"))
        .contains(Reply.parse(read).get("id").asText());
    api.delete(policy).is(204);
    api.delete(policy).is(404, "not_found");
    api.get(policy).is(404, "not_found");
    api.get(policy + "/keys/k").is(404, "not_found");
    acquire("k", 1).is(404, "not_found");
  }

  @Test
  void shadowModeRefusesNothing() {
    api.put(policy, "{'rules':[{'limit':1,'window':'1h'}],'shadow':true}").is(201);
    assertThat(acquire("k", 1).is(200).json().has("shadowRefused")).isFalse();
    acquire("k", 1).is(200).has("/shadowRefused", true);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {}                                                        | rules
          {'rules':[{'limit':0,'window':'1s'}]}                     | rules[0].limit
          {'rules':[{'limit':1,'window':'0s'}]}                     | rules[0].window
          {'rules':[{'limit':1,'window':'1s','burst':2}]}           | rules[0].burst
          {'rules':[{'limit':1,'window':'1s','algorithm':'leaky'}]} | token_bucket
          {'rules':[{'limit':1,'window':'1s'}],'whenRedisDown':'x'} | whenRedisDown
          {'rules':[{'limit':1,'window':'1s'}],'id':'other'}        | differs
          """)
  void aBadPolicyIsRefused(String body, String cause) {
    api.put(policy, body).isInvalid(cause);
    api.get(policy).is(404);
  }

  @Test
  void aBadCallSpendsNothing() {
    api.put(policy, "{'rules':[{'limit':1,'window':'1h'}]}").is(201);
    acquire("k", 0).isInvalid("cost");
    acquire("k", -1).isInvalid("cost");
    acquire("", 1).isInvalid("key");
    acquire("k".repeat(5_000), 1).is(413, "too_large");
    acquire("k", 1).is(200);
  }

  @Test
  void withRedisDownEachPolicyDoesAsItSays() {
    try (RedisServer redis = RedisServer.start();
        LocalNode node = new LocalNode("--redis", redis.uri())) {
      Client shop = node.admin;
      for (String mode : List.of("local", "allow", "deny")) {
        shop.put(
                "/v1/limits/" + mode,
                "{'rules':[{'limit':1,'window':'1h'}],'whenRedisDown':'" + mode + "'}")
            .is(201);
      }
      redis.kill();
      for (int call = 0; call < 2; call++) {
        shop.post("/v1/limits/local/acquire", "{'key':1}")
            .is(call == 0 ? 200 : 429)
            .has("/degraded", true);
        shop.post("/v1/limits/allow/acquire", "{'key':1}").is(200).has("/degraded", true);
        shop.post("/v1/limits/deny/acquire", "{'key':1}").is(503, "unavailable");
      }
      Await.until(() -> shop.get("/readyz").is(200).at("/redis").equals("down"));
    }
  }

  private Reply acquire(String key, long cost) {
    return api.post(policy + "/acquire", "{'key':'" + key + "','cost':" + cost + "}");
  }

  @Test
  void aBurstNeverPutsRemainingAboveTheLimitInTheHeaders() {
    try (LocalNode node = new LocalNode()) {
      node.admin
          .put(
              "/v1/limits/b",
              "{'rules':[{'algorithm':'token_bucket','limit':5,'burst':20,'window':'1d'}]}")
          .is(201);
      Reply reply = node.admin.post("/v1/limits/b/acquire", "{'key':'k'}").has("/remaining", 19);
      assertThat(reply.header("X-RateLimit-Remaining")).isEqualTo("5");
      assertThat(reply.header("X-RateLimit-Limit")).isEqualTo("5");
    }
  }
}
