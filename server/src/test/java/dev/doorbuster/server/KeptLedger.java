package dev.doorbuster.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.Programs;
import dev.doorbuster.testkit.TestDatabase;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * The files of a ledger that releases wrote: its SQL, and what the last of them answered.
 *
 * @param name the release, or with a hyphen the one that began it and the one that upgraded it
 */
record KeptLedger(String name, Database kind) {
  static final Path FOLDER = Programs.projectRoot().resolve("server/src/test/resources/ledgers");
  static final String SQL = "sql";
  static final String ANSWERS = "jsonl";

  /** Tells whether it holds what came with that release. */
  boolean has(String release) {
    return Arrays.compare(numbers(release), numbers(name.substring(name.indexOf('-') + 1))) <= 0;
  }

  private static int[] numbers(String release) {
    return Arrays.stream(release.split("\\.", -1)).mapToInt(Integer::parseInt).toArray();
  }

  String dialect() {
    return kind == Database.MARIADB ? "mysql" : kind.name().toLowerCase(Locale.ROOT);
  }

  String read(String type) throws IOException {
    try (InputStream in = new GZIPInputStream(Files.newInputStream(file(type)))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  void write(String type, String text) throws IOException {
    Files.createDirectories(file(type).getParent());
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file(type)))) {
      out.write(text.getBytes(UTF_8));
    }
  }

  private Path file(String type) {
    return FOLDER.resolve(name).resolve(dialect() + "." + type + ".gz");
  }

  static void run(TestDatabase database, String script) throws SQLException {
    try (Connection connection = database.connect();
        Statement statement = connection.createStatement()) {
      connection.setAutoCommit(false);
      for (String sql : script.strip().split(";\n", -1)) {
        statement.execute(sql);
      }
      connection.commit();
    }
  }
}
