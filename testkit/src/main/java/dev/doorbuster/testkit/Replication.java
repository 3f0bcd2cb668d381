package dev.doorbuster.testkit;

import java.util.List;

/**
 * A primary and a replica, on the database's own replication, behind one address that follows the
 * primary. After a promotion, {@link #replaceOldPrimary} makes the pair ready for the next.
 */
public final class Replication implements AutoCloseable {
  /** Whether a commit waits for the replica. */
  public enum Mode {
    /** With the settings that the manual recommends. */
    SYNCHRONOUS,
    ASYNCHRONOUS
  }

  private final Mode mode;
  private final boolean fakeClock;
  private final Replicator replicator;
  private final FaultProxy address = FaultProxy.start();
  private final FaultProxy link = FaultProxy.start();
  private final TestDatabase original;
  private final TestDatabase database;
  private volatile DatabaseServer primary;
  private volatile DatabaseServer other;

  private Replication(Database kind, Mode mode, boolean fakeClock, List<String> extraArgs) {
    this.mode = mode;
    this.fakeClock = fakeClock;
    replicator =
        kind == Database.POSTGRESQL
            ? new PostgresReplicator(extraArgs)
            : new MysqlReplicator(kind, extraArgs);
    primary = new DatabaseServer(kind, replicator.arguments(), fakeClock, null);
    original = primary.fresh();
    database = original.through(address);
    other = newReplica();
  }

  public static Replication start(Database kind, Mode mode) {
    return new Replication(kind, mode, false, List.of());
  }

  /** Starts servers on which {@link DatabaseServer#setClock} works. */
  public static Replication startWithClock(Database kind, Mode mode) {
    return new Replication(kind, mode, true, List.of());
  }

  /** Starts a synchronous pair, each with a cache of 2 GiB and a large log. */
  public static Replication startForBenchmarks(Database kind) {
    return new Replication(
        kind, Mode.SYNCHRONOUS, false, Installation.of(kind).benchmarkArguments());
  }

  /** Returns the one database, at the address: a new connection reaches the current primary. */
  public TestDatabase database() {
    return database;
  }

  /** Returns the proxy that is that address, for faults of the network. */
  public FaultProxy address() {
    return address;
  }

  /** Returns the database on one of the servers, whatever its role. */
  public TestDatabase on(DatabaseServer server) {
    return original.at(server.port());
  }

  public DatabaseServer primary() {
    return primary;
  }

  /** Returns the replica or, after a promotion, the old primary. */
  public DatabaseServer other() {
    return other;
  }

  /** Lets the replica catch up, and then receive nothing. A synchronous primary's commits hang. */
  public void holdBack() {
    catchUp();
    link.refuse();
  }

  /** Ends {@link #holdBack}, and waits until the replica has all that was committed before. */
  public void catchUp() {
    link.heal();
    replicator.awaitCaughtUp(primary, other);
  }

  /** Kills the primary, and promotes the replica with what it has received. */
  public void failOver() {
    primary.kill();
    promote();
  }

  /**
   * Makes the primary read-only, and promotes the replica: caught up, unless it is held back. Open
   * connections stay on the old primary.
   */
  public void switchOver() {
    primary.setReadOnly(true);
    if (!link.refusing()) {
      catchUp();
    }
    promote();
  }

  /** Discards the old primary, and gives the new one a replica. */
  public void replaceOldPrimary() {
    other.close();
    other = newReplica();
  }

  private void promote() {
    link.refuse();
    DatabaseServer promoted = other;
    replicator.promote(promoted);
    other = primary;
    primary = promoted;
    address.forwardTo(promoted.port());
  }

  private DatabaseServer newReplica() {
    link.forwardTo(primary.port());
    link.heal();
    DatabaseServer replica = replicator.replicaOf(on(primary), link.port(), fakeClock);
    replicator.awaitCaughtUp(primary, replica);
    if (mode == Mode.SYNCHRONOUS) {
      replicator.makeSynchronous(primary);
    }
    return replica;
  }

  @Override
  public void close() {
    original.close();
    address.close();
    link.close();
    other.close();
    primary.close();
  }
}
