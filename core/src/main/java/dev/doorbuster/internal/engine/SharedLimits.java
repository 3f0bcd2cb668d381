package dev.doorbuster.internal.engine;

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
import java.util.Objects;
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
  private boolean loaded;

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
    return !Objects.equals(versions.after().policy(), versions.before());
  }

  @Override
  public void configure(Policy policy) {
    apply(database.writeIdempotently(session -> PolicyTable.configure(session, policy)).after());
  }

  private PolicyTable.Versions edit(String id, Function<@Nullable Policy, @Nullable Policy> edit) {
    PolicyTable.Versions versions = database.write(session -> PolicyTable.edit(session, id, edit));
    apply(versions.after());
    return versions;
  }

  @Override
  public boolean delete(String id) {
    Inputs.id("policy", id);
    return edit(id, stored -> null).before() != null;
  }

  /** Makes a write of this node's count at once. The next poll reads the policy back. */
  private synchronized void apply(PolicyTable.Stored row) {
    writes.incrementAndGet();
    revisions.remove(row.id());
    remember(row);
    enforce(row);
  }

  private void enforce(PolicyTable.Stored row) {
    Policy policy = row.policy();
    if (policy == null) {
      local.delete(row.id());
    } else {
      local.enforce(policy);
    }
  }

  private void remember(PolicyTable.Stored row) {
    database
        .redo()
        .remember(
            subject(row.id()), row.revision(), session -> PolicyTable.putUnlessOlder(session, row));
  }

  /** Tells whether the ledger has lost a change of a policy, which is about to be put back. */
  private boolean lost(String id, long revision) {
    return revision < database.redo().order(subject(id));
  }

  private static String subject(String id) {
    return "policy " + id;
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
    List<PolicyTable.Stored> changed = PolicyTable.read(session, differing(stored));
    synchronized (this) {
      if (writes() != writesBefore) {
        return false;
      }
      for (Policy policy : local.list()) {
        if (!stored.containsKey(policy.id()) && !lost(policy.id(), 0)) {
          local.delete(policy.id());
        }
      }
      revisions.keySet().retainAll(stored.keySet());
      for (PolicyTable.Stored row : changed) {
        if (!lost(row.id(), row.revision())) {
          if (loaded) {
            remember(row);
          }
          enforce(row);
          revisions.put(row.id(), row.revision());
        }
      }
      loaded = true;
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
