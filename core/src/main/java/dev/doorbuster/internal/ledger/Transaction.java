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
import dev.doorbuster.internal.rules.Diff;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.Needs;
import dev.doorbuster.internal.rules.campaign.Features;
import dev.doorbuster.internal.rules.stock.Expiry;
import dev.doorbuster.internal.sql.Committer;
import dev.doorbuster.internal.sql.Failure;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.store.CampaignTable;
import dev.doorbuster.internal.store.DraftReader;
import dev.doorbuster.internal.store.Eraser;
import dev.doorbuster.internal.store.WriteSet;
import dev.doorbuster.internal.store.events.EventIndex;
import dev.doorbuster.internal.view.KnownUsers;
import dev.doorbuster.internal.view.View;
import java.sql.SQLException;
import java.sql.SQLTransientException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** One batch under the campaign's lock: read, decided and written, and not yet committed. */
final class Transaction {

  /** Up to this many of other nodes' changes are read into the filter, to spare reads by user. */
  private static final long FILTER_GAP_MAX = 16_384;

  /** How long a refusal is put off while units keep coming back or going to a waiting list. */
  private static final long PUT_OFF_NANOS = MILLISECONDS.toNanos(1500);

  /** A call's answer, which waits for the commit. */
  private record Decision<R>(
      Call<R> call, @Nullable R result, @Nullable DoorbusterException failure) {
    static <R> Decision<R> of(Call<R> call, Draft draft) {
      try {
        return new Decision<>(call, draft.decide(call.command()), null);
      } catch (DoorbusterException refused) {
        return new Decision<>(call, null, refused);
      }
    }

    Decision<R> with(Features.Completion completion) {
      return result == null ? this : new Decision<>(call, completion.of(result), null);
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
  private final Diff diff;
  private final List<Decision<?>> decisions;
  private final Snapshot after;
  private final WriteSet writeSet;
  private @Nullable BufferedCommit kept;
  private boolean ranAhead;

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
    DraftReader reader = queue.streak.reader(session, locked, queue.reloadAll);
    transaction =
        new Transaction(
            session, queue, locked, reader, declare(queue, reader.draft(), calls), calls);
    transaction.writeSet.writes().run(session);
    return transaction;
  }

  /**
   * Decides first, and lets the first write take the lock, which spares a round trip. Only a batch
   * that reads nothing can, since rows that are read without the lock may not fit the snapshot.
   * Returns null, with nothing done, if it is unlikely to work or has not.
   */
  private static @Nullable Transaction runAhead(
      Session session, CampaignQueue queue, Snapshot base, List<Call<?>> calls)
      throws SQLException {
    Assumption assumed =
        !queue.reloadAll
                && !Features.completesAnswers(base)
                && calls.size() < CampaignQueue.LARGE_BATCH_CALLS
                && queue.streak.likelyToGoOn(base.position())
                && calls.get(0).command().priority() != Command.Priority.OPERATOR
            ? queue.recovery().assume(session, base)
            : null;
    if (assumed == null) {
      return null;
    }
    DraftReader reader = queue.streak.reader(session, assumed.campaign(), false);
    Needs needs = declare(queue, reader.draft(), calls);
    if (!reader.hasInMemory(needs)) {
      return null;
    }
    Transaction transaction =
        new Transaction(session, queue, assumed.campaign(), reader, needs, calls);
    if (!transaction.wrote()) {
      queue.streak.doubt();
      return null;
    }
    try {
      transaction
          .writeSet
          .writes()
          .runIf(session, assumed.condition(session.dialect(), transaction.diff));
    } catch (SQLException e) {
      queue.streak.doubt();
      if (session.dialect().classify(e) != Failure.REJECTED) {
        throw e;
      }
      session.rollback();
      session.begin();
      return null;
    }
    queue.recovery().confirm(assumed);

    transaction.ranAhead = true;
    return transaction;
  }

  private static Needs declare(CampaignQueue queue, Draft draft, List<Call<?>> calls) {
    Needs needs =
        queue.reloadAll
            ? new Needs()
            : new Needs(queue.view().users().mayHaveRows(draft.before().version()));
    if (!draft.phase().deleted()) {
      calls.forEach(call -> call.command().declare(needs, draft));
    }
    return needs;
  }

  /** Reads and decides. */
  private Transaction(
      Session session,
      CampaignQueue queue,
      TimedSnapshot locked,
      DraftReader reader,
      Needs needs,
      List<Call<?>> calls)
      throws SQLException {
    this.view = queue.view();
    this.recovery = queue.recovery();
    this.streak = queue.streak;
    this.locked = locked;
    Draft draft = reader.draft();
    if (draft.phase() == Phase.ERASING) {
      if (Eraser.step(session, draft.before().no())) {
        draft.erased();
      }
    } else {
      reader.read(needs);
      Features.advance(draft, reader::read);
    }
    this.decisions = new ArrayList<>(calls.size());
    for (Call<?> call : calls) {
      decisions.add(Decision.of(call, draft));
    }
    if (Features.completesAnswers(draft.before())) {
      Features.Completion completion =
          Features.complete(draft, decisions.stream().map(Decision::result).toList(), reader::read);
      decisions.replaceAll(decision -> decision.with(completion));
    }
    this.diff = Features.finish(draft);
    this.writeSet =
        WriteSet.of(
            diff, session.dialect(), ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE));
    this.after = diff.after().with(writeSet.to());
  }

  /** Tells whether it was decided before the lock was taken. */
  boolean ranAhead() {
    return ranAhead;
  }

  long holdsExpired() {
    return Expiry.expired(diff);
  }

  boolean wrote() {
    return !writeSet.writes().isEmpty() || locked.snapshot().phase() == Phase.ERASING;
  }

  /** Keeps the write set, and tells whether its commit may be sent. Erasing is never put back. */
  boolean keep() {
    if (writeSet.writes().isEmpty() || locked.snapshot().phase().deleted()) {
      return true;
    }
    kept = recovery.sending(writeSet, diff);
    return kept != null;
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
    CampaignTable.Found found = CampaignTable.lock(session, before.no());
    if (found == null || found.head().position().birth() != before.position().birth()) {
      return Committer.Ending.UNKNOWN;
    }
    if (found.head().phase().deleted()) {
      // The rows that would tell may have been erased.
      return after.phase().deleted() ? Committer.Ending.COMMITTED : Committer.Ending.UNKNOWN;
    }
    if (EventIndex.hasMark(session, before.no(), writeSet.to().markSeq(), writeSet.to().markId())) {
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

  /** Tells the view of the commit, and returns the calls that are to be decided again. */
  List<Call<?>> publish(long nanos) {
    if (kept != null) {
      recovery.buffer().committed(kept);
    }
    streak.committed(diff, writeSet.to());
    view.users().add(writeSet.fromVersion(), writeSet.toVersion(), EventIndex.users(diff));
    view.publish(locked.with(after));
    List<Call<?>> putOff = new ArrayList<>();
    if (Features.unitsMoveAt(after) <= diff.now()) {
      decisions.removeIf(
          decision ->
              decision.result instanceof Refusal refusal
                  && decision.call.command().wantsUnits(refusal)
                  && decision.call.age(nanos) < PUT_OFF_NANOS
                  && putOff.add(decision.call));
    }
    return putOff;
  }

  /** Tells the other callers. It follows {@link #publish}, on any thread. */
  void answer() {
    decisions.forEach(Decision::tell);
  }
}
