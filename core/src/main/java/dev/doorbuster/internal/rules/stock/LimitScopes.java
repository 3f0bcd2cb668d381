package dev.doorbuster.internal.rules.stock;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.FieldMap;
import dev.doorbuster.FieldSource;
import dev.doorbuster.Limit;
import dev.doorbuster.internal.model.FeatureState;
import dev.doorbuster.internal.model.Seed;
import dev.doorbuster.internal.rules.Draft;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What the counters of limits are filed under.
 *
 * @param numbers by limit; one that is removed and added again gets a new number
 * @param salt the key under which identities are hashed
 */
public record LimitScopes(Map<String, Long> numbers, @Nullable Seed salt) implements FeatureState {
  public static final LimitScopes NONE = new LimitScopes(Map.of(), null);

  /** Spaces the numbers of limits that are added in different revisions. */
  private static final int PER_REVISION = 16;

  /** Gives each new limit a number. The salt is all that the rules ever make at random. */
  public static void renew(Draft draft) {
    LimitScopes old = draft.state(NONE);
    Map<String, Long> numbers = new TreeMap<>();
    Seed salt = old.salt;
    for (Limit limit : draft.settings().limits()) {
      numbers.put(
          limit.id(),
          old.numbers.getOrDefault(limit.id(), draft.revision() * PER_REVISION + numbers.size()));
      salt = salt == null && !limit.per().equals(Limit.USER) ? Seed.random() : salt;
    }
    draft.set(new LimitScopes(numbers, salt));
  }

  public static LimitScopes read(FieldSource stored) {
    Map<String, Long> numbers =
        stored.object(
            "scopes",
            scopes -> scopes.names().stream().collect(Collectors.toMap(id -> id, scopes::whole)));
    String salt = stored.text("salt");
    return new LimitScopes(
        requireNonNullElse(numbers, Map.of()), salt == null ? null : Seed.ofHex(salt));
  }

  @Override
  public Map<String, Object> fields() {
    return new FieldMap()
        .put("scopes", numbers)
        .put("salt", salt == null ? null : salt.reveal())
        .build();
  }

  public long of(Limit limit) {
    return requireNonNull(numbers.get(limit.id()));
  }
}
