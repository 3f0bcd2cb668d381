package dev.doorbuster;

import static java.util.Objects.requireNonNullElse;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The most units that one user, or one device or other identity, can have.
 *
 * @param tag counts only the items with this tag; null counts them all
 * @param per {@link #USER}, or the name of an identity that requests bring
 * @param daily whether it starts again at each midnight in the campaign's zone
 * @param refill whether units that come back restore the allowance
 */
public record Limit(
    String id, long max, @Nullable String tag, String per, boolean daily, boolean refill) {
  /** The value of {@link #per} that counts for each user. */
  public static final String USER = "user";

  /** Checks the values. */
  public Limit {
    Inputs.id("id", id);
    Inputs.range("max", max, 1, Inputs.STOCK_MAX);
    tag = tag == null ? null : Inputs.id("tag", tag);
    Inputs.id("per", per);
  }

  /** Returns a limit on all items, for each user, for the whole campaign. */
  public static Limit of(String id, long max) {
    return new Limit(id, max, null, USER, false, true);
  }

  /** Returns a copy with another {@link #max}, which is all that an edit can change. */
  public Limit withMax(long max) {
    return new Limit(id, max, tag, per, daily, refill);
  }

  /** Returns a copy with another {@link #tag}. */
  public Limit withTag(@Nullable String tag) {
    return new Limit(id, max, tag, per, daily, refill);
  }

  /** Returns a copy with another {@link #per}. */
  public Limit withPer(String per) {
    return new Limit(id, max, tag, per, daily, refill);
  }

  /** Returns a copy with another {@link #daily}. */
  public Limit withDaily(boolean daily) {
    return new Limit(id, max, tag, per, daily, refill);
  }

  /** Returns a copy with another {@link #refill}. */
  public Limit withRefill(boolean refill) {
    return new Limit(id, max, tag, per, daily, refill);
  }

  Map<String, Object> fields() {
    return new FieldMap()
        .put("id", id)
        .put("tag", tag)
        .put("per", per.equals(USER) ? null : per)
        .put("max", max)
        .put("every", daily ? "day" : null)
        .put("refill", refill ? null : false)
        .build();
  }

  static Limit read(FieldSource source) {
    source.only("id", "tag", "per", "max", "every", "refill");
    String every = source.text("every");
    if (every != null && !every.equals("day")) {
      throw DoorbusterException.invalid(
          "every", "%s must be \"day\", or left out", Inputs.quote(every));
    }
    return new Limit(
        Inputs.required("id", source.text("id")),
        Inputs.required("max", source.whole("max")),
        source.text("tag"),
        requireNonNullElse(source.text("per"), USER),
        every != null,
        source.flag("refill", true));
  }
}
