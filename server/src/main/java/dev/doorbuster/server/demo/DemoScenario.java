package dev.doorbuster.server.demo;

import dev.doorbuster.ItemSpec;
import dev.doorbuster.Raffle;
import dev.doorbuster.Room;
import dev.doorbuster.Settings;
import dev.doorbuster.limit.Algorithm;
import dev.doorbuster.limit.Rule;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** The campaign that a demo runs, and what its crowd sends. */
public enum DemoScenario {
  SALE,
  DRAW,
  RAFFLE,
  ROOM;

  Settings settings(Duration entryTime, long stock) {
    Settings.Builder settings =
        switch (this) {
          case SALE -> Settings.sale().name("Demo sale");
          // The stock lasts about ten seconds.
          case ROOM ->
              Settings.sale()
                  .name("Demo sale with a room")
                  .room(Room.perMinute(Math.max(600, Math.min(600_000, 6 * stock))).withPerUnit(1));
          case DRAW -> Settings.draw().name("Demo draw").chancesTotal(1);
          case RAFFLE ->
              Settings.sale()
                  .name("Demo raffle")
                  .hold(Duration.ofHours(1))
                  .raffle(
                      new Raffle(
                          Instant.now().plus(entryTime),
                          "a random number that the demo picks after the close"));
        };
    return settings
        .test(true)
        .userLimit(1)
        .rateLimit(Rule.of(Algorithm.FIXED_WINDOW, 5, Duration.ofSeconds(1)))
        .build();
  }

  /** With the default crowd each prize is rolled about twice as often as it is in stock. */
  List<ItemSpec> items(long stock) {
    return switch (this) {
      case SALE, RAFFLE, ROOM -> List.of(ItemSpec.of("phone", stock).withName("Phone"));
      case DRAW ->
          List.of(
              ItemSpec.of("phone", stock / 100)
                  .withName("Phone")
                  .withProbability(new BigDecimal("0.0002")),
              ItemSpec.of("mug", stock - stock / 100)
                  .withName("Mug")
                  .withProbability(new BigDecimal("0.02")));
    };
  }

  String route() {
    return switch (this) {
      case SALE, ROOM -> "claims";
      case DRAW -> "draws";
      case RAFFLE -> "entries";
    };
  }

  String body(String user) {
    return switch (this) {
      case SALE, RAFFLE, ROOM -> "{\"user\":\"" + user + "\",\"item\":\"phone\"}";
      case DRAW -> "{\"user\":\"" + user + "\"}";
    };
  }

  /** Names the outcome of a 200 or a 201. */
  String success(String answer) {
    return switch (this) {
      case SALE, ROOM -> "granted";
      case DRAW -> answer.contains("\"prize\":null") ? "lost" : "won";
      case RAFFLE -> "entered";
    };
  }
}
