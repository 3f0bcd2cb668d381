package dev.doorbuster.internal.ledger;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.doorbuster.DoorbusterException;
import dev.doorbuster.internal.call.Call;
import dev.doorbuster.internal.model.Phase;
import dev.doorbuster.internal.model.Refusal;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.model.TimedSnapshot;
import dev.doorbuster.internal.recovery.Assumption;
import dev.doorbuster.internal.recovery.BufferedCommit;
import dev.doorbuster.internal.recovery.Recovery;
import dev.doorbuster.internal.recovery.RecoveryPending;
import dev.doorbuster.internal.rules.Command;
import dev.doorbuster.internal.rules.Needs;
import dev.doorbuster.internal.rules.WorkingSet;
import dev.doorbuster.internal.sql.Committer;
import dev.doorbuster.internal.sql.Failure;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.store.CampaignTable;
import dev.doorbuster.internal.store.DueWork;
import dev.doorbuster.internal.store.Marks;
import dev.doorbuster.internal.store.UsersWithRows;
import dev.doorbuster.internal.store.WorkingSetReader;
import dev.doorbuster.internal.store.WriteSet;
import dev.doorbuster.internal.view.KnownUsers;
import dev.doorbuster.internal.view.View;
import java.sql.SQLException;
import java.sql.SQLTransientException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One batch under the campaign's lock: read, decided and written, and not yet committed. */
final class Transaction {
  private static final Logger LOG = LoggerFactory.getLogger(Transaction.class);

  /** A larger batch gains little from a round trip, and costs much to decide twice. */
  private static final int AHEAD_CALLS_MAX = 128;

  /** Up to this many of other nodes' changes are read into the filter, to spare reads by user. */
  private static final long FILTER_GAP_MAX = 16_384;

  /** How long a refusal is put off while units keep coming back or going to a line. */
  private static final long PUT_OFF_NANOS = MILLISECONDS.toNanos(1500);

  /** A call's answer, which waits for the commit. */
  private record Decision<R>(
      Call<R> call, @Nullable R result, @Nullable DoorbusterException failure) {
    static <R> Decision<R> of(Call<R> call, WorkingSet work) {
      try {
        return new Decision<>(call, work.decide(call.command()), null);
      } catch (DoorbusterException refused) {
        return new Decision<>(call, null, refused);
      }
    }

    void tell() {
      if (failure != null) {
        call.fail(failure);
      } else {
        call.answer(requireNonNull(result));
      }
    }
  }

  private final View view;
  private final Recovery recovery;
  private final Streak streak;
  private final TimedSnapshot locked;
  private final WorkingSet work;
  private final List<Decision<?>> decisions;
  private final Snapshot after;
  private final WriteSet writeSet;
  private @Nullable BufferedCommit kept;

  static Transaction run(Session session, CampaignQueue queue, List<Call<?>> calls)
      throws SQLException {
    Snapshot base = requireNonNull(queue.view().snapshot());
    Transaction transaction = runAhead(session, queue, base, calls);
    if (transaction != null) {
      return transaction;
    }
    TimedSnapshot locked = queue.recovery().lock(session, base, queue.reloadAll);
    KnownUsers users = queue.view().users();
    long lag = users.lag(locked.snapshot().version());
    if (lag > 0 && lag <= FILTER_GAP_MAX) {
      users.catchUp(session, locked.snapshot(), FILTER_GAP_MAX);
    }
    transaction = new Transaction(session, queue, locked, calls);
    transaction.writeSet.writes().run(session);
    return transaction;
  }

  /**
   * Decides first, and lets the first write take the lock, which spares a round trip. Returns null,
   * with nothing done, if that is unlikely to work or has not.
   */
  private static @Nullable Transaction runAhead(
      Session session, CampaignQueue queue, Snapshot base, List<Call<?>> calls)
      throws SQLException {
    Assumption assumed =
        !queue.reloadAll
                && calls.size() <= AHEAD_CALLS_MAX
                && queue.streak.likelyToGoOn(base.position())
                && calls.get(0).command().priority() != Command.Priority.OPERATOR
            ? queue.recovery().assume(session, base)
            : null;
    if (assumed == null) {
      return null;
    }
    try {
      Transaction transaction = new Transaction(session, queue, assumed.campaign(), calls);
      if (transaction.wrote()) {
        transaction
            .writeSet
            .writes()
            .runIf(session, assumed.condition(session.dialect(), transaction.work));
        queue.recovery().confirm(assumed);
        return transaction;
      }
    } catch (SQLException e) {
      if (session.dialect().classify(e) != Failure.REJECTED) {
        queue.streak.doubt();
        throw e;
      }
    } catch (RuntimeException e) {
      // Rows that others have changed since need not fit the snapshot.
      LOG.debug("A batch is decided again, under the lock", e);
    }
    queue.streak.doubt();
    session.rollback();
    session.begin();
    return null;
  }

