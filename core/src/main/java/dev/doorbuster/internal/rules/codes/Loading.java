package dev.doorbuster.internal.rules.codes;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.FieldMap;
import dev.doorbuster.FieldSource;
import dev.doorbuster.internal.model.FeatureState;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.Draft;
import java.util.Map;

/**
 * The load of codes that is under way; a campaign has one at a time. Its codes are stored behind
 * the item's others, where no claim reaches them, until its last commit raises the stock.
 *
 * @param id the same for a repeat of the request, which then goes on where this one stopped
 * @param after the place after which its codes stand
 * @param rows how many of the request's codes have been looked at
 * @param stored how many of those were new
 * @param at when it last took a step
 */
public record Loading(String id, int itemNo, long after, long rows, long stored, long at)
    implements FeatureState {
  /** After this long without a step, another load may clear it away. */
  public static final long PATIENCE_MILLIS = 10_000;

  static final Loading NONE = new Loading("", 0, 0, 0, 0, 0);

  private static final int DISCARD_ROWS_MAX = 5000;

  public static Loading read(FieldSource stored) {
    Loading loading =
        stored.object(
            "loading",
            fields ->
                new Loading(
                    requireNonNull(fields.text("id")),
                    requireNonNull(fields.whole("item")).intValue(),
                    requireNonNull(fields.whole("after")),
                    requireNonNull(fields.whole("rows")),
                    requireNonNull(fields.whole("stored")),
                    requireNonNull(fields.whole("at"))));
    return requireNonNullElse(loading, NONE);
  }

  @Override
  public Map<String, Object> fields() {
    return equals(NONE)
        ? Map.of()
        : Map.of(
            "loading",
            new FieldMap()
                .put("id", id)
                .put("item", (long) itemNo)
                .put("after", after)
                .put("rows", rows)
                .put("stored", stored)
                .put("at", at)
                .build());
  }

  /** Returns how many of an item's stored codes are not on sale yet. */
  public static long pending(Snapshot campaign, int itemNo) {
    Loading loading = campaign.states().get(NONE);
    return loading.itemNo == itemNo ? loading.stored : 0;
  }

  boolean holds(Codes.Placed code) {
    return code.itemNo() == itemNo && code.place() > after;
  }

  /**
   * Deletes the last of its codes, if it has been given up. No repeat can take it up after that.
   */
  void clearIfAbandoned(Draft draft) {
    if (Math.abs(draft.now() - at) >= PATIENCE_MILLIS) {
      long left = Math.max(0, stored - DISCARD_ROWS_MAX);
      draft.put(new Codes.DiscardedAfter(itemNo), after + left);
      draft.set(left == 0 ? NONE : new Loading("", itemNo, after, 0, left, at));
    }
  }
}
