package dev.doorbuster;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a storefront shows. */
public interface Availability {
  /** Returns the campaign's state. */
  CampaignState state();

  /** Returns the start, if one is set. */
  @Nullable Instant startsAt();

  /** Returns the end, if one is set. */
  @Nullable Instant endsAt();

  /** Returns the time by the ledger's clock, for countdowns. */
  Instant now();

  /** Returns the items with their counts. */
  List<Item> items();

  /** Returns one item, at a cost that does not grow with their number. */
  Optional<Item> item(String id);
}
