package dev.doorbuster.internal.delivery;

import dev.doorbuster.internal.sql.Database;

/** What all of a node's subscriptions share. */
record Services(
    Database database,
    SubscriptionTable table,
    Cursors cursors,
    Feed feed,
    SubscriptionMeters meters,
    Pace pace) {
  long nanos() {
    return database.ticker().nanos();
  }
}
