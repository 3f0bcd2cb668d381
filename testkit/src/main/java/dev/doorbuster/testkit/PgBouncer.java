package dev.doorbuster.testkit;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/**
 * A real PgBouncer in transaction mode, which hands each transaction the next of its connections.
 */
public final class PgBouncer extends ServerProcess {
  private final Path program = Programs.find("pgbouncer").resolve("pgbouncer");
  private final TestDatabase database;

  private PgBouncer(TestDatabase behind) {
    super("pgbouncer");
    database = behind.at(port());
    Scratch.write(
        folder.resolve("users"), "\"%s\" \"%s\"\n".formatted(behind.user(), behind.password()));
    Scratch.write(
        folder.resolve("pgbouncer.ini"),
        """
        [databases]
        * = host=%1$s port=%2$d
        [pgbouncer]
        listen_addr = %1$s
        listen_port = %3$d
        unix_socket_dir =
        auth_type = scram-sha-256
        auth_file = users
        pool_mode = transaction
        default_pool_size = 6
        server_round_robin = 1
        ignore_startup_parameters = extra_float_digits
        """
            .formatted(Ports.HOST, behind.port(), port()));
    PostgresInstallation.handOver(folder);
    restart();
  }

  public static PgBouncer before(TestDatabase database) {
    return new PgBouncer(database);
  }

  /** Returns the database as seen through it. */
  public TestDatabase database() {
    return database;
  }

  @Override
  List<String> commandLine() {
    return PostgresInstallation.unprivileged(program.toString(), "pgbouncer.ini");
  }

  @Override
  boolean isReady() throws SQLException {
    try (Connection connection = database.connect()) {
      return connection.isValid(10);
    }
  }
}
