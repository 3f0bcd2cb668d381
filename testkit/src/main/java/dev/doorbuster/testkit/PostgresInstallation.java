package dev.doorbuster.testkit;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** PostgreSQL. It refuses to run as root, so root runs it as the user "nobody". */
final class PostgresInstallation implements Installation {
  private static final boolean ROOT = "root".equals(System.getProperty("user.name"));
  private static final String NOBODY = "65534";

  private final Path bin = Programs.find("postgresql");

  @Override
  public Path program() {
    return bin.resolve("postgres");
  }

  @Override
  public void initialise(Path folder) {
    Path password = Scratch.write(folder.resolve("password"), PASSWORD);
    prepare(folder);
    List<String> command = asOwner(bin.resolve("initdb"), folder);
    command.addAll(List.of("--username=" + USER, "--pwfile=" + password, "--auth=scram-sha-256"));
    command.addAll(List.of("--encoding=UTF8", "--locale=C", "--no-sync"));
    Programs.run(command);
  }

  @Override
  public void prepare(Path folder) {
    handOver(folder);
  }

  /** Gives a folder to the user whom {@link #unprivileged} commands run as. */
  static void handOver(Path folder) {
    Programs.run(List.of("chmod", "-R", "go-rwx", folder.toString()));
    if (ROOT) {
      Programs.run(List.of("chown", "-R", NOBODY, folder.toString()));
    }
  }

  @Override
  public List<String> commandLine(Path folder, int port) {
    List<String> command = asOwner(program(), folder);
    command.addAll(
        List.of(
            "--listen_addresses=" + Ports.HOST,
            "--port=" + port,
            "--unix_socket_directories=",
            // In the data folder, so that a killed server leaves nothing in /dev/shm.
            "--dynamic_shared_memory_type=mmap",
            "--max_connections=300",
            "--fsync=on",
            "--synchronous_commit=on"));
    return command;
  }

  @Override
  public List<String> benchmarkArguments() {
    return List.of("--shared_buffers=2GB", "--max_wal_size=4GB");
  }

  private static List<String> asOwner(Path program, Path folder) {
    return unprivileged(program.toString(), "-D", folder.resolve("data").toString());
  }

  static List<String> unprivileged(String... words) {
    List<String> command = new ArrayList<>();
    if (ROOT) {
      command.addAll(
          List.of("setpriv", "--reuid=" + NOBODY, "--regid=" + NOBODY, "--clear-groups"));
    }
    command.addAll(List.of(words));
    return command;
  }
}
