package dev.doorbuster.server.node;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say where the ledger and Redis are. */
public final class EngineOptions {
  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "Holds the SQLite ledger and generated tokens (default: ./doorbuster-data).")
  Path data = Path.of("doorbuster-data");

  @Option(
      names = "--db",
      paramLabel = "JDBC_URL",
      description =
          "The ledger: jdbc:mysql:, jdbc:mariadb: or jdbc:postgresql: (default: SQLite under --data).")
  @Nullable String db;

  @Option(names = "--db-user", paramLabel = "USER", description = "The database's user.")
  @Nullable String dbUser;

  @Option(names = "--db-password", paramLabel = "PASSWORD", description = "That user's password.")
  @Nullable String dbPassword;

  @Option(
      names = "--db-connections",
      paramLabel = "N",
      description = "The most connections to the database (default: 16).")
  int dbConnections = 16;

  @Option(
      names = "--redis",
      paramLabel = "URI",
      description =
          "redis://, rediss://, redis-sentinel://h:p,h:p#name or redis-cluster://h:p,h:p (default: none).")
  @Nullable String redis;

  @Option(
      names = "--allow-lossy-database",
      arity = "0..1",
      fallbackValue = "true",
      paramLabel = "BOOLEAN",
      description = "Starts on a database that does not flush on commit. For development.")
  boolean allowLossyDatabase;

  Path sqliteFile() {
    return data.toAbsolutePath().resolve("ledger.db");
  }
}
