package dev.doorbuster.server.console;

import dev.doorbuster.Campaign;
import dev.doorbuster.Item;

/** The counts of an item, or of a whole campaign. */
record Stock(long total, long held, long sold) {
  static Stock of(Item item) {
    return new Stock(item.stock(), item.held(), item.sold());
  }

  static Stock of(Campaign campaign) {
    return campaign.items().stream()
        .map(Stock::of)
        .reduce(
            new Stock(0, 0, 0),
            (a, b) -> new Stock(a.total + b.total, a.held + b.held, a.sold + b.sold));
  }

  long available() {
    return total - held - sold;
  }
}
