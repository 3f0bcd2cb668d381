package dev.doorbuster.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.Inputs;
import dev.doorbuster.internal.limit.Limits;
import dev.doorbuster.internal.limit.PolicyEdit;
import dev.doorbuster.internal.sql.Database;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.store.PolicyTable;
import dev.doorbuster.limit.LocalLimiter;
import dev.doorbuster.limit.Policy;
import dev.doorbuster.limit.RateLimits;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Rate limits whose policies are kept in the ledger. Acquiring never touches the ledger. */
final class SharedLimits implements RateLimits {
  private final Database database;
  private final Limits local;
  private final Map<String, Long> revisions = new HashMap<>();
  private final AtomicLong writes = new AtomicLong();

  SharedLimits(Database database, Limits local) {
    this.database = database;
    this.local = local;
  }

  @Override
  public boolean put(Policy policy) {
    return edit(policy.id(), stored -> PolicyEdit.over(stored, policy)).before() == null;
  }

  @Override
  public boolean replace(@Nullable Policy expected, Policy wanted) {
    var versions = edit(wanted.id(), stored -> PolicyEdit.ifUnchanged(expected, stored, wanted));
    return !versions.after().equals(versions.before());
  }

  @Override
  public void configure(Policy policy) {
    Policy stored =
        database.writeIdempotently(session -> PolicyTable.configure(session, policy)).after();
    apply(policy.id(), () -> local.enforce(stored));
  }

  private PolicyTable.Versions edit(String id, Function<@Nullable Policy, Policy> edit) {
    PolicyTable.Versions versions = database.write(session -> PolicyTable.edit(session, id, edit));
    apply(id, () -> local.enforce(versions.after()));
    return versions;
  }

  @Override
  public boolean delete(String id) {
    Inputs.id("policy", id);
    boolean found = database.write(session -> PolicyTable.delete(session, id));
    apply(id, () -> local.delete(id));
    return found;
  }

  /** Makes a write of this node's count at once. The next poll reads the policy back. */
  private synchronized void apply(String id, Runnable change) {
    writes.incrementAndGet();
    revisions.remove(id);
    change.run();
  }

  @Override
  public Optional<Policy> get(String id) {
    Inputs.id("policy", id);
    refresh();
    return local.get(id);
  }

  @Override
  public List<Policy> list() {
    refresh();
    return local.list();
  }

  @Override
  public List<Policy> inForce() {
    return local.list();
  }

  @Override
  public LocalLimiter limiter(String id) {
    return local.limiter(id);
  }

  void refresh() {
    long before = writes();
    database.read(session -> follow(session, before));
  }

  long writes() {
    return writes.get();
  }

  /**
   * Takes over the ledger's policies, unless this node has written one since the count was read.
   */
  boolean follow(Session session, long writesBefore) throws SQLException {
    Map<String, Long> stored = PolicyTable.revisions(session);
    List<Policy> changed = PolicyTable.read(session, differing(stored));
    synchronized (this) {
      if (writes() != writesBefore) {
        return false;
      }
      for (Policy policy : local.list()) {
        if (!stored.containsKey(policy.id())) {
          local.delete(policy.id());
          revisions.remove(policy.id());
        }
      }
      for (Policy policy : changed) {
        local.enforce(policy);
        revisions.put(policy.id(), requireNonNull(stored.get(policy.id())));
      }
      return true;
    }
  }

  private synchronized List<String> differing(Map<String, Long> stored) {
    return stored.entrySet().stream()
        .filter(entry -> !entry.getValue().equals(revisions.get(entry.getKey())))
        .map(Map.Entry::getKey)
        .toList();
  }

  @Override
  public void close() {
    // They close with the node.
  }
}
