package dev.doorbuster.internal.call;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.internal.rules.Command;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A command and its answer. One part holds it at a time, and the first answer given stands. */
public final class Call implements Runnable {
  private static final Logger LOG = LoggerFactory.getLogger(Call.class);
  private static final AtomicIntegerFieldUpdater<Call> ANSWERED =
      AtomicIntegerFieldUpdater.newUpdater(Call.class, "answered");

  /** Hears of a call's answer before its caller does. */
  public interface Listener {
    void answered(Call call, Object answer);
  }

  private final Command command;
  private final long acceptedNanos;
  private final @Nullable Executor callbacks;
  private final Listener owner;
  private final CompletableFuture<Object> future = new CompletableFuture<>();
  private @Nullable Listener reservation;
  private Stage stage = Stage.VIEW;
  private @Nullable Object answer;
  private volatile int answered;

  /** With no executor, the future completes on the thread that answers. */
  public Call(Command command, long acceptedNanos, @Nullable Executor callbacks, Listener owner) {
    this.command = command;
    this.acceptedNanos = acceptedNanos;
    this.callbacks = callbacks;
    this.owner = owner;
  }

  public Command command() {
    return command;
  }

  public long age(long nanos) {
    return nanos - acceptedNanos;
  }

  public CompletableFuture<Object> future() {
    return future;
  }

  /** Returns the furthest part that has worked on it. */
  public Stage stage() {
    return stage;
  }

  public void reach(Stage reached) {
    stage = reached;
  }

  /** Names who must be told when the units that the gate admitted are decided. */
  public void reserve(Listener holder) {
    reservation = holder;
  }

  public boolean answered() {
    return answered != 0;
  }

  /** Answers with a result, or with an exception for the caller. No lock may be held. */
  public void answer(Object result) {
    if (!ANSWERED.compareAndSet(this, 0, 1)) {
      return;
    }
    answer = result;
    if (reservation != null) {
      reservation.answered(this, result);
    }
    owner.answered(this, result);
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
    if (answer instanceof RuntimeException failure) {
      future.completeExceptionally(failure);
    } else {
      future.complete(requireNonNull(answer));
    }
  }
}
