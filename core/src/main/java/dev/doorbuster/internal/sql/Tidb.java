package dev.doorbuster.internal.sql;

import dev.doorbuster.DoorbusterException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** TiDB, which speaks MySQL and spreads the rows by itself. */
final class Tidb extends Mysql {
  Tidb() {
    super(
        "tidb",
        false,
        Map.of("innodb_lock_wait_timeout", 1, "tidb_idle_transaction_timeout", IDLE_SECONDS_MAX));
  }

  @Override
  public Failure classify(SQLException e) {
    return switch (e.getErrorCode()) {
      // A write conflict, and a table that changed under the transaction.
      case 9007, 8028 -> Failure.CONFLICT;
      default -> super.classify(e);
    };
  }

  @Override
  void beginSnapshot(Session session) throws SQLException {
    session.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ");
  }

  @Override
  boolean readOnly(Session session) throws SQLException {
    return session
        .list("SELECT CONCAT(@@global.tidb_super_read_only)", row -> isOn(row.text()))
        .contains(true);
  }

  /** Its stores commit by majority. */
  @Override
  List<String> risks(Session session, int shard) {
    return List.of();
  }

  @Override
  @Nullable String identity(Session session, int shard) {
    return null;
  }

  @Override
  Boolean synchronous(Session session) {
    return true;
  }

  @Override
  void start(Session session) throws SQLException {
    session.query(
        "SELECT @@tidb_txn_mode AS txn_mode,"
            + " CONCAT(@@global.tidb_enable_check_constraint) AS checks",
        row -> {
          if (!row.text("txn_mode").equalsIgnoreCase("pessimistic")) {
            throw DoorbusterException.invalid(
                "ledger", "takes no lock at FOR UPDATE: SET GLOBAL tidb_txn_mode = 'pessimistic'");
          }
          if (!isOn(row.text("checks"))) {
            throw DoorbusterException.invalid(
                "ledger", "ignores CHECK: SET GLOBAL tidb_enable_check_constraint = ON");
          }
        });
  }
}
