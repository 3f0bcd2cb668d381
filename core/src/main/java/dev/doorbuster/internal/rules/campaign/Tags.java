package dev.doorbuster.internal.rules.campaign;

import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Inputs;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Limit;
import dev.doorbuster.Settings;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The spellings of a campaign's tags. A limit on "phone" passes over an item tagged "Phone", so a
 * change may not bring a second spelling. Where a stored campaign has two, the limits' own stands.
 */
final class Tags {
  private final Map<String, Set<String>> spellings = new HashMap<>();

  /** Starts from the tags that a change leaves as they are. */
  Tags(Collection<Limit> limits, Collection<ItemSpec> items) {
    items.forEach(item -> item.tags().forEach(tag -> spellingsOf(tag).add(tag)));
    of(limits).forEach(tag -> spellingsOf(tag).clear());
    of(limits).forEach(tag -> spellingsOf(tag).add(tag));
  }

  static void checkEdit(Settings from, Settings to, List<ItemSpec> items) {
    List<Limit> kept =
        from.limits().stream()
            .filter(old -> to.limits().stream().anyMatch(limit -> limit.id().equals(old.id())))
            .toList();
    new Tags(kept, items).addLimits(to.limits());
  }

  void addLimits(Collection<Limit> limits) {
    of(limits).forEach(tag -> add("limits", tag));
  }

  void addItem(ItemSpec item) {
    item.tags().forEach(tag -> add("tags", tag));
  }

  void add(String field, String tag) {
    Set<String> known = spellingsOf(tag);
    if (!known.isEmpty() && !known.contains(tag)) {
      throw DoorbusterException.invalid(
          field,
          "have %s, which differs only in case from the campaign's tag %s",
          Inputs.quote(tag),
          Inputs.quote(known.iterator().next()));
    }
    known.add(tag);
  }

  private Set<String> spellingsOf(String tag) {
    return spellings.computeIfAbsent(tag.toLowerCase(Locale.ROOT), unused -> new TreeSet<>());
  }

  private static Stream<String> of(Collection<Limit> limits) {
    return limits.stream().map(Limit::tag).filter(Objects::nonNull);
  }
}
