package dev.doorbuster.internal.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.doorbuster.DoorbusterException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Brings the tables up to date. Each numbered file is safe to run again, and sets the version last.
 */
public final class Migrations {
  /** The ledger format that this release reads and writes. */
  public static final int VERSION = 1;

  private Migrations() {}

  /** Returns every migration of a dialect, in order. */
  public static String script(Dialect dialect) {
    return IntStream.rangeClosed(1, VERSION)
        .mapToObj(version -> file(dialect, version))
        .collect(Collectors.joining("\n"));
  }

  /** Migrates if need be, and returns the ledger's own random id. */
  static String run(Session session) throws SQLException {
    // An up-to-date ledger needs no right to make tables.
    long found = version(session);
    if (found < VERSION) {
      session.beginMigration();
      // With no table there is nothing to read again, and the failed read would end the
      // transaction.
      for (long next = (found == 0 ? 0 : storedVersion(session)) + 1; next <= VERSION; next++) {
        for (String statement : file(session.dialect(), next).split(";\\s*\n", -1)) {
          if (!statement.isBlank()) {
            session.execute(statement);
          }
        }
      }
      session.commit();
      found = storedVersion(session);
    }
    if (found > VERSION) {
      throw DoorbusterException.invalid(
          "ledger",
          "has schema version "
              + found
              + ", which is newer than this program's "
              + VERSION
              + ": upgrade Doorbuster");
    }
    return requireNonNull(session.one("SELECT ledger_id FROM doorbuster_meta", row -> row.text(1)));
  }

  private static long version(Session session) throws SQLException {
    try {
      return storedVersion(session);
    } catch (SQLException noTableYet) {
      // Any other trouble comes up again in the migration.
      return 0;
    } finally {
      session.rollback();
    }
  }

  private static long storedVersion(Session session) throws SQLException {
    return session.number("SELECT schema_version FROM doorbuster_meta");
  }

  private static String file(Dialect dialect, long version) {
    String path = "/dev/doorbuster/migrations/" + dialect.folder() + "/" + version + ".sql";
    try (InputStream in = requireNonNull(Migrations.class.getResourceAsStream(path), path)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
