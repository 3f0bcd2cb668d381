package dev.doorbuster.internal.model;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The states of a campaign's features. One that is as it starts is left out. */
public record FeatureStates(Map<Class<?>, FeatureState> byType) {
  public static final FeatureStates NONE = new FeatureStates(Map.of());

  public <S extends FeatureState> @Nullable S find(Class<S> type) {
    return type.cast(byType.get(type));
  }

  /** Returns the state of the same type as the one that a feature starts with. */
  @SuppressWarnings("unchecked")
  public <S extends FeatureState> S get(S initial) {
    return (S) byType.getOrDefault(initial.getClass(), initial);
  }

  public FeatureStates with(FeatureState state) {
    Map<Class<?>, FeatureState> changed = new HashMap<>(byType);
    if (state.fields().isEmpty()) {
      changed.remove(state.getClass());
    } else {
      changed.put(state.getClass(), state);
    }
    return new FeatureStates(Map.copyOf(changed));
  }
}
