package dev.doorbuster.internal.gate;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;

/** This node's share of one item: its ticket, and the requests parked for it. */
final class ItemShare {
  final int itemNo;
  final byte[] key;

  /** The units admitted and not yet decided. */
  final AtomicLong ticket = new AtomicLong();

  /** Whether the ticket has shrunk since Redis last heard of it. */
  final AtomicBoolean unsettled = new AtomicBoolean();

  /** Whether Redis has ever heard of the ticket. */
  volatile boolean inRedis;

  // These belong to whoever is running the gate.
  final Deque<GateRequest> parked = new ArrayDeque<>();
  boolean listed;
  long lastCall;
  int place;

  ItemShare(int itemNo, byte[] key) {
    this.itemNo = itemNo;
    this.key = key;
  }
}
