package dev.doorbuster.internal.store;

import dev.doorbuster.internal.limit.Limits;
import dev.doorbuster.internal.sql.Keys;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.limit.Policy;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/** The rate-limit policies that all nodes share. A revision is random, so none comes back. */
public final class PolicyTable {
  private PolicyTable() {}

  public static Map<String, Long> revisions(Session session) throws SQLException {
    Map<String, Long> revisions = new HashMap<>();
    session.query(
        "SELECT id, revision FROM doorbuster_policy",
        row -> revisions.put(row.text(1), row.number(2)));
    return revisions;
  }

  public static List<Policy> read(Session session, Collection<String> ids) throws SQLException {
    List<Policy> policies = new ArrayList<>();
    session.queryEach(
        "SELECT id, definition FROM doorbuster_policy WHERE",
        Keys.of("id", ids),
        row -> policies.add(Codec.policy(row.text(1), Codec.parse(row.text(2)))));
    return policies;
  }

  /** Adds or replaces a policy, and tells whether it is new. */
  public static boolean put(Session session, Policy policy) throws SQLException {
    // Writers take turns on the ledger's one meta row, which keeps the count exact.
    session.number("SELECT id FROM doorbuster_meta" + session.dialect().forUpdate());
    Object[] row = {
      ThreadLocalRandom.current().nextLong(), Codec.json(policy).toString(), policy.id()
    };
    if (session.update(
            "UPDATE doorbuster_policy SET revision = ?, definition = ? WHERE id = ?", row)
        == 1) {
      return false;
    }
    if (session.number("SELECT COUNT(*) FROM doorbuster_policy") >= Limits.POLICIES_MAX) {
      throw Limits.tooManyPolicies();
    }
    session.update(
        "INSERT INTO doorbuster_policy (revision, definition, id) VALUES (?, ?, ?)", row);
    return true;
  }

  public static boolean delete(Session session, String id) throws SQLException {
    return session.update("DELETE FROM doorbuster_policy WHERE id = ?", id) == 1;
  }
}
