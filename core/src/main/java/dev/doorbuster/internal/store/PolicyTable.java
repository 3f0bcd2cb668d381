package dev.doorbuster.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.doorbuster.internal.limit.Limits;
import dev.doorbuster.internal.limit.PolicyEdit;
import dev.doorbuster.internal.model.Seed;
import dev.doorbuster.internal.sql.RowFilter;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.limit.Policy;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The rate-limit policies that all nodes share. A revision is random, so none comes back. */
public final class PolicyTable {
  private PolicyTable() {}

  public static Map<String, Long> revisions(Session session) throws SQLException {
    Map<String, Long> revisions = new HashMap<>();
    session.query(
        "SELECT id, revision FROM doorbuster_policy",
        row -> revisions.put(row.text("id"), row.number("revision")));
    return revisions;
  }

  public static List<Policy> read(Session session, Collection<String> ids) throws SQLException {
    List<Policy> policies = new ArrayList<>();
    session.queryEach(
        "SELECT id, definition FROM doorbuster_policy WHERE",
        RowFilter.of("id", ids),
        row -> policies.add(Codec.policy(row.text("id"), Codec.parse(row.text("definition")))));
    return policies;
  }

  /** A policy before and after a write. */
  public record Versions(@Nullable Policy before, Policy after) {}

  /** Stores what the function makes of the stored policy, of which there may be none. */
  public static Versions edit(Session session, String id, Function<@Nullable Policy, Policy> edit)
      throws SQLException {
    lock(session);
    Policy before = read(session, List.of(id)).stream().findFirst().orElse(null);
    Policy after = edit.apply(before);
    Object[] row = {ThreadLocalRandom.current().nextLong(), Codec.json(after).toString(), id};
    if (session.update(
            "UPDATE doorbuster_policy SET revision = ?, definition = ? WHERE id = ?", row)
        == 0) {
      if (session.number("SELECT COUNT(*) FROM doorbuster_policy") >= Limits.POLICIES_MAX) {
        throw Limits.tooManyPolicies();
      }
      session.update(
          "INSERT INTO doorbuster_policy (revision, definition, id) VALUES (?, ?, ?)", row);
    }
    return new Versions(before, after);
  }

  /** Stores a policy, unless the stored one was last configured with the same. */
  public static Versions configure(Session session, Policy policy) throws SQLException {
    lock(session);
    String id = policy.id();
    String hash = Seed.sha256(Codec.json(policy).toString().getBytes(UTF_8));
    String sql = "SELECT COUNT(*) FROM doorbuster_policy WHERE id = ? AND configured = ?";
    boolean known = session.number(sql, id, hash) == 1;
    Versions versions =
        edit(session, id, old -> known ? requireNonNull(old) : PolicyEdit.over(old, policy));
    session.update("UPDATE doorbuster_policy SET configured = ? WHERE id = ?", hash, id);
    return versions;
  }

  /** Writers take turns on the ledger's one meta row, which keeps the count exact. */
  private static void lock(Session session) throws SQLException {
    session.number("SELECT id FROM doorbuster_meta" + session.dialect().forUpdate());
  }

  public static boolean delete(Session session, String id) throws SQLException {
    lock(session);
    return session.update("DELETE FROM doorbuster_policy WHERE id = ?", id) == 1;
  }
}
