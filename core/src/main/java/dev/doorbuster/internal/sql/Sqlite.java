package dev.doorbuster.internal.sql;

import dev.doorbuster.DoorbusterException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** SQLite, in write-ahead mode so that readers never wait for the writer. */
final class Sqlite extends Dialect {
  private static final int BUSY = 5;
  private static final int LOCKED = 6;
  private static final int READ_ONLY = 8;
  private static final int IO_ERROR = 10;
  private static final int FULL = 13;
  private static final int CONSTRAINT = 19;
  private static final int SYNCHRONOUS_FULL = 2;

  Sqlite() {
    super("sqlite", "CAST(ROUND(unixepoch('subsec') * 1000) AS INTEGER)");
  }

  @Override
  public boolean oneWriter() {
    return true;
  }

  @Override
  public String forUpdate() {
    return "";
  }

  @Override
  public String using(@Nullable String index) {
    return index == null ? "" : " INDEXED BY " + index;
  }

  @Override
  public Failure classify(SQLException e) {
    return switch (e.getErrorCode() & 0xff) {
      case BUSY, LOCKED -> Failure.LOCKED;
      case READ_ONLY, IO_ERROR, FULL -> Failure.UNWRITABLE;
      case CONSTRAINT -> Failure.REJECTED;
      default -> badData(e) ? Failure.REJECTED : Failure.OUTAGE;
    };
  }

  @Override
  Words words() {
    return new Words("TEXT", "TEXT", "INTEGER", "lower(hex(randomblob(8)))", " WITHOUT ROWID");
  }

  @Override
  String spell(String step) {
    return super.spell(step).replaceFirst("CREATE (UNIQUE )?INDEX", "$0 IF NOT EXISTS");
  }

  @Override
  boolean doneAlready(SQLException e) {
    return String.valueOf(e.getMessage())
        .matches("(?s).*(duplicate column name|no such column: \").*");
  }

  /** The driver's own commit would begin the next transaction at once. */
  @Override
  boolean ownTransactions() {
    return true;
  }

  @Override
  boolean readOnly(Session session) {
    return false;
  }

  /**
   * A pool cannot tell that a connection of this driver was closed, and would hand it out for ever.
   * There is no socket to go bad, so one that has left its transaction is as good as new.
   */
  @Override
  void discard(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute("ROLLBACK");
    }
  }

  /** A full disk or a failed write may end the transaction by itself. */
  @Override
  boolean rolledBackAlready(SQLException e) {
    return String.valueOf(e.getMessage()).contains("no transaction is active");
  }

  @Override
  void beginWrite(Session session) throws SQLException {
    session.execute("BEGIN IMMEDIATE");
  }

  @Override
  void beginSnapshot(Session session) throws SQLException {
    session.execute("BEGIN");
  }

  @Override
  void insert(Session session, Rows rows, String clause) throws SQLException {
    insertAsBatch(session, rows, clause);
  }

  @Override
  Session.Undo beginMigration(Session session) throws SQLException {
    beginWrite(session);
    return () -> {};
  }

  @Override
  void start(Session session) throws SQLException {
    if (session.number(
            "SELECT COUNT(*) FROM pragma_database_list WHERE name = 'main' AND file <> ''")
        == 0) {
      throw DoorbusterException.invalid(
          "ledger",
          "is a SQLite database in memory, which loses its grants and which each connection has to"
              + " itself: use a file, as in jdbc:sqlite:ledger.db");
    }
    session.one("PRAGMA journal_mode = WAL", Row::text);
  }

  @Override
  List<String> risks(Session session, int shard) throws SQLException {
    String journal = session.one("PRAGMA journal_mode", Row::text);
    return "wal".equals(journal) ? List.of() : List.of("journal_mode is " + journal + ", not wal");
  }

  @Override
  Session.Undo prepareToWrite(Session session) throws SQLException {
    long level = session.number("PRAGMA synchronous");
    if (level >= SYNCHRONOUS_FULL) {
      return () -> {};
    }
    session.execute("PRAGMA synchronous = FULL");
    return () -> session.execute("PRAGMA synchronous = " + level);
  }
}
