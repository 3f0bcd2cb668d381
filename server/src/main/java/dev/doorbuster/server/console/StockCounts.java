package dev.doorbuster.server.console;

import dev.doorbuster.Campaign;
import dev.doorbuster.Item;
import java.util.List;

/** The counts of an item, or of several. */
record StockCounts(long total, long held, long sold, long unreleased) {
  static StockCounts of(Item item) {
    return new StockCounts(item.stock(), item.held(), item.sold(), item.unreleased());
  }

  static StockCounts of(Campaign campaign) {
    return of(campaign.items());
  }

  static StockCounts of(List<Item> items) {
    return items.stream()
        .map(StockCounts::of)
        .reduce(
            new StockCounts(0, 0, 0, 0),
            (a, b) ->
                new StockCounts(
                    a.total + b.total,
                    a.held + b.held,
                    a.sold + b.sold,
                    a.unreleased + b.unreleased));
  }

  long available() {
    return total - held - sold - unreleased;
  }
}
