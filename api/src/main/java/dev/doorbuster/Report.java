package dev.doorbuster;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a campaign has gone, over all nodes.
 *
 * @param at when it was read, by the ledger's clock
 * @param opening the campaign's start, or without one, the second of its first claim
 * @param items one page of the items, in the campaign's order
 * @param next the cursor for the next page of items, or null
 * @param refusals the refused claims, baskets, entries and draws, by {@link Code#wireName()}. Nodes
 *     save them every few seconds.
 * @param refusalsPartial whether the campaign began under a release that counted no refusals
 * @param timeline by the second around the opening, and more coarsely further from it
 */
public record Report(
    Instant at,
    Instant opening,
    Claims claims,
    Units units,
    List<OfItem> items,
    @Nullable String next,
    Map<String, Long> refusals,
    boolean refusalsPartial,
    List<Point> timeline) {

  /** Claims by their present state. One that was refunded in full is cancelled. */
  public record Claims(long held, long confirmed, long expired, long cancelled) {
    /** Returns how many were ever made. */
    public long total() {
      return held + confirmed + expired + cancelled;
    }
  }

  /** The units that were ever granted. Each is in one count: a refunded unit is in no other. */
  public record Units(long held, long confirmed, long expired, long cancelled, long refunded) {}

  /**
   * How one item has gone.
   *
   * @param soldOutAt when all its stock was first held or sold, whatever came back later
   * @param unmet how many requests for it were told {@code sold_out}
   */
  public record OfItem(
      String id, long stock, Claims claims, Units units, @Nullable Instant soldOutAt, long unmet) {}

  /**
   * A stretch of the timeline.
   *
   * @param grants the claims made in it
   * @param available the units of all items that were available at its end
   */
  public record Point(
      Instant at, long seconds, long grants, Map<String, Long> refusals, long available) {}
}
