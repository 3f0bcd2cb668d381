package dev.doorbuster.internal.recovery;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.internal.sql.Committer;
import dev.doorbuster.internal.sql.Database;
import dev.doorbuster.internal.sql.Session;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Transactions that nobody waits for, on the caller's thread. Its next round is their retry. */
final class Attempts {
  private record Once<T>(Database.Work<T> work) implements Committer.Job<T> {
    @Override
    public T run(Session session) throws SQLException {
      return work.run(session);
    }

    @Override
    public boolean startCommit() {
      return true;
    }

    @Override
    public Committer.Ending lookFor(Committer committer, T value) {
      return Committer.Ending.RUN_AGAIN;
    }

    @Override
    public boolean awaited() {
      return true;
    }
  }

  private final Committer committer;

  Attempts(Database database) {
    this.committer = new Committer(database);
  }

  /** Returns null if the work may or may not have committed, and is worth another attempt. */
  <T> @Nullable T commit(Database.Work<T> work) throws SQLException {
    Committer.Attempt<T> attempt;
    try (committer) {
      attempt = committer.attempt(new Once<>(work));
    }
    if (attempt.cause() instanceof RuntimeException thrown) {
      throw thrown;
    }
    if (attempt.ending() == Committer.Ending.OUTAGE) {
      throw (SQLException) requireNonNull(attempt.cause());
    }
    return attempt.value();
  }
}
