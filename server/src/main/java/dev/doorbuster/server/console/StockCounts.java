package dev.doorbuster.server.console;

import dev.doorbuster.Campaign;
import dev.doorbuster.Item;

/** The counts of an item, or of a whole campaign. */
record StockCounts(long total, long held, long sold) {
  static StockCounts of(Item item) {
    return new StockCounts(item.stock(), item.held(), item.sold());
  }

  static StockCounts of(Campaign campaign) {
    return campaign.items().stream()
        .map(StockCounts::of)
        .reduce(
            new StockCounts(0, 0, 0),
            (a, b) -> new StockCounts(a.total + b.total, a.held + b.held, a.sold + b.sold));
  }

  long available() {
    return total - held - sold;
  }
}
