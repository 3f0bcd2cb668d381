package dev.doorbuster.testkit;

import java.util.List;
import java.util.stream.Stream;

/** Streaming replication. */
record PostgresReplicator(List<String> extraArgs) implements Replicator {
  @Override
  public List<String> arguments() {
    return Stream.concat(
            Stream.of("--wal_keep_size=1GB", "--wal_retrieve_retry_interval=200ms"),
            extraArgs.stream())
        .toList();
  }

  @Override
  public DatabaseServer replicaOf(TestDatabase primary, int linkPort, boolean fakeClock) {
    return new DatabaseServer(Database.POSTGRESQL, arguments(), fakeClock, linkPort);
  }

  @Override
  public void makeSynchronous(DatabaseServer primary) {
    primary.configure("synchronous_standby_names", "*");
    String standbys = "SELECT COUNT(*) FROM pg_stat_replication WHERE sync_state = 'sync'";
    Await.until("a synchronous standby", () -> primary.system().queryLong(standbys) == 1);
  }

  @Override
  public void awaitCaughtUp(DatabaseServer primary, DatabaseServer replica) {
    long written = primary.system().queryLong("SELECT pg_current_wal_flush_lsn() - '0/0'");
    Await.until(
        "the standby to catch up",
        () -> replica.system().queryLong("SELECT pg_last_wal_replay_lsn() - '0/0'") >= written);
  }

  @Override
  public void promote(DatabaseServer replica) {
    if (replica.system().queryLong("SELECT CAST(pg_promote() AS INT)") != 1) {
      throw new IllegalStateException("the standby was not promoted:\n" + replica.log());
    }
  }
}
