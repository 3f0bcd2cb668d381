package dev.doorbuster.internal.ledger;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.doorbuster.internal.call.Call;
import dev.doorbuster.internal.rules.Command;
import dev.doorbuster.internal.sql.Database;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;

/**
 * The calls of one transaction. Its worker and the watchdog race for it: a call is only ever told
 * {@code unavailable} after the batch has been barred from committing.
 */
final class Batch {
  /** A commit that has been sent is given a little longer than one that has not. */
  private static final long UNKNOWN_NANOS = Database.DEADLINE_NANOS + MILLISECONDS.toNanos(500);

  private enum State {
    DECIDING,
    SPOILED,
    COMMITTING
  }

  private final List<Call> calls;
  private final AtomicReference<State> state = new AtomicReference<>(State.DECIDING);

  Batch(List<Call> calls) {
    this.calls = calls;
  }

  List<Call> calls() {
    return calls;
  }

  List<Command> commands() {
    List<Command> commands = new ArrayList<>(calls.size());
    calls.forEach(call -> commands.add(call.command()));
    return commands;
  }

  boolean spoiled() {
    return state.get() == State.SPOILED;
  }

  /** Tells whether the batch may commit. After a yes, it can no longer be spoiled. */
  boolean startCommit() {
    // This node may have been frozen, watchdog and all.
    answerOverdue(System.nanoTime());
    return state.compareAndSet(State.DECIDING, State.COMMITTING);
  }

  void answerOverdue(long nanos) {
    for (Call call : calls) {
      if (call.age(nanos) >= Database.DEADLINE_NANOS && !call.answered()) {
        state.compareAndSet(State.DECIDING, State.SPOILED);
        if (spoiled()) {
          call.answer(Database.late());
        } else if (call.age(nanos) >= UNKNOWN_NANOS) {
          call.answer(Database.outcomeUnknown("no reply in time"));
        }
      }
    }
  }

  boolean allAnswered() {
    return calls.stream().allMatch(Call::answered);
  }

  void answerAll(RuntimeException failure) {
    calls.forEach(call -> call.answer(failure));
  }
}
