package dev.doorbuster.internal.access;

import dev.doorbuster.internal.access.KeyTable.KeyRing;
import dev.doorbuster.internal.access.KeyTable.StoredKey;
import dev.doorbuster.internal.sql.Redo;
import dev.doorbuster.internal.sql.Session;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;

/** Remembers the keys that this node saw made and revoked, so that a failover undoes neither. */
record KeyChanges(Redo redo) {
  private static final long MADE = 1;
  private static final long REVOKED = 2;

  /**
   * The ledger's keys, and how they differ from those that were known.
   *
   * @param revoked by hash. A key that is missing altogether was lost, and is not among them.
   */
  record Reading(KeyRing known, KeyRing found, Map<String, StoredKey> revoked) {}

  static Reading read(Session session, KeyRing known) throws SQLException {
    KeyRing found = KeyTable.ring(session);
    Map<String, StoredKey> revoked = new HashMap<>();
    for (Map.Entry<String, StoredKey> key : known.byHash().entrySet()) {
      if (!found.byHash().containsKey(key.getKey())
          && KeyTable.find(session, key.getValue().key().name()) != null) {
        revoked.put(key.getKey(), key.getValue());
      }
    }
    return new Reading(known, found, revoked);
  }

  /** Returns the keys that count: those that were found, less any that is known to be revoked. */
  KeyRing learn(Reading reading) {
    reading.revoked.forEach((hash, key) -> remember(hash, key, REVOKED));
    Map<String, StoredKey> live = new HashMap<>(reading.found.byHash());
    live.keySet().removeIf(hash -> redo.order(subject(hash)) == REVOKED);
    live.forEach(
        (hash, key) -> {
          if (!reading.known.byHash().containsKey(hash)) {
            remember(hash, key, MADE);
          }
        });
    return new KeyRing(reading.found.revision(), live);
  }

  private void remember(String hash, StoredKey key, long change) {
    long now = System.currentTimeMillis();
    redo.remember(
        subject(hash),
        change,
        session -> {
          if (KeyTable.find(session, key.key().name()) == null) {
            KeyTable.insert(session, key, hash);
          }
          return change == REVOKED && KeyTable.revoke(session, key.key().name(), now);
        });
  }

  private static String subject(String hash) {
    return "key " + hash;
  }
}
