package dev.doorbuster.internal.sql;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.doorbuster.internal.async.SteadyClock;
import dev.doorbuster.internal.async.Ticker;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * A borrowed connection, for one thread. Closing it rolls back and leaves the connection as it was
 * found. Texts are bound as parameters; only numbers and hex digits are ever written into SQL.
 */
public final class Session implements AutoCloseable {
  /** Stays under the list length at which MariaDB gives up on ranges, and SQLite's tree depth. */
  static final int KEYS_MAX = 400;

  private final Connection connection;
  private final Dialect dialect;
  private final Database database;
  private final Semaphore writer;
  private final PendingWrites pending;
  private final Deque<Undo> undo = new ArrayDeque<>();
  private boolean inTransaction;
  private boolean holdsWriter;
  private boolean discarded;
  private int timeoutMillis;
  private int shard = -1;
  private int lastShard = Shards.HOME;
  private @Nullable Connection shardConnection;
  private @Nullable Contact contact;

  /** What a query on this connection has told of its server: the name, and the time. */
  public record Contact(String server, long clock, long sentNanos, long receivedNanos) {}

  /** Takes back a change to the connection. */
  interface Undo {
    void run() throws SQLException;
  }

  private Session(Connection connection, Database database, Semaphore writer) {
    this.connection = connection;
    this.database = database;
    this.dialect = database.dialect();
    this.writer = writer;
    this.pending = new PendingWrites(connection, dialect);
  }

  static Session borrow(
      Connection connection, Database database, Semaphore writer, int timeoutMillis, boolean writes)
      throws SQLException {
    Dialect dialect = database.dialect();
    Session session = new Session(connection, database, writer);
    session.timeoutMillis = timeoutMillis;
    try {
      int timeout = connection.getNetworkTimeout();
      connection.setNetworkTimeout(Runnable::run, timeoutMillis);
      session.undo.push(() -> connection.setNetworkTimeout(Runnable::run, timeout));
      boolean autoCommit = connection.getAutoCommit();
      session.undo.push(dialect.prepare(connection));
      if (autoCommit != dialect.ownTransactions()) {
        connection.setAutoCommit(!autoCommit);
        session.undo.push(() -> connection.setAutoCommit(autoCommit));
      }
      if (writes) {
        session.undo.push(dialect.prepareToWrite(session));
      }
      return session;
    } catch (SQLException | RuntimeException e) {
      session.close();
      throw e;
    }
  }

  public Dialect dialect() {
    return dialect;
  }

  public Ticker ticker() {
    return database.ticker();
  }

  public SteadyClock clock() {
    return database.clock();
  }

  public @Nullable Contact contact() {
    return contact;
  }

  public void contact(Contact latest) {
    contact = latest;
  }

  Connection connection() {
    return connection;
  }

  /** Says that statements for this campaign follow. It fails at once if its shard is down. */
  public void enter(long campaignNo) throws SQLException {
    if (dialect.shards() > 1) {
      lastShard = database.shards().of(campaignNo);
      database.shards().requireUp(lastShard);
      enterShard(lastShard);
    }
  }

  int enteredShard() {
    return shard;
  }

  /** Returns the connection to the shard that this transaction has entered, if any. */
  @Nullable Connection shardConnection() {
    return shardConnection;
  }

  /** Returns the shard that a failure is put down to. */
  int lastShard() {
    return lastShard;
  }

  void enterShard(int number) throws SQLException {
    shardConnection = dialect.reach(connection, number);
    shard = number;
    shardConnection.setNetworkTimeout(Runnable::run, timeoutMillis);
  }

  /** Tells whether a campaign's shard is up. The ledger's own tables go by the number 0. */
  public boolean reachable(long campaignNo) {
    return database.shards().up(database.shards().of(campaignNo));
  }

  /** Runs a query over campaigns' tables on each shard, and fails if one is down. */
  public <T> List<T> listEverywhere(String sql, Row.Mapper<T> mapper, @Nullable Object... args)
      throws SQLException {
    for (int each = 0; each < dialect.shards(); each++) {
      database.shards().requireUp(each);
    }
    return listReachable(sql, mapper, args);
  }

  /** Like {@link #listEverywhere}, leaving out the shards that are down. */
  public <T> List<T> listReachable(String sql, Row.Mapper<T> mapper, @Nullable Object... args)
      throws SQLException {
    List<T> rows = new ArrayList<>();
    for (int each = 0; each < dialect.shards(); each++) {
      if (database.shards().up(each)) {
        rows.addAll(list(dialect.onShard(each) + sql, mapper, args));
      }
    }
    return rows;
  }

  void undoAtClose(Undo step) {
    // Last, since putting the rest back runs statements.
    undo.addLast(step);
  }

  /** Has the close end the connection, in place of giving it back. */
  void discard() {
    discarded = true;
  }

  /** Begins a transaction that reads what is committed and waits about a second for a lock. */
  public void begin() throws SQLException {
    if (dialect.oneWriter()) {
      takeTurn();
    }
    dialect.beginWrite(this);
    inTransaction = true;
  }

