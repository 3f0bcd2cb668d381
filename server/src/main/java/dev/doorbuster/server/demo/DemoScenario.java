package dev.doorbuster.server.demo;

import dev.doorbuster.ItemSpec;
import dev.doorbuster.Settings;
import dev.doorbuster.limit.Algorithm;
import dev.doorbuster.limit.Rule;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;

/** The campaign that a demo runs, and what its crowd sends. */
enum DemoScenario {
  SALE("claims") {
    @Override
    List<ItemSpec> items(long stock) {
      return List.of(ItemSpec.of("phone", stock).withName("Phone"));
    }

    @Override
    String body(String user) {
      return "{\"user\":\"" + user + "\",\"item\":\"phone\"}";
    }

    @Override
    String success(String answer) {
      return "granted";
    }
  },

  DRAW("draws") {
    /** With the default crowd each prize is rolled about twice as often as it is in stock. */
    @Override
    List<ItemSpec> items(long stock) {
      long phones = stock / 100;
      return List.of(
          ItemSpec.of("phone", phones).withName("Phone").withProbability(new BigDecimal("0.0002")),
          ItemSpec.of("mug", stock - phones)
              .withName("Mug")
              .withProbability(new BigDecimal("0.02")));
    }

    @Override
    String body(String user) {
      return "{\"user\":\"" + user + "\"}";
    }

    @Override
    String success(String answer) {
      return answer.contains("\"prize\":null") ? "lost" : "won";
    }
  };

  final String route;

  DemoScenario(String route) {
    this.route = route;
  }

  Settings settings() {
    return (this == SALE
            ? Settings.sale().name("Demo sale")
            : Settings.draw().name("Demo draw").chancesTotal(1))
        .userLimit(1)
        .rateLimit(Rule.of(Algorithm.FIXED_WINDOW, 5, Duration.ofSeconds(1)))
        .build();
  }

  abstract List<ItemSpec> items(long stock);

  abstract String body(String user);

  /** Names the outcome of a 200 or a 201. */
  abstract String success(String answer);
}
