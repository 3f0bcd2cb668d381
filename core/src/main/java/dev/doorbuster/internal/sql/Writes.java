package dev.doorbuster.internal.sql;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Statements as plain data. They are put together with no I/O, and can be run more than once. */
public final class Writes {
  /** One statement, or one insert of many rows. */
  sealed interface Step {
    void run(Session session) throws SQLException;
  }

  record Insert(Rows rows, String clause) implements Step {
    @Override
    public void run(Session session) throws SQLException {
      session.insert(rows, clause);
    }
  }

  record Update(Write write, List<@Nullable Object> args) implements Step {
    @Override
    public void run(Session session) throws SQLException {
      if (args.isEmpty()) {
        session.send(write);
      } else {
        write.check(session.update(write.sql(), args.toArray()));
      }
    }
  }

  private final Dialect dialect;
  final List<Step> steps = new ArrayList<>();

  public Writes(Dialect dialect) {
    this.dialect = dialect;
  }

  public Dialect dialect() {
    return dialect;
  }

  public boolean isEmpty() {
    return steps.isEmpty();
  }

  public void insert(Rows rows) {
    insert(rows, "");
  }

  /** Inserts rows with a clause from {@link Dialect#onDuplicate}. */
  public void insert(Rows rows, String clause) {
    if (rows.size() > 0) {
      steps.add(new Insert(rows, clause));
    }
  }

  /** Inserts rows, or adds to one column of those whose keys are there. */
  public void insertOrAdd(Rows rows, String keyColumns, String column) {
    if (rows.size() > 0) {
      String sum = column + " = " + rows.table + "." + column + " + " + dialect.proposed(column);
      insert(rows, dialect.onDuplicate(keyColumns) + sum);
    }
  }

  /** Adds a statement, with values for its parameters. */
  public void update(Write write, @Nullable Object... args) {
    steps.add(new Update(write, Arrays.asList(args)));
  }

  /** Like {@link #update}, for the statement that takes the lock, and so goes before the others. */
  public void lock(Write write, @Nullable Object... args) {
    steps.add(0, new Update(write, Arrays.asList(args)));
  }

  /**
   * Adds a statement that ends in {@code AND}, and must find a row for each key.
   *
   * @param what names those rows in an error; null if a key may have no row
   * @param args the values of the parameters before the keys
   */
  public void updateEach(
      String sql, RowFilter keys, @Nullable String what, @Nullable Object... args) {
    for (int from = 0; from < keys.size(); from += Session.KEYS_MAX) {
      List<Object> texts = new ArrayList<>();
      String whole = sql + keys.condition(dialect, from, Session.KEYS_MAX, texts);
      int rows = Math.min(Session.KEYS_MAX, keys.size() - from);
      update(
          what == null ? Write.unguarded(whole) : new Write(whole, rows, what),
          Stream.concat(Arrays.stream(args), texts.stream()).toArray());
    }
  }

  /** Runs them all, in as few round trips as the dialect can. */
  public void run(Session session) throws SQLException {
    for (Step step : steps) {
      step.run(session);
    }
    session.flush();
  }

  /**
   * Like {@link #run}, but fails as rejected unless the row that {@link #lock} finds meets a
   * condition.
   */
  public void runIf(Session session, String condition) throws SQLException {
    Update lock = (Update) steps.get(0);
    Writes guarded = new Writes(dialect);
    guarded.update(
        new Write(lock.write.sql() + " AND " + condition, lock.write.rows(), lock.write.what()),
        lock.args.toArray());
    guarded.steps.addAll(steps.subList(1, steps.size()));
    guarded.run(session);
  }
}
