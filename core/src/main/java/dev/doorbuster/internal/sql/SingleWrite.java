package dev.doorbuster.internal.sql;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.DoorbusterException;
import dev.doorbuster.internal.async.Deadline;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** One caller's own transaction, which is attempted until it ends or its time is up. */
record SingleWrite<T>(
    Database database, Database.Work<T> work, Deadline deadline, boolean idempotent)
    implements Committer.Job<T> {
  private static final int REJECTIONS_MAX = 2;

  T commit() {
    try (Committer committer = new Committer(database)) {
      for (int rejections = 0; ; ) {
        Committer.Attempt<T> attempt = committer.attempt(this);
        Exception cause = attempt.cause();
        if (cause instanceof RuntimeException thrown) {
          throw thrown;
        }
        boolean again =
            switch (attempt.ending()) {
              case COMMITTED, TOO_LATE, OUTAGE, UNKNOWN -> false;
              case RUN_AGAIN, LOCKED -> awaited();
              case REJECTED -> awaited() && ++rejections <= REJECTIONS_MAX;
            };
        if (attempt.ending() == Committer.Ending.COMMITTED) {
          return requireNonNull(attempt.value());
        }
        if (!again) {
          throw failure(cause);
        }
      }
    }
  }

  private DoorbusterException failure(@Nullable Exception cause) {
    if (deadline.committing()) {
      return Deadline.outcomeUnknown(
          cause == null ? "no reply in time" : SqlErrors.describe(cause));
    }
    return cause == null ? Deadline.late() : SqlErrors.unavailable(cause);
  }

  @Override
  public T run(Session session) throws SQLException {
    T value = work.run(session);
    session.flush();
    return value;
  }

  @Override
  public boolean startCommit() {
    return deadline.startCommit(database.ticker().nanos());
  }

  @Override
  public Committer.Ending lookFor(Committer committer, T value) {
    return idempotent ? Committer.Ending.RUN_AGAIN : Committer.Ending.UNKNOWN;
  }

  @Override
  public boolean awaited() {
    return deadline.age(database.ticker().nanos()) < Deadline.WORK_NANOS;
  }
}
