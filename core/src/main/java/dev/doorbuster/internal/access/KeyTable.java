package dev.doorbuster.internal.access;

import dev.doorbuster.access.AccessKey;
import dev.doorbuster.access.KeyRole;
import dev.doorbuster.access.Right;
import dev.doorbuster.internal.sql.Row;
import dev.doorbuster.internal.sql.Rows;
import dev.doorbuster.internal.sql.Session;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The statements on keys. */
final class KeyTable {
  private static final String COLUMNS =
      "name, role, rights, campaigns, expires_at, created_at, created_by, used_at, secret_hash,"
          + " signing_key";
  private static final String UNREVOKED = " FROM doorbuster_key WHERE revoked_at IS NULL";

  record KeyRecord(
      String name,
      KeyRole role,
      Set<Right> can,
      @Nullable Set<String> campaigns,
      @Nullable Instant expiresAt,
      Instant createdAt,
      @Nullable String createdBy,
      @Nullable Instant lastUsedAt)
      implements AccessKey {}

  record StoredKey(KeyRecord key, String signingKey) {}

  /** The keys that are not revoked, by the hashes of their secrets. */
  record KeyRing(long revision, Map<String, StoredKey> byHash) {}

  private KeyTable() {}

  /** Makes the writers of keys and of the log take turns. */
  static void lock(Session session) throws SQLException {
    session.number("SELECT id FROM doorbuster_meta" + session.dialect().forUpdate());
  }

  static long revision(Session session) throws SQLException {
    return session.number("SELECT keys_revision FROM doorbuster_meta");
  }

  static KeyRing ring(Session session) throws SQLException {
    Map<String, StoredKey> byHash = new HashMap<>();
    session.query(
        "SELECT " + COLUMNS + UNREVOKED,
        row ->
            byHash.put(row.text("secret_hash"), new StoredKey(key(row), row.text("signing_key"))));
    return new KeyRing(revision(session), byHash);
  }

  static List<AccessKey> after(Session session, String name, int limit) throws SQLException {
    return session.list(
        "SELECT " + COLUMNS + UNREVOKED + " AND name > ? ORDER BY revoked_at, name LIMIT " + limit,
        KeyTable::key,
        name);
  }

  static long count(Session session) throws SQLException {
    return session.number("SELECT COUNT(*)" + UNREVOKED);
  }

  /** Finds a key, even a revoked one. */
  static @Nullable KeyRecord find(Session session, String name) throws SQLException {
    return session.one(
        "SELECT " + COLUMNS + " FROM doorbuster_key WHERE name = ?", KeyTable::key, name);
  }

  static boolean has(Session session, String name, String secretHash) throws SQLException {
    return secretHash.equals(
        session.one("SELECT secret_hash FROM doorbuster_key WHERE name = ?", Row::text, name));
  }

  static void insert(Session session, StoredKey stored, String secretHash) throws SQLException {
    KeyRecord key = stored.key;
    Rows rows =
        new Rows("doorbuster_key")
            .add()
            .set("name", key.name)
            .set("role", key.role.name())
            .set(
                "rights",
                key.can.isEmpty()
                    ? null
                    : key.can.stream().map(Right::name).collect(Collectors.joining(" ")))
            .set("campaigns", key.campaigns == null ? null : String.join(" ", key.campaigns))
            .set("expires_at", key.expiresAt == null ? null : key.expiresAt.toEpochMilli())
            .set("created_at", key.createdAt.toEpochMilli())
            .set("created_by", key.createdBy)
            .set("secret_hash", secretHash)
            .set("signing_key", stored.signingKey);
    session.insert(rows);
    changed(session);
  }

  /** Tells whether the key was there to revoke. */
  static boolean revoke(Session session, String name, long now) throws SQLException {
    changed(session);
    return session.update(
            "UPDATE doorbuster_key SET revoked_at = ? WHERE name = ? AND revoked_at IS NULL",
            now,
            name)
        == 1;
  }

  static void used(Session session, String name, long at) throws SQLException {
    session.update(
        "UPDATE doorbuster_key SET used_at = ? WHERE name = ? AND COALESCE(used_at, 0) < ?",
        at,
        name,
        at);
  }

  /** A counter could come back to a number that a node has seen, after a restore. */
  static void changed(Session session) throws SQLException {
    session.update(
        "UPDATE doorbuster_meta SET keys_revision = ? WHERE id = 1",
        ThreadLocalRandom.current().nextLong());
  }

  private static KeyRecord key(Row row) throws SQLException {
    String campaigns = row.textOrNull("campaigns");
    return new KeyRecord(
        row.text("name"),
        KeyRole.valueOf(row.text("role")),
        rights(row.textOrNull("rights")),
        campaigns == null
            ? null
            : Collections.unmodifiableSet(new TreeSet<>(List.of(campaigns.split(" ", -1)))),
        time(row.numberOrNull("expires_at")),
        Instant.ofEpochMilli(row.number("created_at")),
        row.textOrNull("created_by"),
        time(row.numberOrNull("used_at")));
  }

  private static Set<Right> rights(@Nullable String names) {
    return names == null
        ? Set.of()
        : Collections.unmodifiableSet(
            new TreeSet<>(Stream.of(names.split(" ", -1)).map(Right::valueOf).toList()));
  }

  private static @Nullable Instant time(@Nullable Long millis) {
    return millis == null ? null : Instant.ofEpochMilli(millis);
  }
}
