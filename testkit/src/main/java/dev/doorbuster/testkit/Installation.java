package dev.doorbuster.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Objects;

/** How one kind of database server is set up and run. */
interface Installation {
  String USER = "doorbuster";

  /** In MySQL and MariaDB, the kit's own account: a read-only server binds only {@link #USER}. */
  String ADMIN = "administrator";

  String PASSWORD = "test-db-password";

  /** Raise it when {@link #initialise} changes, to leave cached templates behind. */
  int TEMPLATE_VERSION = 1;

  static Installation of(Database kind) {
    return switch (kind) {
      case MARIADB, MYSQL -> new MysqlInstallation(kind);
      case POSTGRESQL -> new PostgresInstallation();
      case SQLITE -> throw new IllegalArgumentException("SQLite has no server");
    };
  }

  Path program();

  /** Creates {@code folder/data}, the slow way. */
  void initialise(Path folder);

  /** Makes a folder whose data is in place fit for the server to run in. */
  void prepare(Path folder);

  List<String> commandLine(Path folder, int port);

  /** A large cache and log. Commits are still flushed. */
  List<String> benchmarkArguments();

  /** Fills {@code folder/data} from a cached template, since initialising takes seconds. */
  default void install(Path folder) {
    Path data = folder.resolve("data");
    try {
      Path template = template();
      if (Files.exists(template)) {
        Programs.run(List.of("cp", "-R", template.toString(), data.toString()));
      } else {
        initialise(folder);
        keep(data, template);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    prepare(folder);
  }

  private Path template() throws IOException {
    String home = System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
    String cache = System.getenv().getOrDefault("DOORBUSTER_CACHE", home + "/.cache/doorbuster");
    long built = Files.getLastModifiedTime(program()).toMillis();
    int build = Objects.hash(program().toString(), built, TEMPLATE_VERSION);
    return Files.createDirectories(Path.of(cache, "templates"))
        .resolve(program().getFileName() + "-" + Integer.toHexString(build));
  }

  private static void keep(Path data, Path template) throws IOException {
    Path draft = Path.of(template + "." + data.toString().hashCode());
    Programs.run(List.of("cp", "-R", data.toString(), draft.toString()));
    try {
      Files.move(draft, template, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      Scratch.delete(draft);
      if (!Files.exists(template)) { // Otherwise another JVM was quicker.
        throw e;
      }
    }
  }
}