  /** SQLite makes waiters sleep and look again, so a busy writer would starve the others. */
  private void takeTurn() throws SQLException {
    try {
      holdsWriter = writer.tryAcquire(1, SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    if (!holdsWriter) {
      throw new SQLException("the database is busy with another transaction", null, 5);
    }
  }

  void beginSnapshot() throws SQLException {
    dialect.beginSnapshot(this);
    inTransaction = true;
  }

  void beginMigration() throws SQLException {
    undo.push(dialect.beginMigration(this));
    inTransaction = true;
  }

  public void commit() throws SQLException {
    flush();
    if (dialect.ownTransactions()) {
      execute("COMMIT");
    } else {
      connection.commit();
    }
    finish();
    dialect.afterTransaction(connection);
  }

  public void rollback() throws SQLException {
    pending.drop();
    try {
      if (!dialect.ownTransactions()) {
        connection.rollback();
        dialect.afterTransaction(connection);
      } else if (inTransaction) {
        execute("ROLLBACK");
      }
    } catch (SQLException e) {
      if (!dialect.rolledBackAlready(e)) {
        throw e;
      }
    } finally {
      finish();
    }
  }

  private void finish() {
    inTransaction = false;
    shard = -1;
    shardConnection = null;
    if (holdsWriter) {
      holdsWriter = false;
      writer.release();
    }
  }

  /** Reads the database's clock. */
  public long now() throws SQLException {
    return number(
        dialect.onShard(shard < 0 ? database.shards().firstUp() : shard)
            + "SELECT "
            + dialect.clock());
  }

  /** Runs a query whose answer is one number; 0 if it is NULL or there is no row. */
  public long number(String sql, @Nullable Object... args) throws SQLException {
    Long value = one(sql, Row::number, args);
    return value == null ? 0 : value;
  }

  public <T> @Nullable T one(String sql, Row.Mapper<T> mapper, @Nullable Object... args)
      throws SQLException {
    List<T> rows = list(sql, mapper, args);
    return rows.isEmpty() ? null : rows.get(0);
  }

  public <T> List<T> list(String sql, Row.Mapper<T> mapper, @Nullable Object... args)
      throws SQLException {
    List<T> rows = new ArrayList<>();
    query(sql, row -> rows.add(mapper.map(row)), args);
    return rows;
  }

  public void query(String sql, Row.Handler handler, @Nullable Object... args) throws SQLException {
    try (PreparedStatement statement = prepare(sql, args);
        ResultSet result = statement.executeQuery()) {
      Row row = new Row(result, dialect);
      while (result.next()) {
        handler.accept(row);
      }
    }
  }

  /** Runs a statement, and returns how many rows it found. */
  public int update(String sql, @Nullable Object... args) throws SQLException {
    try (PreparedStatement statement = prepare(sql, args)) {
      return statement.executeUpdate();
    }
  }

  /** Runs a write at the next {@link #flush}, or before the next statement that is run at once. */
  void send(Write write) throws SQLException {
    pending.add(write);
  }

  /** Runs the writes that are waiting. */
  void flush() throws SQLException {
    pending.send();
  }

  /** Inserts rows, possibly as late as the commit. */
  public void insert(Rows rows) throws SQLException {
    insert(rows, "");
  }

  /** Inserts rows with a clause from {@link Dialect#onDuplicate}. */
  public void insert(Rows rows, String clause) throws SQLException {
    if (rows.size() > 0) {
      dialect.insert(this, rows, clause);
    }
  }

  /** Runs a query that ends in {@code AND} or {@code WHERE} for the rows with these keys. */
  public void queryEach(String sql, RowFilter keys, Row.Handler handler) throws SQLException {
    queryEach(sql, keys, "", handler);
  }

  /** Like {@link #queryEach(String, Keys, Row.Handler)}, with a clause after the keys. */
  public void queryEach(String sql, RowFilter keys, String clause, Row.Handler handler)
      throws SQLException {
    for (int from = 0; from < keys.size(); from += KEYS_MAX) {
      List<Object> args = new ArrayList<>();
      String condition = keys.condition(dialect, from, KEYS_MAX, args);
      query(sql + condition + clause, handler, args.toArray());
    }
  }

  void execute(String sql) throws SQLException {
    flush();
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  PreparedStatement prepare(String sql, @Nullable Object... args) throws SQLException {
    database.shards().requireTablesOf(sql);
    return prepare(connection, sql, args);
  }

  PreparedStatement prepare(Connection on, String sql, @Nullable Object... args)
      throws SQLException {
    flush();
    PreparedStatement statement = on.prepareStatement(sql);
    try {
      for (int i = 0; i < args.length; i++) {
        bind(statement, i + 1, args[i]);
      }
      return statement;
    } catch (SQLException | RuntimeException e) {
      statement.close();
      throw e;
    }
  }

  void bind(PreparedStatement statement, int index, @Nullable Object value) throws SQLException {
    if (value instanceof String text) {
      dialect.setText(statement, index, text);
    } else if (value instanceof Number number) {
      statement.setLong(index, number.longValue());
    } else {
      statement.setObject(index, value);
    }
  }

  @Override
  public void close() {
    try (connection) {
      // A connection that still has our time-outs must not go back to the application.
      if (discarded || !putBack()) {
        Connection toShard = shardConnection;
        finish();
        if (toShard != null) {
          toShard.abort(Runnable::run);
        }
        dialect.discard(connection);
      }
    } catch (SQLException | RuntimeException e) {
      LoggerFactory.getLogger(Session.class).debug("A broken connection did not close", e);
    }
  }

  private boolean putBack() {
    try {
      rollback();
      while (!undo.isEmpty()) {
        undo.pop().run();
      }
      return true;
    } catch (SQLException | RuntimeException e) {
      return false;
    }
  }
}
