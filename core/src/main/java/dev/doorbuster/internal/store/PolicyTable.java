package dev.doorbuster.internal.store;

import dev.doorbuster.internal.limit.Limits;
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
    // Writers take turns on the ledger's one meta row, which keeps the count exact.
    session.number("SELECT id FROM doorbuster_meta" + session.dialect().forUpdate());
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

  public static boolean delete(Session session, String id) throws SQLException {
    return session.update("DELETE FROM doorbuster_policy WHERE id = ?", id) == 1;
  }
}
