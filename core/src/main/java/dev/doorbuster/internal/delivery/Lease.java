package dev.doorbuster.internal.delivery;

import dev.doorbuster.internal.delivery.SubscriptionTable.Stored;
import dev.doorbuster.internal.delivery.SubscriptionTable.Turn;
import dev.doorbuster.internal.model.Recipient;
import java.time.Duration;
import java.util.UUID;

/**
 * This node's hold on a subscription. It is counted from before the ledger was asked, so it runs
 * out here first, and no clock need agree with another.
 */
final class Lease {
  private final Services services;
  private final Recipient recipient;
  private final String receiver;
  private final Duration length;
  private final String owner = UUID.randomUUID().toString();
  private volatile long untilNanos;

  Lease(Services services, Recipient recipient, String receiver) {
    this.services = services;
    this.recipient = recipient;
    this.receiver = receiver;
    this.length = services.pace().lease();
    this.untilNanos = services.nanos();
  }

  /** Tells whether the ledger's row names this node. */
  boolean isOn(Stored row) {
    return owner.equals(row.owner());
  }

  /** Takes the lease if it is free, or renews it. */
  Turn renew() {
    long askedNanos = services.nanos();
    Turn turn = services.table().lease(recipient, receiver, owner, length);
    untilNanos = askedNanos + (turn == Turn.OURS ? length.toNanos() : 0);
    return turn;
  }

  boolean isHeld() {
    return untilNanos - services.nanos() > 0;
  }

  /** Tells whether over half is left: time for a batch to finish before another node can start. */
  boolean isFresh() {
    return untilNanos - services.nanos() > length.toNanos() * 6 / 10;
  }

  void release() {
    untilNanos = services.nanos();
    services.table().release(recipient.name(), owner);
  }
}