  /** Reads and decides. */
  private Transaction(
      Session session, CampaignQueue queue, TimedSnapshot locked, List<Call<?>> calls)
      throws SQLException {
    Snapshot before = locked.snapshot();
    this.view = queue.view();
    this.recovery = queue.recovery();
    this.streak = queue.streak;
    this.locked = locked;
    this.work = new WorkingSet(before, locked.clock());
    WorkingSetReader reader =
        new WorkingSetReader(session, work, streak.reach(before.position(), queue.reloadAll));
    if (!before.phase().deleted()) {
      Needs needs =
          new Needs(queue.reloadAll ? user -> true : view.users().mayHaveRows(before.version()));
      calls.forEach(call -> call.command().declare(needs, before));
      reader.read(needs);
    }
    DueWork.advance(reader, work);

    this.decisions = new ArrayList<>(calls.size());
    for (Call<?> call : calls) {
      decisions.add(Decision.of(call, work));
    }
    Snapshot decided = work.after();
    long id = ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE);
    this.writeSet = WriteSet.of(work, decided, session.dialect(), id);
    this.after = decided.with(writeSet.to());
  }

  boolean wrote() {
    return !writeSet.writes().isEmpty() || locked.snapshot().phase() == Phase.ERASING;
  }

  /** Keeps the write set, whose commit is about to be sent. Erasing is never put back. */
  void keep() {
    if (!writeSet.writes().isEmpty() && !locked.snapshot().phase().deleted()) {
      kept = recovery.buffer().sending(writeSet, work);
    }
  }

  /** Follows every attempt, once the callers have their answers. */
  void settle() {
    if (kept != null) {
      recovery.buffer().settle(kept);
    }
  }

  /** Finds out whether a commit whose reply was lost took place. */
  Committer.Ending lookFor(Committer committer) throws SQLException {
    settle();
    if (writeSet.toVersion() == writeSet.fromVersion()) {
      // No answer depends on it, so the batch can simply run again.
      return Committer.Ending.RUN_AGAIN;
    }
    Session session = committer.session();
    session.begin();
    // The lock is free only once the lost transaction has ended, one way or the other.
    Snapshot before = locked.snapshot();
    TimedSnapshot seen = CampaignTable.lock(session, before.no(), before, server -> {});
    if (seen == null || seen.snapshot().position().birth() != before.position().birth()) {
      return Committer.Ending.UNKNOWN;
    }
    if (seen.snapshot().phase().deleted()) {
      // The rows that would tell may have been erased.
      return after.phase().deleted() ? Committer.Ending.COMMITTED : Committer.Ending.UNKNOWN;
    }
    if (Marks.has(session, before.no(), writeSet.to().markSeq(), writeSet.to().markId())) {
      return Committer.Ending.COMMITTED;
    }
    if (view.discarded()) {
      return Committer.Ending.UNKNOWN;
    }
    try {
      recovery.lock(session, before, false);
    } catch (RecoveryPending e) {
      // Another node may have built on it, and then it is about to be put back.
      throw new SQLTransientException("the nodes have not all reported", Committer.LOOK_LATER, e);
    }
    if (kept != null) {
      recovery.buffer().drop(kept);
      kept = null;
    }
    return Committer.Ending.RUN_AGAIN;
  }

  /** Tells the view and then the callers. A call that it leaves unanswered is decided again. */
  void finish(long nanos) {
    if (kept != null) {
      recovery.buffer().committed(kept);
    }
    streak.committed(work, writeSet.to());
    view.users().add(writeSet.fromVersion(), writeSet.toVersion(), UsersWithRows.addedBy(work));
    view.publish(locked.with(after));
    boolean moreDue = after.unitsMoveAt() <= work.now();
    for (Decision<?> decision : decisions) {
      boolean putOff =
          moreDue
              && decision.result instanceof Refusal refusal
              && refusal.forWantOfUnits()
              && decision.call.age(nanos) < PUT_OFF_NANOS;
      if (!putOff) {
        decision.tell();
      }
    }
  }
}
