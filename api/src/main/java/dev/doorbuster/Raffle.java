package dev.doorbuster;

import java.time.Instant;
import java.time.ZoneId;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A waiting list that is shuffled once, when its entries close.
 *
 * @param source says beforehand where the draw's public value will come from; with none, the draw
 *     happens by itself at the close
 */
public record Raffle(Instant closesAt, @Nullable String source) {
  /** Checks the values. */
  public Raffle {
    closesAt = Inputs.required("closesAt", Inputs.time("closesAt", closesAt));
    source = Inputs.line("source", source);
  }

  Map<String, Object> fields() {
    return new FieldMap().put("closesAt", closesAt).put("source", source).build();
  }

  static Raffle read(FieldSource source, ZoneId zone) {
    source.only("closesAt", "source");
    return new Raffle(
        Inputs.required("closesAt", source.time("closesAt", zone)), source.text("source"));
  }
}
