package dev.doorbuster.internal.proof;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An item as the replay has counted it. */
final class Prize {
  /** How many rolls a prize owns, and how many in each tier where that differs. */
  record Odds(int usual, Map<String, Integer> byTier) {
    static final Odds NONE = new Odds(0, Map.of());

    static Odds of(LineFields item) {
      int usual = item.billionths("probability");
      Map<String, Integer> byTier = new HashMap<>();
      if (item.has("tiers")) {
        LineFields tiers = item.object("tiers");
        tiers.fieldNames().forEach(tier -> byTier.put(tier, tiers.billionths(tier)));
        byTier.values().removeIf(rolls -> rolls == usual);
      }
      return new Odds(usual, byTier);
    }

    int in(@Nullable String tier) {
      return tier == null ? usual : byTier.getOrDefault(tier, usual);
    }
  }

  /** What an edit replaces. */
  record Spec(
      Odds odds,
      @Nullable Long userLimit,
      Set<String> tags,
      Window window,
      @Nullable ReleasePlan plan) {
    static Spec of(LineFields item) {
      return new Spec(
          Odds.of(item),
          item.countOrNull("userLimit"),
          item.names("tags"),
          Window.of(item),
          item.has("release") ? ReleasePlan.of(item.object("release")) : null);
    }
  }

  final String id;
  Spec spec;
  long stock;
  long held;
  long sold;
  long writtenOff;
  boolean everWon;

  Prize(LineFields item) {
    this.id = item.text("id");
    this.spec = Spec.of(item);
    this.stock = item.count("stock");
  }

  /** Tells whether a draw finds the prize open, with a unit whose moment has come. */
  boolean isThereToWin(Instant at, Terms terms, RevealedSeed seed) {
    if (!spec.window.contains(at) || held + sold >= stock) {
      return false;
    }
    ReleasePlan plan = spec.plan;
    if (plan == null) {
      return true;
    }
    long period = plan.periodAt(at, terms.timeZone());
    if (plan.secret() && period > 0) {
      Instant start = plan.start(period, terms.timeZone());
      Instant next = plan.start(period + 1, terms.timeZone());
      Instant end = Collections.min(List.of(next, spec.window.end(), terms.window().end()));
      long delay = seed.delay(id, period, Duration.between(start, end).toMillis());
      period -= at.isBefore(start.plusMillis(delay)) ? 1 : 0;
    }
    return leavesAUnit(plan, period);
  }

  /** A late confirmation counts a period from its start, or its answer would show the moment. */
  boolean isThereToConfirm(Instant at, Terms terms) {
    ReleasePlan plan = spec.plan;
    return held + sold < stock
        && (plan == null || leavesAUnit(plan, plan.periodAt(at, terms.timeZone())));
  }

  private boolean leavesAUnit(ReleasePlan plan, long periods) {
    return (held + sold + writtenOff) / plan.units() < periods;
  }
}
