package dev.doorbuster.internal.rules;

import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;

/** The rows that a batch's commands will look at. The ledger reads them before any is decided. */
public final class Needs {
  /** A user's idempotency key. */
  public record UserKey(String user, String key) {}

  private final Predicate<String> mayHaveRows;
  private final Set<String> users = new HashSet<>();
  private final Set<UserKey> keys = new HashSet<>();
  private final Set<UserKey> changes = new HashSet<>();
  private final Set<Long> rows = new HashSet<>();
  private final Set<String> subscriptions = new HashSet<>();

  /** The test is false only for a user who is known to have no rows. */
  public Needs(Predicate<String> mayHaveRows) {
    this.mayHaveRows = mayHaveRows;
  }

  /** Asks for a user's totals, and tells whether the user may have any rows. */
  public boolean user(String user) {
    boolean known = mayHaveRows.test(user);
    if (known) {
      users.add(user);
    }
    return known;
  }

  /** Like {@link #user}, and asks for the rows under a key too. */
  boolean key(String user, String key) {
    boolean known = user(user);
    if (known) {
      keys.add(new UserKey(user, key));
    }
    return known;
  }

  /** Asks for a row by its sequence number, with its user's totals. */
  public void row(long seq) {
    rows.add(seq);
  }

  /** Asks for the change that was made under a key. An operator's is under the empty user. */
  void change(String user, String key) {
    changes.add(new UserKey(user, key));
  }

  /** Asks how far these subscriptions have come. */
  void cursors(Collection<String> names) {
    subscriptions.addAll(names);
  }

  public Set<String> users() {
    return users;
  }

  public Set<UserKey> keys() {
    return keys;
  }

  public Set<UserKey> changes() {
    return changes;
  }

  public Set<Long> rows() {
    return rows;
  }

  public Set<String> subscriptions() {
    return subscriptions;
  }
}
