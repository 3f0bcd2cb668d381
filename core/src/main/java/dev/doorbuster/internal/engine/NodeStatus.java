package dev.doorbuster.internal.engine;

import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Status;
import dev.doorbuster.internal.recovery.RecoveryStatus;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A node's status at one moment. */
record NodeStatus(
    String dialect,
    boolean ledgerUp,
    Status.Redis redis,
    int waiting,
    List<Integer> shardsDown,
    List<String> campaignsDown,
    RecoveryStatus recovery)
    implements Status {
  @Override
  public Ledger ledger() {
    return !ledgerUp ? Ledger.DOWN : recovery.waits() ? Ledger.WAITING : Ledger.SELLING;
  }

  @Override
  public @Nullable DoorbusterException fault() {
    return recovery.fault();
  }

  @Override
  public List<Node> nodes() {
    return recovery.nodes();
  }

  @Override
  public List<Incident> incidents() {
    return recovery.incidents();
  }

  @Override
  public @Nullable Boolean synchronous() {
    return recovery.synchronous();
  }
}
