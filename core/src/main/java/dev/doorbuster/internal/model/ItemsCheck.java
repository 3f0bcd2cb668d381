package dev.doorbuster.internal.model;

import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Guarantee;
import dev.doorbuster.Inputs;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Kind;
import dev.doorbuster.Release;
import dev.doorbuster.Settings;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks that a campaign's items fit its settings, and each other. */
public final class ItemsCheck {
  private ItemsCheck() {}

  /** Checks a whole list of items. */
  public static void check(Settings settings, List<ItemSpec> items) {
    if (items.size() > Inputs.ITEMS_MAX) {
      throw DoorbusterException.invalid(
          "items", "would number %s; the most is %s", items.size(), Inputs.ITEMS_MAX);
    }
    Set<String> ids = distinctIds(items);
    items.forEach(item -> check(settings, item));
    String sum = oddsOverOne(items, null);
    if (sum != null) {
      throw DoorbusterException.invalid(
          "probability", "of all prizes sums to %s; the most is 1", sum);
    }
    for (String tier : settings.tiers()) {
      sum = oddsOverOne(items, tier);
      if (sum != null) {
        throw DoorbusterException.invalid(
            "probability",
            "of all prizes in tier %s sums to %s; the most is 1",
            Inputs.quote(tier),
            sum);
      }
    }
    Guarantee guarantee = settings.guarantee();
    among(ids, "fallback", settings.fallback());
    among(ids, "guarantee", guarantee == null ? null : guarantee.item());
  }

  private static void check(Settings settings, ItemSpec item) {
    String id = Inputs.quote(item.id());
    Release release = item.release();
    if (settings.kind() == Kind.SALE
        && (item.probability() != null || (release != null && release.secret()))) {
      throw DoorbusterException.invalid(
          item.probability() != null ? "probability" : "release.secret",
          "of item %s is for a draw, and this is a sale",
          id);
    }
    for (String tier : item.tiers().keySet()) {
      if (!settings.tiers().contains(tier)) {
        throw DoorbusterException.invalid(
            "tiers",
            "of item %s name %s, which is not one of the campaign's",
            id,
            Inputs.quote(tier));
      }
    }
    Instant startsAt = item.startsAt();
    Instant endsAt = item.endsAt();
    if (startsAt != null && endsAt != null && !endsAt.isAfter(startsAt)) {
      throw DoorbusterException.invalid(
          "endsAt", "%s of item %s is not after its startsAt %s", endsAt, id, startsAt);
    }
  }

  public static Set<String> distinctIds(List<ItemSpec> items) {
    Set<String> ids = new HashSet<>();
    for (ItemSpec item : items) {
      if (!ids.add(item.id())) {
        throw DoorbusterException.invalid("items", "have the id %s twice", Inputs.quote(item.id()));
      }
    }
    return ids;
  }

  /** Returns the name of the first field that differs, or null. */
  public static @Nullable String difference(Map<String, Object> a, Map<String, Object> b) {
    return Stream.concat(a.keySet().stream(), b.keySet().stream())
        .filter(name -> !Objects.equals(a.get(name), b.get(name)))
        .findFirst()
        .orElse(null);
  }

  private static @Nullable String oddsOverOne(List<ItemSpec> items, @Nullable String tier) {
    long odds = items.stream().mapToLong(item -> ItemState.odds(item, tier)).sum();
    return odds > Seed.ROLLS
        ? BigDecimal.valueOf(odds, 9).stripTrailingZeros().toPlainString()
        : null;
  }

  private static void among(Set<String> ids, String field, @Nullable String item) {
    if (item != null && !ids.contains(item)) {
      throw DoorbusterException.invalid(field, "%s is not one of the items", Inputs.quote(item));
    }
  }
}
