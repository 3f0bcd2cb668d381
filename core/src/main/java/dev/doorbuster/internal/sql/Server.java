package dev.doorbuster.internal.sql;

import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.DoorbusterException;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A database server, as it describes itself.
 *
 * @param name changes with every restart
 * @param identity survives a restart, and changes when a replica is promoted
 * @param risks the settings under which a crash can lose a commit
 * @param synchronous whether commits wait for a replica; null if that cannot be read
 */
public record Server(
    String name, String identity, List<String> risks, @Nullable Boolean synchronous) {
  /** Asks the server that a session reaches for a shard, and is known to have that name. */
  public static Server describe(Session session, int shard, String name) throws SQLException {
    Dialect dialect = session.dialect();
    return new Server(
        name,
        requireNonNullElse(dialect.identity(session, shard), name),
        dialect.risks(session, shard),
        dialect.synchronous(session));
  }

  public boolean lossy() {
    return !risks.isEmpty();
  }

  /** Returns the refusal to sell on a server with such settings. */
  public static DoorbusterException refusal(List<String> risks) {
    return DoorbusterException.invalid(
        "ledger",
        "does not flush on commit (%s), so a crash would have units sold twice: change that, or for development give --allow-lossy-database",
        String.join("; ", risks));
  }
}
