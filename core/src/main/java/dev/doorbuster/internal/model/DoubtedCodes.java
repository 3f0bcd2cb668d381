package dev.doorbuster.internal.model;

import dev.doorbuster.Code;
import dev.doorbuster.FieldSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The items whose next codes may have been shown in commits that were lost. Each gives no code, and
 * takes no claim, until an admin has reinstated its claims or withdrawn those codes.
 *
 * @param shownUpTo by item, the highest place that is known to have been shown, or 0
 * @param nodeLost whether a node was given up on, so that nobody remembers all that was shown
 */
public record DoubtedCodes(Map<Integer, Long> shownUpTo, boolean nodeLost) implements FeatureState {
  public static final DoubtedCodes NONE = new DoubtedCodes(Map.of(), false);

  public static DoubtedCodes read(FieldSource stored) {
    Map<Integer, Long> items =
        stored.object(
            "doubtedCodes",
            places ->
                places.names().stream()
                    .collect(Collectors.toUnmodifiableMap(Integer::valueOf, places::whole)));
    return items == null ? NONE : new DoubtedCodes(items, stored.flag("nodeLost", false));
  }

  @Override
  public Map<String, Object> fields() {
    return shownUpTo.isEmpty()
        ? Map.of()
        : Map.of("doubtedCodes", new TreeMap<>(shownUpTo), "nodeLost", nodeLost);
  }

  /** Takes in even an item with no code left, since a lost load may be made again. */
  public DoubtedCodes afterGap(Items items, boolean nodeGivenUp) {
    return new DoubtedCodes(
        items
            .present()
            .filter(item -> item.spec().codes())
            .collect(
                Collectors.toUnmodifiableMap(
                    ItemState::no, item -> shownUpTo.getOrDefault(item.no(), 0L))),
        nodeLost || nodeGivenUp);
  }

  public boolean has(ItemState item) {
    return item.spec().codes() && shownUpTo.containsKey(item.no());
  }

  /** Notes that the code at a place was shown, if its item is in doubt. */
  public DoubtedCodes shown(int itemNo, long place) {
    Map<Integer, Long> changed = new HashMap<>(shownUpTo);
    changed.computeIfPresent(itemNo, (no, known) -> Math.max(known, place));
    return new DoubtedCodes(Map.copyOf(changed), nodeLost);
  }

  /** Opens an item whose next code is at a place, unless one from there on is known to be shown. */
  public DoubtedCodes openedAt(int itemNo, long nextPlace) {
    Map<Integer, Long> changed = new HashMap<>(shownUpTo);
    changed.computeIfPresent(itemNo, (no, known) -> known < nextPlace ? null : known);
    return new DoubtedCodes(Map.copyOf(changed), nodeLost);
  }

  public List<String> ids(Items items) {
    return shownUpTo.keySet().stream()
        .sorted()
        .filter(no -> no <= items.size())
        .map(items::get)
        .filter(item -> !item.removed())
        .map(ItemState::id)
        .toList();
  }

  /**
   * Returns the refusal for an item that is closed, or null. It also stays closed while the
   * campaign is halted, since withdrawing all that may have been shown can take several calls.
   */
  public static @Nullable Refusal closed(Snapshot campaign, ItemState item) {
    return item.spec().codes()
            && (campaign.gaps().halted() || campaign.states().get(NONE).has(item))
        ? Refusal.ofItem(
            Code.PAUSED,
            item.id(),
            "is closed, as its next codes may have been shown in commits that were lost")
        : null;
  }
}
