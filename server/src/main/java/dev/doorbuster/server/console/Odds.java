package dev.doorbuster.server.console;

import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.Campaign;
import dev.doorbuster.Item;
import java.math.BigDecimal;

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
