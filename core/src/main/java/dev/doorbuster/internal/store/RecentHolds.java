package dev.doorbuster.internal.store;

import dev.doorbuster.ClaimState;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.Account;
import dev.doorbuster.internal.rules.ClaimRow;
import dev.doorbuster.internal.rules.Diff;
import dev.doorbuster.internal.rules.LedgerRow;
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
  static final RecentHolds NONE = new RecentHolds(new Slots(0));

  /** It is {@code sole} while its user is known to have no stored totals. */
  private record Slot(RecentHolds owner, ClaimRow row, boolean sole) {}

  /** A node's campaigns share these, and a newer claim takes the place of an older one. */
  public static final class Slots {
    private static final int COUNT_MAX = 1 << 18;
    private static final int CLAIM_BYTES = 512;

    private final AtomicReferenceArray<@Nullable Slot> all;

    public Slots(long bytes) {
      all = new AtomicReferenceArray<>((int) Math.max(1, Math.min(COUNT_MAX, bytes / CLAIM_BYTES)));
    }
  }

  private final AtomicReferenceArray<@Nullable Slot> slots;
  private final int offset;

  public RecentHolds(Slots shared) {
    this.slots = shared.all;
    this.offset = ThreadLocalRandom.current().nextInt(slots.length());
  }

  /** Takes in a transaction that has been committed. */
  public void keep(Diff diff) {
    diff.updates().forEach(update -> keep(update.to()));
    diff.made().forEach(this::keep);
    for (Account account : diff.accounts()) {
      // An account that gets its first totals lists all its rows.
      for (long seq : account.seqs().values()) {
        ClaimRow row = find(seq);
        if (row != null) {
          slots.set(index(seq), new Slot(this, row, !account.needsWriting()));
        }
      }
    }
  }

  private void keep(LedgerRow row) {
    if (row instanceof ClaimRow hold && hold.claim().state() == ClaimState.HELD) {
      slots.set(index(row.seq()), new Slot(this, hold, sole(row.seq())));
    } else if (find(row.seq()) != null) {
      slots.set(index(row.seq()), null);
    }
  }

  /**
   * Returns rows by their sequence numbers, and asks the ledger only for those that are not here.
   */
  List<LedgerRow> read(Session session, Snapshot campaign, Collection<Long> seqs)
      throws SQLException {
    List<LedgerRow> rows = new ArrayList<>(seqs.size());
    List<Long> missing = new ArrayList<>();
    for (Long seq : seqs) {
      ClaimRow row = find(seq);
      if (row == null) {
        missing.add(seq);
      } else {
        rows.add(row);
      }
    }
    rows.addAll(ClaimTable.bySeq(session, campaign, missing));
    return rows;
  }

  /** Tells whether a hold is here, and its user has no totals, so that cancelling needs no read. */
  boolean sole(long seq) {
    Slot slot = slot(seq);
    return slot != null && slot.sole;
  }

  boolean hasWithBaskets(Snapshot campaign, Collection<Long> seqs) {
    return seqs.stream()
        .allMatch(
            seq -> {
              ClaimRow row = find(seq);
              return row != null
                  && ClaimTable.groupSeqs(campaign, row).allMatch(this::hasWithAddedLines);
            });
  }

  private boolean hasWithAddedLines(long seq) {
    ClaimRow row = find(seq);
    return row != null && row.standing().addedLines().stream().allMatch(line -> find(line) != null);
  }

  private @Nullable ClaimRow find(long seq) {
    Slot slot = slot(seq);
    return slot == null ? null : slot.row;
  }

  private @Nullable Slot slot(long seq) {
    Slot slot = slots.get(index(seq));
    return slot != null && slot.owner == this && slot.row.seq() == seq ? slot : null;
  }

  private int index(long seq) {
    return Math.floorMod(seq + offset, slots.length());
  }
}
