package dev.doorbuster.internal.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.doorbuster.DoorbusterException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Brings the tables up to date. MySQL commits each change to a table by itself, so a migration can
 * break off anywhere. It then runs again from its start: every step is safe to repeat, and the last
 * one sets the format.
 *
 * <p>Format 1 has a file for each dialect. A later one is written once, in the words of {@link
 * Dialect#spell}. A step ends with a semicolon at the end of a line, and is one of:
 *
 * <ul>
 *   <li>{@code CREATE TABLE}, {@code CREATE [UNIQUE] INDEX} or {@code ALTER TABLE ... ADD COLUMN}
 *       or {@code DROP COLUMN} of one column, or MySQL's {@code ALTER TABLE ... DROP INDEX}, which
 *       is skipped if it has been done;
 *   <li>any statement that changes nothing when it is repeated, such as a backfill with a guard.
 * </ul>
 *
 * <p>The comment {@code -- only mysql} (or {@code postgresql}, {@code sqlite} or several) keeps the
 * step below it from the other dialects.
 */
public final class Migrations {
  /** The ledger format that this release reads and writes. */
  public static final int VERSION = 3;

  /** The files of each format after the first, in the order in which they run. */
  private static final Map<Integer, List<String>> PARTS =
      Map.of(
          2,
          List.of("ledger", "campaigns", "keys", "recovery", "version"),
          3,
          List.of(
              "campaigns",
              "receivers",
              "codes",
              "baskets",
              "recovery",
              "report",
              "room",
              "operations",
              "users",
              "version"));

  private static final Pattern ONLY = Pattern.compile("(?m)^-- only ([\\w ]+)\n");

  /** A table is a campaign's if its first column is the campaign's number. */
  private static final Pattern TABLE =
      Pattern.compile("CREATE TABLE IF NOT EXISTS (\\w+) \\(\\s*(\\w+)");

  /** How Druid's filter refuses a statement. It cannot parse PostgreSQL's identity columns. */
  private static final String DRUID_WALL = "sql injection violation";

  private Migrations() {}

  /** Returns the statements that make a new ledger, or bring an older one up to date. */
  static String script(Dialect dialect) {
    return Stream.concat(firstTables(dialect).stream(), formatsAfter(1, dialect).stream())
        .map(dialect::forScript)
        .collect(Collectors.joining(";\n\n", "", ";\n"));
  }

  /** Migrates if need be, and returns the ledger's own random id. */
  static String run(Session session) throws SQLException {
    // An up-to-date ledger needs no right to make tables.
    long found = version(session);
    if (found < VERSION && session.dialect().spread()) {
      // Where the tables cannot be read at all, this says why.
      storedVersion(session);
      throw DoorbusterException.invalid(
          "ledger",
          "is on several servers, where a node does not upgrade the tables: have an administrator"
              + " follow the output of `doorbuster schema`");
    }
    String obstacle = found == 2 ? OlderNodes.obstacle(session) : null;
    // The node that was seen may be a new one, which has migrated meanwhile.
    if (obstacle != null && version(session) < VERSION) {
      throw DoorbusterException.invalid("ledger", "cannot be upgraded, as %s", obstacle);
    }
    if (found < VERSION) {
      session.beginMigration();
      if (found == 0) {
        execute(session, firstTables(session.dialect()));
      }
      // Another node may have migrated while this one waited for the lock.
      execute(session, formatsAfter(storedVersion(session), session.dialect()));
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
    return requireNonNull(session.one("SELECT ledger_id FROM doorbuster_meta", Row::text));
  }

  private static void execute(Session session, List<String> steps) throws SQLException {
    for (String step : steps) {
      try {
        // Some SQL filters bar comments.
        session.execute(step.replaceAll("(?m)^\\s*--.*\n", ""));
      } catch (SQLException e) {
        if (session.dialect().denied(e) || String.valueOf(e.getMessage()).startsWith(DRUID_WALL)) {
          throw DoorbusterException.invalid(
              "ledger",
              "needs its tables made or upgraded, which this connection may not do (%s): have an"
                  + " administrator run the output of `doorbuster schema --dialect %s`, and grant"
                  + " SELECT, INSERT, UPDATE and DELETE on them",
              SqlErrors.describe(e),
              session.dialect().name());
        }
        if (!session.dialect().doneAlready(e)) {
          throw e;
        }
      }
    }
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

  /** Leaves out the step that sets format 1, after which a new ledger would pass for an old one. */
  private static List<String> firstTables(Dialect dialect) {
    List<String> steps = steps(dialect.folder() + "/1.sql").toList();
    return steps.subList(0, steps.size() - 1);
  }

  private static List<String> formatsAfter(long stored, Dialect dialect) {
    return IntStream.rangeClosed(2, VERSION)
        .filter(format -> format > stored)
        .boxed()
        .flatMap(
            format ->
                requireNonNull(PARTS.get(format)).stream()
                    .map(part -> format + "/" + part + ".sql"))
        .flatMap(Migrations::steps)
        .filter(
            step -> {
              Matcher only = ONLY.matcher(step);
              return !only.find() || only.group(1).contains(dialect.folder());
            })
        .map(step -> dialect.spell(ONLY.matcher(step).replaceFirst("")))
        .toList();
  }

  /** Returns the names of the tables that hold campaigns' rows, or else of the ledger's own. */
  static List<String> tables(boolean ofCampaigns) {
    return TABLE
        .matcher(script(new Sqlite()))
        .results()
        .filter(table -> table.group(2).equals("campaign_no") == ofCampaigns)
        .map(table -> table.group(1))
        .toList();
  }

  private static Stream<String> steps(String file) {
    String path = "/dev/doorbuster/migrations/" + file;
    try (InputStream in = requireNonNull(Migrations.class.getResourceAsStream(path), path)) {
      return Stream.of(new String(in.readAllBytes(), UTF_8).split(";\\s*\n"))
          .map(String::strip)
          .filter(step -> !step.isEmpty());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
