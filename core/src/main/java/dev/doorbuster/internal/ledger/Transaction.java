package dev.doorbuster.internal.ledger;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.doorbuster.Code;
import dev.doorbuster.Gift;
import dev.doorbuster.internal.call.Call;
import dev.doorbuster.internal.model.Phase;
import dev.doorbuster.internal.model.Refusal;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.model.TimedSnapshot;
import dev.doorbuster.internal.rules.Change;
import dev.doorbuster.internal.rules.Command;
import dev.doorbuster.internal.rules.WorkingSet;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.store.CampaignTable;
import dev.doorbuster.internal.store.Eraser;
import dev.doorbuster.internal.store.WorkingSetReader;
import dev.doorbuster.internal.store.WriteSet;
import dev.doorbuster.internal.view.View;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** One batch, decided and written under the campaign's lock, and not yet committed. */
final class Transaction {
  /** Up to this many of other nodes' changes are read into the filter, to spare reads by user. */
  private static final long FILTER_GAP_MAX = 16_384;

  /** How long a refusal is put off while holds that are due keep coming back. */
  private static final long PUT_OFF_NANOS = MILLISECONDS.toNanos(1500);

  private final View view;
  private final TimedSnapshot locked;
  private final WorkingSet work;
  private final List<Object> answers;
  private final long batchId = ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE);
  private Snapshot after;
  private boolean wrote;

  private Transaction(View view, TimedSnapshot locked, int calls) {
    this.view = view;
    this.locked = locked;
    this.work = new WorkingSet(locked.snapshot(), locked.clock());
    this.answers = new ArrayList<>(calls);
    this.after = locked.snapshot();
  }

  /** With {@code cold}, everything is read afresh. */
  static Transaction run(Session session, View view, List<Command> commands, boolean cold)
      throws SQLException {
    Snapshot base = requireNonNull(view.snapshot());
    session.begin();
    TimedSnapshot locked = CampaignTable.lock(session, base, cold);
    view.noticeRewind(base, locked);
    Transaction transaction = new Transaction(view, locked, commands.size());
    transaction.decide(session, commands, cold);
    return transaction;
  }

  private void decide(Session session, List<Command> commands, boolean cold) throws SQLException {
    Snapshot before = locked.snapshot();
    if (!before.phase().deleted()) {
      long lag = view.filterLag(before.version());
      if (lag > 0 && lag <= FILTER_GAP_MAX) {
        view.extendFilter(session, before, FILTER_GAP_MAX);
      }
      WorkingSetReader.read(
          session, work, commands, cold ? user -> true : view.mayHaveRows(before.version()));
    }
    for (Command command : commands) {
      answers.add(work.decide(command));
    }
    if (before.phase() == Phase.ERASING) {
      after = Eraser.step(session, before);
      wrote = true;
    } else {
      after = work.after();
      wrote = WriteSet.write(session, work, after, batchId);
    }
  }

  boolean wrote() {
    return wrote;
  }

  /** Finds out whether a commit whose reply was lost took place. Null if nothing can tell. */
  @Nullable Boolean committed(Session session) throws SQLException {
    Snapshot before = locked.snapshot();
    if (after.version() == before.version()) {
      // No answer depends on it, so the batch can simply run again.
      return false;
    }
    session.begin();
    // The lock is free only once the lost transaction has ended, one way or the other.
    Snapshot found = CampaignTable.lock(session, before, false).snapshot();
    if (found.phase().deleted()) {
      return after.phase().deleted() ? Boolean.TRUE : null;
    }
    return !after.phase().deleted() && WriteSet.marked(session, before, batchId);
  }

  /** Tells the view and then the callers, and returns the calls that are to be decided again. */
  List<Call> finish(List<Call> calls) {
    List<String> users = new ArrayList<>(work.made().size());
    work.made().forEach(entry -> users.add(entry.user()));
    for (Change change : work.changes()) {
      if (change.data() instanceof Gift gift) {
        users.add(gift.user());
      }
    }
    view.extendFilter(locked.snapshot().version(), after.version(), users);
    view.publish(locked.with(after));

    boolean moreDue = after.nextExpiry() <= work.now();
    long nanos = System.nanoTime();
    List<Call> again = new ArrayList<>();
    for (int i = 0; i < calls.size(); i++) {
      Call call = calls.get(i);
      if (moreDue && forWantOfUnits(answers.get(i)) && call.age(nanos) < PUT_OFF_NANOS) {
        again.add(call);
      } else {
        call.answer(answers.get(i));
      }
    }
    return again;
  }

  private static boolean forWantOfUnits(Object answer) {
    return answer instanceof Refusal refusal
        && (refusal.code() == Code.SOLD_OUT || refusal.code() == Code.USER_LIMIT);
  }
}
