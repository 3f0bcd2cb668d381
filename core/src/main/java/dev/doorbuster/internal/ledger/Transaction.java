package dev.doorbuster.internal.ledger;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.doorbuster.DoorbusterException;
import dev.doorbuster.internal.call.Call;
import dev.doorbuster.internal.model.Phase;
import dev.doorbuster.internal.model.Refusal;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.model.TimedSnapshot;
import dev.doorbuster.internal.recovery.Barred;
import dev.doorbuster.internal.recovery.KeptSet;
import dev.doorbuster.internal.recovery.Recovery;
import dev.doorbuster.internal.rules.Needs;
import dev.doorbuster.internal.rules.WorkingSet;
import dev.doorbuster.internal.sql.Committer;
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

/** One batch under the campaign's lock: read, decided and written, and not yet committed. */
final class Transaction {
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
  private final TimedSnapshot locked;
  private final WorkingSet work;
  private final List<Decision<?>> decisions;
  private final Snapshot after;
  private final WriteSet writeSet;
  private @Nullable KeptSet kept;

  /** With {@code cold}, nothing that the view has cached is trusted. */
  Transaction(Session session, View view, Recovery recovery, List<Call<?>> calls, boolean cold)
      throws SQLException {
    Snapshot base = requireNonNull(view.snapshot());
    this.view = view;
    this.recovery = recovery;
    this.locked = recovery.lock(session, base, cold);
    this.work = new WorkingSet(locked.snapshot(), locked.clock());
    WorkingSetReader reader = new WorkingSetReader(session, work);
    if (!locked.snapshot().phase().deleted()) {
      reader.read(needs(session, calls, cold));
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
    writeSet.writes().run(session);
  }

  private Needs needs(Session session, List<Call<?>> calls, boolean cold) throws SQLException {
    Snapshot before = locked.snapshot();
    KnownUsers users = view.users();
    long lag = users.lag(before.version());
    if (lag > 0 && lag <= FILTER_GAP_MAX) {
      users.catchUp(session, before, FILTER_GAP_MAX);
    }
    Needs needs = new Needs(cold ? user -> true : users.mayHaveRows(before.version()));
    for (Call<?> call : calls) {
      call.command().declare(needs, before);
    }
    return needs;
  }

  boolean wrote() {
    return !writeSet.writes().isEmpty() || locked.snapshot().phase() == Phase.ERASING;
  }

  /** Keeps the write set, whose commit is about to be sent. Erasing is never put back. */
  void keep() {
    if (!writeSet.writes().isEmpty() && !locked.snapshot().phase().deleted()) {
      kept = recovery.memory().sending(writeSet, work);
    }
  }

  /** Follows every attempt, once the callers have their answers. */
  void settle() {
    if (kept != null) {
      recovery.memory().settle(kept);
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
    if (seen == null || seen.snapshot().lineage().birth() != before.lineage().birth()) {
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
    } catch (Barred e) {
      // Another node may have built on it, and then it is about to be put back.
      throw new SQLTransientException("the nodes have not all reported", Committer.LOOK_LATER, e);
    }
    if (kept != null) {
      recovery.memory().drop(kept);
      kept = null;
    }
    return Committer.Ending.RUN_AGAIN;
  }

  /** Tells the view and then the callers. A call that it leaves unanswered is decided again. */
  void finish(long nanos) {
    if (kept != null) {
      recovery.memory().committed(kept);
    }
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
