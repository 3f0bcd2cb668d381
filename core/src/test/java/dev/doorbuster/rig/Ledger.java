package dev.doorbuster.rig;

import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.TestDatabase;

/** Each database with each driver that users reach it by. */
public enum Ledger {
  SQLITE(Database.SQLITE),
  MARIADB(Database.MARIADB),
  MYSQL(Database.MYSQL),
  MYSQL_BY_MARIADB_DRIVER(Database.MYSQL),
  POSTGRESQL(Database.POSTGRESQL);

  private final Database kind;

  Ledger(Database kind) {
    this.kind = kind;
  }

  public TestDatabase fresh() {
    return this == MYSQL_BY_MARIADB_DRIVER ? kind.fresh().withMariaDbDriver() : kind.fresh();
  }
}
