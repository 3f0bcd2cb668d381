package dev.doorbuster.example.shop;

import dev.doorbuster.ItemSpec;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** What the shop sells. Doorbuster knows units, and nothing of prices. */
final class Catalog {
  static final List<ItemSpec> ITEMS =
      List.of(
          ItemSpec.of("headphones", 3).withName("Studio headphones").withUserLimit(1),
          ItemSpec.of("camera", 1).withName("Instant camera"),
          ItemSpec.of("mug", 20).withName("Enamel mug").withUserLimit(2));

  private static final Map<String, Long> CENTS =
      Map.of("headphones", 12_900L, "camera", 7_900L, "mug", 1_200L);

  private Catalog() {}

  static boolean has(String item) {
    return CENTS.containsKey(item);
  }

  static long cents(String item) {
    return Objects.requireNonNull(CENTS.get(item), item);
  }
}
