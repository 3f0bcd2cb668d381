package dev.doorbuster.testkit;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The databases that a ledger can live in. */
public enum Database {
  SQLITE,
  MARIADB,
  MYSQL,
  POSTGRESQL;

  private static final Map<Database, DatabaseServer> SHARED = new ConcurrentHashMap<>();

  /** Makes a new, empty database, on this JVM's common server of this kind. */
  public TestDatabase fresh() {
    if (this == SQLITE) {
      return TestDatabase.sqlite();
    }
    return SHARED.computeIfAbsent(this, kind -> DatabaseServer.start(kind)).fresh();
  }
}
