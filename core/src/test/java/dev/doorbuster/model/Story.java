package dev.doorbuster.model;

import dev.doorbuster.ItemSpec;
import dev.doorbuster.Kind;
import dev.doorbuster.Settings;
import dev.doorbuster.StockEdits;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;

/** A campaign and its steps, from a seed. Names and numbers are few and small, so they collide. */
final class Story {
  private static final List<String> ITEMS = List.of("a", "b", "c");

  final Settings settings;
  final List<ItemSpec> items;

  private final Random random;
  private final List<Duration> holds;
  private final int users;
  private final int keys;

  Story(long seed, Kind kind, Duration... holds) {
    this.random = new Random(new SplittableRandom(seed).nextLong());
    this.holds = Arrays.asList(holds);
    this.users = 2 + random.nextInt(12);
    this.keys = 3 + random.nextInt(20);
    boolean draw = kind == Kind.DRAW;
    this.settings =
        vary(draw ? Settings.draw().fallback(random.nextBoolean() ? "c" : null) : Settings.sale());
    this.items =
        ITEMS.stream()
            .map(
                id ->
                    ItemSpec.of(id, random.nextInt(12))
                        .withUserLimit(perhaps(1, 4))
                        .withProbability(draw ? BigDecimal.valueOf(random.nextInt(4), 1) : null))
            .toList();
  }

  /** Returns a step, which confirms or cancels only one of the given claims. */
  Step next(Settings current, List<Step.Buy> claimed) {
    int dice = random.nextInt(1_000);
    boolean draw = current.kind() == Kind.DRAW;
    if (dice < 2) return Step.Switch.END;
    if (dice < 15) return Step.Switch.PAUSE;
    if (dice < 80) return Step.Switch.RESUME;
    if (dice < 130) return new Step.Edit(vary(current.toBuilder()));
    if (dice < 150) return new Step.LimitItem(pick(ITEMS), perhaps(1, 4));
    if (dice < 240) {
      long delta = pick(List.of(-3L, -1L, 1L, 2L, 4L));
      return new Step.Adjust(
          key(), pick(ITEMS), delta, random.nextInt(3) == 0 ? perhaps(3, 9) : null);
    }
    if (dice < 520 && !claimed.isEmpty()) {
      Step.Buy claim = pick(claimed.subList(Math.max(0, claimed.size() - 8), claimed.size()));
      if (dice < 280 && !draw) return claim;
      return random.nextBoolean()
          ? new Step.Confirm(claim.user(), claim.key(), random.nextBoolean())
          : new Step.Cancel(claim.user(), claim.key(), random.nextBoolean());
    }
    String user = "u" + random.nextInt(users);
    if (!draw) return new Step.Buy(user, key(), pick(ITEMS), pick(List.of(1, 1, 1, 2, 3)));
    return dice < 600
        ? new Step.Give(user, key(), 1 + random.nextInt(2))
        : new Step.Spin(user, key());
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private Settings vary(Settings.Builder settings) {
    if (settings.build().kind() == Kind.DRAW) {
      settings.chancesTotal(perhaps(0, 12)).chancesPerDay(perhaps(1, 4));
    }
    return settings
        .userLimit(perhaps(1, 5))
        .hold(pick(holds))
        .stockEdits(random.nextInt(5) == 0 ? StockEdits.PAUSED_ONLY : StockEdits.LIVE)
        .build();
  }

  private String key() {
    return "k" + random.nextInt(keys);
  }

  private Long perhaps(int from, int to) {
    return random.nextBoolean() ? null : Long.valueOf(from + random.nextInt(to - from + 1));
  }
}
