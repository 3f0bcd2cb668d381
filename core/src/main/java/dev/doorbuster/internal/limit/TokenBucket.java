package dev.doorbuster.internal.limit;

import dev.doorbuster.limit.Algorithm;
import dev.doorbuster.limit.Rule;

/** The twin of limit-token-bucket.lua. */
final class TokenBucket extends Counter {
  private long at;
  private long owedTokens;

  /** How much of the next token is paid off, in units of 1/window. */
  private long paidPart;

  @Override
  Algorithm algorithm() {
    return Algorithm.TOKEN_BUCKET;
  }

  @Override
  Reading take(Rule rule, long now, long cost, int calls) {
    long limit = rule.limit();
    long window = windowMicros(rule);
    long owed = 0;
    long part = 0;
    if (owedTokens > 0) {
      // An edit may have left more owed than the burst, or a part larger than the window.
      boolean partValid = owedTokens <= rule.burst() && paidPart < window;
      Division paid = mulDiv(now - at, limit, window);
      long parts = paid.rest() + (partValid ? paidPart : 0);
      owed = Math.max(0, Math.min(owedTokens, rule.burst()) - paid.quotient() - parts / window);
      part = owed > 0 ? parts % window : 0;
    }

    int allowed = fitting(calls, cost, rule.burst() - owed);
    owed += allowed * cost;
    if (calls > 0) {
      at = now;
      owedTokens = owed;
      paidPart = part;
    }
    long room = rule.burst() - owed;
    long wait = room < cost ? refillMicros(cost - room, part, limit, window) : 0;
    return new Reading(allowed, room, refillMicros(owed, part, limit, window), wait);
  }

  private static long refillMicros(long tokens, long part, long limit, long window) {
    Division time = mulDiv(tokens, window, limit);
    return time.quotient() - Math.floorDiv(part - time.rest(), limit);
  }
}
