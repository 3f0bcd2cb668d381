package dev.doorbuster.internal.store;

import dev.doorbuster.internal.model.Phase;
import dev.doorbuster.internal.model.RaffleProgress;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.CampaignRules;
import dev.doorbuster.internal.rules.Holds;
import dev.doorbuster.internal.rules.Line;
import dev.doorbuster.internal.rules.Raffles;
import dev.doorbuster.internal.rules.WorkingSet;
import java.sql.SQLException;
import java.util.List;

/**
 * Work that time brings about. Every transaction first takes one bounded step of each kind that is
 * due. All its progress is in the ledger, so any node can take the next step after a crash.
 */
public enum DueWork {
  RAFFLE_CLOSE {
    @Override
    long dueAt(Snapshot campaign) {
      return campaign.raffleClosesAt();
    }

    @Override
    void step(WorkingSetReader reader, WorkingSet work) {
      Raffles.close(work);
    }
  },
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
      reader.readRows(HoldTable.due(reader.session(), work));
      Holds.expire(work);
    }
  },
  OFFERS {
    @Override
    long dueAt(Snapshot campaign) {
      return campaign.extras().offersAt();
    }

    @Override
    void step(WorkingSetReader reader, WorkingSet work) throws SQLException {
      List<Long> heads = WaitlistTable.heads(reader.session(), work, Line.servable(work));
      reader.readRows(heads);
      Line.offer(work, heads);
      // A line that has lost its rows must not keep a worker spinning.
      Line.reschedule(work, heads.isEmpty() ? work.now() + 1 : 0);
    }
  },
  /** After the offers, which cannot see the places that this transaction gives. */
  RANKING {
    @Override
    long dueAt(Snapshot campaign) {
      RaffleProgress raffle = campaign.extras().raffle();
      return raffle != null && raffle.drawn() && !raffle.ranked() && !campaign.phase().deleted()
          ? 0
          : Snapshot.NEVER;
    }

    @Override
    void step(WorkingSetReader reader, WorkingSet work) throws SQLException {
      WaitlistTable.rankSome(reader.session(), work);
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
  },
  /** After the erasing, which begins in the next transaction. */
  DELETION {
    @Override
    long dueAt(Snapshot campaign) {
      return campaign.phase() == Phase.ENDED ? campaign.extras().deleteAt() : Snapshot.NEVER;
    }

    @Override
    void step(WorkingSetReader reader, WorkingSet work) {
      CampaignRules.deleteIfUnneeded(work);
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
    Snapshot campaign = work.before();
    for (DueWork kind : values()) {
      if (kind.dueAt(campaign) <= work.now()) {
        kind.step(reader, work);
        campaign = work.after();
      }
    }
  }

  /** What was lost may have confirmed a hold or moved the end, so time waits for the operator. */
  private static boolean heldBack(Snapshot campaign) {
    return campaign.position().stopped() && campaign.phase() == Phase.PAUSED;
  }
}
