package dev.doorbuster.internal.proof;

import org.jspecify.annotations.Nullable;

/** An item as the replay has counted it. */
final class Prize {
  final String id;
  int rolls;
  @Nullable Long userLimit;
  long stock;
  long held;
  long sold;

  Prize(LineFields item) {
    this.id = item.text("id");
    this.rolls = item.billionths("probability");
    this.userLimit = item.countOrNull("userLimit");
    this.stock = item.count("stock");
  }

  long available() {
    return stock - held - sold;
  }
}
