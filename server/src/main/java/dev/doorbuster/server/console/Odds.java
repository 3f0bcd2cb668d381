package dev.doorbuster.server.console;

import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.Campaign;
import dev.doorbuster.Guarantee;
import dev.doorbuster.Item;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Settings;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;

/** What a draw's odds leave over, and what its draws have won: the two sides of "no prize". */
record Odds(BigDecimal unassigned, long losses) {
  static Odds of(Campaign draw) {
    BigDecimal unassigned = BigDecimal.ONE;
    long losses = draw.draws();
    for (Item prize : draw.items()) {
      unassigned = unassigned.subtract(own(prize));
      losses -= prize.claims();
    }
    return new Odds(unassigned, losses);
  }

  /** Tells whether this is a draw in which every spin must lose. */
  static boolean nothingToWin(Settings settings, List<ItemSpec> prizes) {
    return switch (settings.kind()) {
      case SALE -> false;
      case DRAW ->
          prizes.stream().noneMatch(prize -> prize.stock() > 0 && winnable(settings, prize));
    };
  }

  static boolean nothingToWin(Campaign campaign) {
    return nothingToWin(campaign.settings(), campaign.items().stream().map(Item::spec).toList());
  }

  private static boolean winnable(Settings settings, ItemSpec prize) {
    Guarantee guarantee = settings.guarantee();
    return prize.id().equals(settings.fallback())
        || (guarantee != null && guarantee.item().equals(prize.id()))
        || Stream.concat(Stream.ofNullable(prize.probability()), prize.tiers().values().stream())
            .anyMatch(odds -> odds.signum() > 0);
  }

  /** Returns a prize's odds while all prizes last. The fallback also gets every other roll. */
  BigDecimal set(Campaign draw, Item prize) {
    return prize.id().equals(draw.settings().fallback()) ? own(prize).add(unassigned) : own(prize);
  }

  BigDecimal ofNothing(Campaign draw) {
    return draw.settings().fallback() == null ? unassigned : BigDecimal.ZERO;
  }

  private static BigDecimal own(Item prize) {
    return requireNonNullElse(prize.spec().probability(), BigDecimal.ZERO);
  }
}
