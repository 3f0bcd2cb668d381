package dev.doorbuster;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Named values in order, with those that are not set left out. */
public final class FieldMap {
  private final Map<String, Object> values = new LinkedHashMap<>();

  public FieldMap put(String name, @Nullable Object value) {
    boolean empty =
        value instanceof List<?> list
            ? list.isEmpty()
            : value instanceof Map<?, ?> map && map.isEmpty();
    if (value != null && !empty) {
      values.put(name, value);
    }
    return this;
  }

  public Map<String, Object> build() {
    return Collections.unmodifiableMap(values);
  }
}
