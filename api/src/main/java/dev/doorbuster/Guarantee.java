package dev.doorbuster;

import java.util.Map;

/**
 * A prize for bad luck: once a user has drawn {@code after} times running and got nothing or the
 * fallback, the next such draw gives this item, while its stock and limits allow.
 */
public record Guarantee(long after, String item) {
  /** Checks the values. */
  public Guarantee {
    Inputs.quantity("after", after);
    Inputs.item("item", item);
  }

  Map<String, Object> fields() {
    return new FieldMap().put("after", after).put("item", item).build();
  }

  static Guarantee read(FieldSource source) {
    source.only("after", "item");
    return new Guarantee(
        Inputs.required("after", source.whole("after")),
        Inputs.required("item", source.text("item")));
  }
}
