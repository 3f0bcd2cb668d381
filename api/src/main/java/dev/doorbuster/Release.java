package dev.doorbuster;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Map;

/**
 * The pace at which an item goes on sale: so many units at {@code from}, and as many again after
 * each {@code every}, until its stock is reached. Whole days turn in the campaign's zone.
 *
 * @param secret for a prize: each period's units come at a moment that only the draw's seed tells
 */
public record Release(Instant from, Duration every, long units, boolean secret) {
  /** Checks the values. */
  public Release {
    from = Inputs.required("from", Inputs.time("from", from));
    every = Inputs.duration("every", Inputs.required("every", every), Inputs.DAYS_MAX);
    Inputs.range("units", units, 1, Inputs.STOCK_MAX);
  }

  /** Returns a release whose units come at the start of each period. */
  public static Release of(Instant from, Duration every, long units) {
    return new Release(from, every, units, false);
  }

  /** Returns a copy whose moments are secret, or not. */
  public Release withSecret(boolean secret) {
    return new Release(from, every, units, secret);
  }

  Map<String, Object> fields() {
    return new FieldMap()
        .put("from", from)
        .put("every", every)
        .put("units", units)
        .put("secret", secret ? true : null)
        .build();
  }

  static Release read(FieldSource source, ZoneId zone) {
    source.only("from", "every", "units", "secret");
    return new Release(
        Inputs.required("from", source.time("from", zone)),
        Inputs.required("every", source.duration("every")),
        Inputs.required("units", source.whole("units")),
        source.flag("secret", false));
  }
}
