package dev.doorbuster.internal.sql;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import javax.sql.DataSource;

/** Connects to a ledger for the first time: checks its version and settings, and migrates. */
final class Startup {

  private static final int TIMEOUT_MILLIS = 90_000;
  private static final int ATTEMPTS = 50;

  private Startup() {}

  static Dialect dialect(DataSource source) throws SQLException {
    try (Connection connection = source.getConnection()) {
      return Dialect.of(connection);
    }
  }

  /** Returns the ledger's own random id. */
  static String run(Database database, boolean allowLossy) throws SQLException {
    Dialect dialect = database.dialect();
    for (int attempt = 1; ; attempt++) {
      try (Session session = database.borrowAny(TIMEOUT_MILLIS, false)) {
        dialect.start(session);
        List<String> risks = new ArrayList<>();
        for (int shard = 0; shard < dialect.shards(); shard++) {
          risks.addAll(dialect.risks(session, shard));
        }
        // A replica may be set as it likes: nothing is sold on it.
        if (!risks.isEmpty() && !allowLossy && !dialect.readOnly(session)) {
          throw Server.refusal(risks);
        }
        String id = Migrations.run(session);
        dialect.checkLayout(session);
        database.primary().start(session);
        return id;
      } catch (SQLException e) {
        // SQLite does not wait when two nodes switch its journal at once, and a migration can lose
        // a deadlock with a node that is selling.
        Failure passing = dialect.oneWriter() ? Failure.LOCKED : Failure.CONFLICT;
        if (dialect.classify(e) != passing || attempt == ATTEMPTS) {
          throw e;
        }
        LockSupport.parkNanos(MILLISECONDS.toNanos(ThreadLocalRandom.current().nextInt(10, 100)));
      }
    }
  }
}
