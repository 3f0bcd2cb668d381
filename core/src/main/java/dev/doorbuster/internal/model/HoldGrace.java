package dev.doorbuster.internal.model;

import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.FieldSource;
import java.util.Map;

/** No hold expires before this: shops could not confirm while the ledger waited for its nodes. */
public record HoldGrace(long until) implements FeatureState {
  public static final HoldGrace NONE = new HoldGrace(0);

  public static HoldGrace read(FieldSource stored) {
    return new HoldGrace(requireNonNullElse(stored.whole("holdsStandUntil"), NONE.until));
  }

  @Override
  public Map<String, Object> fields() {
    return equals(NONE) ? Map.of() : Map.of("holdsStandUntil", until);
  }
}
