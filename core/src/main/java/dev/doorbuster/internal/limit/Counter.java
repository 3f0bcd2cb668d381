package dev.doorbuster.internal.limit;

import dev.doorbuster.limit.Algorithm;
import dev.doorbuster.limit.Rule;
import java.math.BigInteger;

/**
 * One key's state under one rule, in process. Each kind is the twin of a function in limit-rule.lua
 * and gives the same answers. Times are microseconds that never step back. Not thread-safe.
 */
abstract sealed class Counter permits FixedWindow, SlidingWindow, SlidingLog, TokenBucket {
  /** Larger than any count or time, and far enough from overflow to add to. */
  private static final BigInteger QUOTIENT_MAX = BigInteger.ONE.shiftLeft(62);

  record Division(long quotient, long rest) {}

  static Counter fresh(Algorithm algorithm) {
    return switch (algorithm) {
      case FIXED_WINDOW -> new FixedWindow();
      case SLIDING_WINDOW -> new SlidingWindow();
      case SLIDING_LOG -> new SlidingLog();
      case TOKEN_BUCKET -> new TokenBucket();
    };
  }

  abstract Algorithm algorithm();

  /** Tries so many calls of this cost. With no calls it only looks, and changes nothing. */
  abstract Reading take(Rule rule, long now, long cost, int calls);

  /** Returns the heap that it holds beyond a few fields. */
  int extraBytes() {
    return 0;
  }

  static long windowMicros(Rule rule) {
    return rule.window().toMillis() * 1000;
  }

  /** Returns how many of the calls fit into the room. */
  static int fitting(int calls, long cost, long room) {
    return (int) Math.min(calls, room / cost);
  }

  /** Returns {@code a * b / c} for numbers that are not negative, whatever the product's size. */
  static Division mulDiv(long a, long b, long c) {
    long product = a * b;
    if (Math.multiplyHigh(a, b) == 0 && product >>> 62 == 0) {
      return new Division(product / c, product % c);
    }
    BigInteger[] parts =
        BigInteger.valueOf(a)
            .multiply(BigInteger.valueOf(b))
            .divideAndRemainder(BigInteger.valueOf(c));
    return new Division(parts[0].min(QUOTIENT_MAX).longValue(), parts[1].longValue());
  }
}
