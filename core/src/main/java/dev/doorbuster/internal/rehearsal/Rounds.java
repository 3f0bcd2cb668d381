package dev.doorbuster.internal.rehearsal;

import dev.doorbuster.Doorbuster;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.async.Ticker;
import dev.doorbuster.limit.Algorithm;
import dev.doorbuster.limit.Rule;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** What is rehearsed: one campaign after another, from its opening to well past its sell-out. */
public final class Rounds {
  private static final int GRANT_WAVES = 12;
  private static final int WAVES = 40;
  private static final String ITEM = "item";

  private final Doorbuster node;
  private final long endNanos;
  private long calls;

  public Rounds(Doorbuster node, long endNanos) {
    this.node = node;
    this.endNanos = endNanos;
  }

  /** Plays until the time is over or the thread is interrupted, and returns how many calls. */
  public long play(Supplier<Buyers> newBuyers) throws IOException {
    int round = 0;
    do {
      try (Buyers buyers = newBuyers.get()) {
        play(round++, buyers);
      }
    } while (hasTime());
    return calls;
  }

  /** Rounds differ, down to the lengths of their ids, so that few branches stay unseen. */
  private void play(int round, Buyers buyers) throws IOException {
    boolean wheel = round % 5 == 4;
    boolean holds = round % 3 != 2;
    Settings settings =
        (wheel ? Settings.draw().chancesTotal(1) : Settings.sale())
            .startsAt(round % 4 == 3 ? null : Instant.now())
            .userLimit(1)
            .hold(holds ? Duration.ofMinutes(15) : null)
            .rateLimit(
                round % 2 == 0 ? null : Rule.of(Algorithm.FIXED_WINDOW, 5, Duration.ofSeconds(1)))
            .build();
    ItemSpec item =
        ItemSpec.of(ITEM, (long) GRANT_WAVES * Buyers.WAVE - 1)
            .withProbability(wheel ? new BigDecimal("0.1") : null);
    String id = "rehearsal-" + "0".repeat(round * 7 % 24) + round;
    node.create(id, settings, List.of(item));

    for (int wave = 0; wave < (wheel ? GRANT_WAVES : WAVES) && (wave == 0 || hasTime()); wave++) {
      String prefix = "u".repeat(wave % 20) + wave + "-";
      List<String> users = IntStream.range(0, Buyers.WAVE).mapToObj(i -> prefix + i).toList();
      calls += users.size();
      if (wheel) {
        buyers.draw(id, users);
        continue;
      }
      List<String> claims = buyers.claim(id, ITEM, users);
      if (holds && wave % 2 == 0) {
        buyers.cancel(id, claims.subList(0, claims.size() / 8));
        buyers.confirm(id, claims.subList(claims.size() / 8, claims.size()));
        calls += claims.size();
      }
    }
  }

  private boolean hasTime() {
    return Ticker.SYSTEM.nanos() - endNanos < 0 && !Thread.currentThread().isInterrupted();
  }
}
