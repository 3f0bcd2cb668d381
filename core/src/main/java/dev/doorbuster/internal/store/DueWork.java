package dev.doorbuster.internal.store;

import dev.doorbuster.internal.model.Phase;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.CampaignRules;
import dev.doorbuster.internal.rules.WorkingSet;
import java.sql.SQLException;

/**
 * Work that time brings about. Every transaction first takes one bounded step of each kind that is
 * due. All its progress is in the ledger, so any node can take the next step after a crash.
 */
public enum DueWork {
  END {
    @Override
    long dueAt(Snapshot campaign) {
      return campaign.endDueAt();
    }

    @Override
    void step(WorkingSetReader reader, WorkingSet work) {
      CampaignRules.endIfDue(work);
    }
  },
  EXPIRY {
    @Override
    long dueAt(Snapshot campaign) {
      return campaign.nextExpiry();
    }

    @Override
    void step(WorkingSetReader reader, WorkingSet work) throws SQLException {
      reader.readDueHolds();
      work.expireHolds();
    }
  },
  ERASING {
    @Override
    long dueAt(Snapshot campaign) {
      return campaign.phase() == Phase.ERASING ? 0 : Snapshot.NEVER;
    }

    @Override
    void step(WorkingSetReader reader, WorkingSet work) throws SQLException {
      if (Eraser.step(reader.session(), work.before().no())) {
        work.erased();
      }
    }
  };

  abstract long dueAt(Snapshot campaign);

  abstract void step(WorkingSetReader reader, WorkingSet work) throws SQLException;

  /** Returns when the ledger next has work to do in a campaign that no request asks for. */
  public static long next(Snapshot campaign) {
    if (heldBack(campaign)) {
      return Snapshot.NEVER;
    }
    long first = Snapshot.NEVER;
    for (DueWork kind : values()) {
      first = Math.min(first, kind.dueAt(campaign));
    }
    return first;
  }

  /** Takes a step of each kind that is due. */
  public static void advance(WorkingSetReader reader, WorkingSet work) throws SQLException {
    if (heldBack(work.before())) {
      return;
    }
    for (DueWork kind : values()) {
      if (kind.dueAt(work.after()) <= work.now()) {
        kind.step(reader, work);
      }
    }
  }

  /** What was lost may have confirmed a hold or moved the end, so time waits for the operator. */
  private static boolean heldBack(Snapshot campaign) {
    return campaign.lineage().stopped() && campaign.phase() == Phase.PAUSED;
  }
}
