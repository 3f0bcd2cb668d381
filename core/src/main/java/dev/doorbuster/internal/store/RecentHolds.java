package dev.doorbuster.internal.store;

import dev.doorbuster.ClaimState;
import dev.doorbuster.internal.model.ClaimRecord;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.ClaimRow;
import dev.doorbuster.internal.rules.WorkingSet;
import dev.doorbuster.internal.sql.Session;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * The held claims that a node has written to a campaign, so that their payments need no read. They
 * are true only for as long as nobody else writes to it.
 */
public final class RecentHolds {
  private static final int SLOTS_MAX = 1 << 18;

  /** A claim takes about 500 bytes, which makes a thirtieth of the heap. */
  private static final long HEAP_BYTES_PER_SLOT = 16_384;

  private record Slot(RecentHolds owner, ClaimRow row) {}

  /** All in this JVM share these, and a newer claim takes the place of an older one. */
  private static final AtomicReferenceArray<@Nullable Slot> SLOTS =
      new AtomicReferenceArray<>(
          (int) Math.min(SLOTS_MAX, Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_SLOT));

  private final int offset = ThreadLocalRandom.current().nextInt(SLOTS.length());

  /** Takes in a transaction that has been committed. */
  public void keep(WorkingSet work) {
    for (ClaimRow row : work.read()) {
      if (!keepIfHeld(row) && find(row.seq()) != null) {
        SLOTS.set(index(row.seq()), null);
      }
    }
    work.made().forEach(this::keepIfHeld);
  }

  private boolean keepIfHeld(ClaimRow row) {
    ClaimRecord claim = row.claim();
    boolean held = claim != null && claim.state() == ClaimState.HELD;
    if (held) {
      SLOTS.set(index(row.seq()), new Slot(this, row));
    }
    return held;
  }

  /**
   * Returns rows by their sequence numbers, and asks the ledger only for those that are not here.
   */
  List<ClaimRow> read(Session session, Snapshot campaign, Collection<Long> seqs)
      throws SQLException {
    List<ClaimRow> rows = new ArrayList<>(seqs.size());
    List<Long> missing = new ArrayList<>();
    for (Long seq : seqs) {
      ClaimRow row = find(seq);
      if (row == null) {
        missing.add(seq);
      } else {
        rows.add(ClaimRow.read(row.origin(), row.draw(), row.state()));
      }
    }
    rows.addAll(ClaimTable.bySeq(session, campaign, missing));
    return rows;
  }

  private @Nullable ClaimRow find(long seq) {
    Slot slot = SLOTS.get(index(seq));
    return slot != null && slot.owner == this && slot.row.seq() == seq ? slot.row : null;
  }

  private int index(long seq) {
    return Math.floorMod(seq + offset, SLOTS.length());
  }
}
