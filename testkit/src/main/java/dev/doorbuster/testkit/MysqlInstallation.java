package dev.doorbuster.testkit;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** MySQL and MariaDB, with their own defaults for character sets and isolation. */
final class MysqlInstallation implements Installation {
  private final boolean mariadb;
  private final Path bin;

  MysqlInstallation(Database kind) {
    mariadb = kind == Database.MARIADB;
    bin = Programs.find(mariadb ? "mariadb" : "mysql");
  }

  @Override
  public Path program() {
    return bin.resolve(mariadb ? "mariadbd" : "mysqld");
  }

  @Override
  public void initialise(Path folder) {
    List<String> command = options(mariadb ? mariadbInstaller() : program(), folder);
    command.add(mariadb ? "--skip-test-db" : "--initialize-insecure");
    Programs.run(command);
  }

  @Override
  public void prepare(Path folder) {
    // Or every copy of the template would have one server_uuid.
    Scratch.delete(folder.resolve("data/auto.cnf"));
    Scratch.write(
        folder.resolve("init.sql"),
        """
        SET sql_log_bin = 0;
        CREATE USER IF NOT EXISTS %1$s@'%3$s' IDENTIFIED BY '%4$s', %2$s@'%3$s' IDENTIFIED BY '%4$s';
        GRANT ALL ON *.* TO %1$s@'%3$s', %2$s@'%3$s' WITH GRANT OPTION;
        REVOKE %5$s ON *.* FROM %1$s@'%3$s';
        """
            .formatted(
                USER,
                ADMIN,
                Ports.HOST,
                PASSWORD,
                mariadb ? "READ_ONLY ADMIN" : "SUPER, CONNECTION_ADMIN"));
  }

  @Override
  public List<String> commandLine(Path folder, int port) {
    List<String> command = options(program(), folder);
    command.addAll(
        List.of(
            "--bind-address=" + Ports.HOST,
            "--port=" + port,
            "--socket=db.sock",
            "--init-file=" + folder.resolve("init.sql"),
            "--skip-name-resolve",
            "--skip-log-bin",
            "--performance-schema=OFF",
            "--max-connections=500",
            "--max-connect-errors=1000000",
            "--innodb-flush-log-at-trx-commit=1"));
    command.addAll(mariadb ? List.of("--skip-ssl") : List.of("--mysqlx=OFF", "--tls-version="));
    return command;
  }

  @Override
  public List<String> benchmarkArguments() {
    return List.of("--innodb-buffer-pool-size=2G", redoLog("1G"));
  }

  private List<String> options(Path program, Path folder) {
    return new ArrayList<>(
        List.of(
            program.toString(),
            "--no-defaults",
            "--user=" + System.getProperty("user.name"),
            "--datadir=" + folder.resolve("data"),
            // A starting server deletes the temporary tables it finds, another server's too.
            "--tmpdir=" + folder,
            redoLog("48M")));
  }

  private String redoLog(String size) {
    return (mariadb ? "--innodb-log-file-size=" : "--innodb-redo-log-capacity=") + size;
  }

  private Path mariadbInstaller() {
    Path beside = bin.resolve("mariadb-install-db");
    return Files.exists(beside) ? beside : bin.resolveSibling("bin/mariadb-install-db");
  }
}
