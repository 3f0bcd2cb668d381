package dev.doorbuster.drill.fault;

import dev.doorbuster.testkit.Await;
import java.time.Duration;
import java.util.List;
import java.util.Random;

/** How long faults last, and the other choices that the seed makes for them. */
public record Spells(Random random, Duration shortest, Duration longest) {
  private static final Duration BETWEEN_BLOWS = Duration.ofMillis(50);

  /** Lets one spell pass. */
  void pass() {
    Await.pause(next());
  }

  void lasting(Runnable inject, Runnable repair) {
    inject.run();
    try {
      pass();
    } finally {
      repair.run();
    }
  }

  /** Deals a blow that takes no time, again and again for one spell. */
  void repeatedly(Runnable blow) {
    long endNanos = System.nanoTime() + next().toNanos();
    do {
      blow.run();
      Await.pause(BETWEEN_BLOWS);
    } while (System.nanoTime() - endNanos < 0);
  }

  <T> T oneOf(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private Duration next() {
    // Squared, so that most spells are short and a few outlast the nodes' time-outs.
    double share = Math.pow(random.nextDouble(), 2);
    return shortest.plusMillis((long) (share * longest.minus(shortest).toMillis()));
  }
}
