package dev.doorbuster.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** The databases' own client programs. */
final class Clients {
  private Clients() {}

  static Path dump(TestDatabase database, String... options) {
    Path file = Scratch.folder("dump").resolve("dump");
    if (database.kind() == Database.SQLITE) {
      sqlite(database, "backup to '" + file + "'");
      return file;
    }
    ProcessBuilder command =
        switch (database.kind()) {
          case MYSQL -> client(database, "mysqldump", "--single-transaction");
          case MARIADB -> client(database, "mariadb-dump", "--single-transaction");
          default -> client(database, "pg_dump", "--clean", "--if-exists");
        };
    command.command().addAll(List.of(options));
    String output = database.kind() == Database.POSTGRESQL ? "--file=" : "--result-file=";
    command.command().addAll(List.of(output + file, database.name()));
    Programs.run(command);
    return file;
  }

  static void load(TestDatabase database, Path file) {
    if (database.kind() == Database.SQLITE) {
      sqlite(database, "restore from '" + file + "'");
      return;
    }
    ProcessBuilder command =
        switch (database.kind()) {
          case MYSQL -> client(database, "mysql");
          case MARIADB -> client(database, "mariadb");
          default ->
              client(
                  database, "psql", "-X", "--set=ON_ERROR_STOP=1", "--single-transaction", "-f-");
        };
    command.command().add(database.name());
    Programs.run(command.redirectInput(file.toFile()));
  }

  /** Copies a whole PostgreSQL into a folder, from which it starts as that server's standby. */
  static void baseBackup(int port, Path data) {
    TestDatabase source = new TestDatabase(Database.POSTGRESQL, port, "", false, Installation.USER);
    Programs.run(
        client(source, "pg_basebackup", "-R", "--checkpoint=fast", "--no-sync", "-D" + data));
  }

  /** The driver's own commands call what the shell's .backup and .restore do. */
  private static void sqlite(TestDatabase database, String command) {
    try (Connection connection = database.connect();
        Statement statement = connection.createStatement()) {
      statement.executeUpdate(command);
    } catch (SQLException e) {
      throw new IllegalStateException(command, e);
    }
  }

  private static ProcessBuilder client(TestDatabase database, String program, String... options) {
    boolean postgres = database.kind() == Database.POSTGRESQL;
    ProcessBuilder command =
        new ProcessBuilder(folder(database.kind()).resolve(program).toString());
    if (!postgres) {
      command.command().add("--no-defaults");
    }
    command.command().addAll(List.of("--host=" + Ports.HOST, "--port=" + database.port()));
    command.command().add((postgres ? "--username=" : "--user=") + database.user());
    if (database.kind() == Database.MYSQL) {
      command.command().add("--get-server-public-key");
    }
    command.command().addAll(List.of(options));
    command.environment().put(postgres ? "PGPASSWORD" : "MYSQL_PWD", database.password());
    return command;
  }

  private static Path folder(Database kind) {
    if (kind != Database.POSTGRESQL) {
      return Programs.find(kind == Database.MYSQL ? "mysql-client" : "mariadb-client");
    }
    try {
      return Installation.of(kind).program().toRealPath().resolveSibling("");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
