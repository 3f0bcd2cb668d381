package dev.doorbuster.internal.limit;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.doorbuster.limit.Rule;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Locale;

/** Encodes a rule for {@code limit_rule} in limit-rule.lua. */
public final class RuleArgs {
  private RuleArgs() {}

  /** Returns the algorithm's name, then limit, window in microseconds and burst, packed. */
  public static List<byte[]> of(Rule rule) {
    ByteBuffer numbers = ByteBuffer.allocate(3 * Long.BYTES);
    numbers.putLong(rule.limit()).putLong(Counter.windowMicros(rule)).putLong(rule.burst());
    return List.of(
        rule.algorithm().name().toLowerCase(Locale.ROOT).getBytes(US_ASCII), numbers.array());
  }
}
