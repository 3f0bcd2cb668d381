package dev.doorbuster.internal.delivery;

import java.time.Duration;
import java.util.UUID;

/**
 * This node's hold on a subscription. It is counted from before the ledger was asked, so it runs
 * out here first, and no clock need agree with another.
 */
final class Lease {
  private final Cursors cursors;
  private final String name;
  private final Duration length;
  private final String owner = UUID.randomUUID().toString();
  private volatile long untilNanos;

  Lease(Cursors cursors, String name, Duration length) {
    this.cursors = cursors;
    this.name = name;
    this.length = length;
    this.untilNanos = cursors.nanos();
  }

  String owner() {
    return owner;
  }

  /** Takes the lease if it is free, or renews it. */
  void renew() {
    long askedNanos = cursors.nanos();
    untilNanos = askedNanos + (cursors.lease(name, owner, length) ? length.toNanos() : 0);
  }

  boolean isHeld() {
    return untilNanos - cursors.nanos() > 0;
  }

  /** Tells whether over half is left: time for a batch to finish before another node can start. */
  boolean isFresh() {
    return untilNanos - cursors.nanos() > length.toNanos() * 6 / 10;
  }

  void release() {
    untilNanos = cursors.nanos();
    cursors.release(name, owner);
  }
}
