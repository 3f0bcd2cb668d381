package dev.doorbuster.internal.limit;

import dev.doorbuster.testkit.RedisServer;
import dev.doorbuster.testkit.RedisServer.Flavor;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;

/** Runs {@link LimiterCases} wherever calls can be counted. */
class LimiterTest {
  @Nested
  class InProcess extends LimiterCases {
    @Override
    RedisServer server() {
      return null;
    }
  }

  @Nested
  class OnRedis extends LimiterCases {
    @Override
    RedisServer server() {
      return RedisServer.shared();
    }
  }

  @Nested
  @Tag("slow")
  class OnRedis62 extends LimiterCases {
    @Override
    RedisServer server() {
      return RedisServer.start(Flavor.REDIS_6_2);
    }
  }

  @Nested
  @Tag("slow")
  class OnRedis8 extends LimiterCases {
    @Override
    RedisServer server() {
      return RedisServer.start(Flavor.REDIS_8);
    }
  }

  @Nested
  @Tag("slow")
  class OnValkey extends LimiterCases {
    @Override
    RedisServer server() {
      return RedisServer.start(Flavor.VALKEY);
    }
  }
}
