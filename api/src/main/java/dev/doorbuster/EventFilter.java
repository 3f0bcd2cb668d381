package dev.doorbuster;

import static java.util.Objects.requireNonNullElse;

import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Which events a subscription wants. Each {@code with} method returns a changed copy. */
public final class EventFilter {
  private static final int TYPES_MAX = 50;
  private static final int CAMPAIGNS_MAX = 100;
  private static final Pattern TYPE = Pattern.compile("[a-z]{1,32}(\\.([a-z_]{1,32}|\\*))?");
  private static final EventFilter ALL = new EventFilter(null, null);

  private final @Nullable List<String> types;
  private final @Nullable List<String> campaigns;

  private EventFilter(@Nullable List<String> types, @Nullable List<String> campaigns) {
    this.types = types;
    this.campaigns = campaigns;
  }

  /** Wants every event of every campaign that is not a {@link Settings#test() test}. */
  public static EventFilter all() {
    return ALL;
  }

  /** Wants only these types, each exact or ending in {@code .*}. Null is all. */
  public EventFilter withTypes(@Nullable Collection<String> types) {
    if (types == null) {
      return new EventFilter(null, campaigns);
    }
    for (String type : types) {
      if (!TYPE.matcher(type).matches()) {
        throw DoorbusterException.invalid(
            "types", "%s is not like claim.confirmed or claim.*", Inputs.quote(type));
      }
    }
    return new EventFilter(sorted("types", types, TYPES_MAX), campaigns);
  }

  /** Wants only these campaigns, which may be tests and need not exist yet. Null is all others. */
  public EventFilter withCampaigns(@Nullable Collection<String> ids) {
    if (ids == null) {
      return new EventFilter(types, null);
    }
    ids.forEach(id -> Inputs.id("campaigns", id));
    return new EventFilter(types, sorted("campaigns", ids, CAMPAIGNS_MAX));
  }

  private static List<String> sorted(String field, Collection<String> values, int countMax) {
    List<String> distinct = List.copyOf(new TreeSet<>(values));
    if (distinct.isEmpty() || distinct.size() > countMax) {
      throw DoorbusterException.invalid(
          field, "number %s: give 1 to %s, or leave them out for all", distinct.size(), countMax);
    }
    return distinct;
  }

  /** Returns the types in order, or null for all. */
  public @Nullable List<String> types() {
    return types;
  }

  /** Returns the campaigns' ids in order, or null for all but tests. */
  public @Nullable List<String> campaigns() {
    return campaigns;
  }

  /** Tells whether events of this type are wanted. */
  public boolean wants(String type) {
    return types == null
        || types.contains(type)
        || types.contains(type.substring(0, type.indexOf('.') + 1) + "*");
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof EventFilter filter
        && Objects.equals(types, filter.types)
        && Objects.equals(campaigns, filter.campaigns);
  }

  @Override
  public int hashCode() {
    return Objects.hash(types, campaigns);
  }

  @Override
  public String toString() {
    return "types "
        + requireNonNullElse(types, "all")
        + ", campaigns "
        + requireNonNullElse(campaigns, "all");
  }
}
