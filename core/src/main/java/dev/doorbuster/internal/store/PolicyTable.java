package dev.doorbuster.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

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
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The rate-limit policies that all nodes share. A revision comes from the clock, so that the later
 * of two is known after a failover. For the same reason, a deleted policy leaves its row for a day.
 */
public final class PolicyTable {
  private static final long REVISIONS_PER_MILLI = 1000;
  private static final long DELETED_MILLIS = 86_400_000;

  /** A policy's row. One that was deleted has no policy. */
  public record Stored(String id, long revision, @Nullable Policy policy) {}

  /** A policy before a write, and its row after. */
  public record Versions(@Nullable Policy before, Stored after) {}

  private PolicyTable() {}

  public static Map<String, Long> revisions(Session session) throws SQLException {
    Map<String, Long> revisions = new HashMap<>();
    session.query(
        "SELECT id, revision FROM doorbuster_policy",
        row -> revisions.put(row.text("id"), row.number("revision")));
    return revisions;
  }

  public static List<Stored> read(Session session, Collection<String> ids) throws SQLException {
    List<Stored> rows = new ArrayList<>();
    session.queryEach(
        "SELECT id, revision, definition FROM doorbuster_policy WHERE",
        RowFilter.of("id", ids),
        row -> {
          String json = row.text("definition");
          rows.add(
              new Stored(
                  row.text("id"),
                  row.number("revision"),
                  json.isEmpty() ? null : Codec.policy(row.text("id"), Codec.parse(json))));
        });
    return rows;
  }

  /** Stores what the function makes of the stored policy. Null stands for none. */
  public static Versions edit(
      Session session, String id, Function<@Nullable Policy, @Nullable Policy> edit)
      throws SQLException {
    lock(session);
    Stored before = find(session, id);
    Policy after = edit.apply(before.policy);
    if (before.policy == null && after == null) {
      return new Versions(null, before);
    }
    if (before.policy == null
        && session.number("SELECT COUNT(*) FROM doorbuster_policy WHERE definition <> ''")
            >= Limits.POLICIES_MAX) {
      throw Limits.tooManyPolicies();
    }
    long now = session.now();
    session.update(
        "DELETE FROM doorbuster_policy WHERE id > '' AND definition = '' AND revision < "
            + REVISIONS_PER_MILLI * (now - DELETED_MILLIS));
    Stored row = new Stored(id, Math.max(before.revision + 1, REVISIONS_PER_MILLI * now), after);
    putUnlessOlder(session, row);
    return new Versions(before.policy, row);
  }

  /** Stores a policy, unless the stored one was last configured with the same. */
  public static Versions configure(Session session, Policy policy) throws SQLException {
    lock(session);
    String id = policy.id();
    String hash = Seed.sha256(Codec.json(policy).toString().getBytes(UTF_8));
    String sql = "SELECT COUNT(*) FROM doorbuster_policy WHERE id = ? AND configured = ?";
    boolean known = session.number(sql, id, hash) == 1;
    Versions versions =
        edit(session, id, old -> known && old != null ? old : PolicyEdit.over(old, policy));
    session.update("UPDATE doorbuster_policy SET configured = ? WHERE id = ?", hash, id);
    return versions;
  }

  /** Writers take turns on the ledger's one meta row, which keeps the count exact. */
  private static void lock(Session session) throws SQLException {
    session.number("SELECT id FROM doorbuster_meta" + session.dialect().forUpdate());
  }

  /** Writes a row, unless the ledger has it or a later one. The caller has the meta row's lock. */
  public static boolean putUnlessOlder(Session session, Stored row) throws SQLException {
    long found = find(session, row.id).revision;
    if (found >= row.revision) {
      return false;
    }
    session.update(
        found == 0
            ? "INSERT INTO doorbuster_policy (revision, definition, id) VALUES (?, ?, ?)"
            : "UPDATE doorbuster_policy SET revision = ?, definition = ? WHERE id = ?",
        row.revision,
        row.policy == null ? "" : Codec.json(row.policy).toString(),
        row.id);
    return true;
  }

  private static Stored find(Session session, String id) throws SQLException {
    return read(session, List.of(id)).stream().findFirst().orElse(new Stored(id, 0, null));
  }
}
