package dev.doorbuster.testkit;

import java.util.List;

/** The commands by which one kind of database replicates. */
interface Replicator {
  /** Returns what a server needs to be either primary or replica. */
  List<String> arguments();

  /** Starts a read-only copy of the primary, which then follows it through that port. */
  DatabaseServer replicaOf(TestDatabase primary, int linkPort, boolean fakeClock);

  /** From its return on, a commit waits for the replica, however long that takes. */
  void makeSynchronous(DatabaseServer primary);

  void awaitCaughtUp(DatabaseServer primary, DatabaseServer replica);

  /** Has a replica that is cut off apply what it has received, and take writes. */
  void promote(DatabaseServer replica);
}
