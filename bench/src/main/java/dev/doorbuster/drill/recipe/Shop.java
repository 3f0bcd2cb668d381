package dev.doorbuster.drill.recipe;

import dev.doorbuster.drill.history.Ledger;

/** A way to sell one item. */
interface Shop extends AutoCloseable {
  /** Buys one unit, from start to end. */
  void buy(String user);

  /** Starts a purchase and lets it read, then holds it back. Running the result lets it finish. */
  Runnable beginSlowly(String user);

  /** Does to Redis what a stock edit or a wipe does. */
  void clearRedis();

  Ledger ledger();

  @Override
  void close();
}
