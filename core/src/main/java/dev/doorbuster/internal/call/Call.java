package dev.doorbuster.internal.call;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.DoorbusterException;
import dev.doorbuster.internal.async.Deadline;
import dev.doorbuster.internal.model.Refusal;
import dev.doorbuster.internal.rules.Command;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A command and its answer. One part holds it at a time, and the first answer given stands. */
public final class Call<R> extends Deadline implements Runnable {
  private static final Logger LOG = LoggerFactory.getLogger(Call.class);

  /** Hears of a call's answer, or its failure, before the caller does. */
  public interface Listener {
    void answered(Call<?> call, Object answer);
  }

  private final Command<R> command;
  private final @Nullable Executor callbacks;
  private final Listener owner;
  private final CompletableFuture<R> future = new CompletableFuture<>();
  private final AtomicReference<@Nullable Runnable> reservation = new AtomicReference<>();
  private Stage stage = Stage.VIEW;
  private @Nullable R result;
  private @Nullable RuntimeException failure;

  /** With no executor, the future completes on the thread that answers. */
  public Call(
      Command<R> command, long acceptedNanos, @Nullable Executor callbacks, Listener owner) {
    super(acceptedNanos);
    this.command = command;
    this.callbacks = callbacks;
    this.owner = owner;
  }

  public Command<R> command() {
    return command;
  }

  public CompletableFuture<R> future() {
    return future;
  }

  /** Returns the furthest part that has worked on it. */
  public Stage stage() {
    return stage;
  }

  public void reach(Stage reached) {
    stage = reached;
  }

  /** Names what gives back the units that the gate admitted, once the call is answered. */
  public void reserve(Runnable release) {
    reservation.set(release);
    if (answered()) {
      release();
    }
  }

  private void release() {
    Runnable release = reservation.get() == null ? null : reservation.getAndSet(null);
    if (release != null) {
      release.run();
    }
  }

  /** Answers the caller, whose callback may run on this thread: no lock may be held. */
  public void answer(R answer) {
    if (finish()) {
      result = answer;
      deliver(answer);
    }
  }

  /** Like {@link #answer}, for a purchase. */
  public void refuse(Refusal refusal) {
    answer(requireNonNull(command.purchase()).refused(refusal));
  }

  /** Like {@link #answer}, with an exception. */
  public void fail(RuntimeException cause) {
    if (finish()) {
      failure = cause;
      deliver(cause);
    }
  }

  /** Fails the call if its time is up. */
  public void failIfOverdue(long nanos) {
    DoorbusterException overdue = expire(nanos);
    if (overdue != null) {
      failure = overdue;
      deliver(overdue);
    }
  }

  private void deliver(Object answer) {
    release();
    owner.answered(this, answer);
    if (callbacks != null) {
      try {
        callbacks.execute(this);
        return;
      } catch (RuntimeException e) {
        LOG.debug("The callback executor refused an answer", e);
      }
    }
    run();
  }

  @Override
  public void run() {
    if (failure != null) {
      future.completeExceptionally(failure);
    } else {
      future.complete(requireNonNull(result));
    }
  }
}
