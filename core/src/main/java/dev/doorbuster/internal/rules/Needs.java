package dev.doorbuster.internal.rules;

import dev.doorbuster.internal.model.ItemState;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The rows that a batch's commands will look at. The ledger reads them before any is decided. */
public final class Needs {
  /** A user's idempotency key. */
  public record UserKey(String user, String key) {}

  /** The key of a claim's refund. */
  public record RefundKey(long claimSeq, String key) {}

  /** A user and the identities that came with a request, who may want units of an item. */
  public record Demand(String user, Map<String, String> identities, ItemState item) {}

  private final Predicate<String> mayHaveRows;
  private final Set<String> users = new HashSet<>();
  private final Set<UserKey> keys = new HashSet<>();
  private final Set<UserKey> changes = new HashSet<>();
  private final Set<Long> rows = new HashSet<>();
  private final Set<Long> holds = new HashSet<>();
  private final Set<RefundKey> refunds = new HashSet<>();
  private final List<Demand> allowances = new ArrayList<>();
  private final List<Demand> waitingEntries = new ArrayList<>();
  private final Set<String> allAllowances = new HashSet<>();
  private @Nullable List<String> subscriptions;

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

  /** Asks for a claim that is to keep its units. Its user's totals come only if it is not held. */
  void hold(long seq) {
    holds.add(seq);
  }

  /** Asks for the change that was made under a key. An operator's is under the empty user. */
  void change(String user, String key) {
    changes.add(new UserKey(user, key));
  }

  /** Asks how far these subscriptions have come. */
  void cursors(List<String> names) {
    subscriptions = names;
  }

  /** Asks for a claim, and for its refund under a key. */
  void refund(long claimSeq, String key) {
    row(claimSeq);
    refunds.add(new RefundKey(claimSeq, key));
  }

  /** Asks for the counters of the limits on an item, if there is such an item. */
  void allowances(String user, Map<String, String> identities, @Nullable ItemState item) {
    if (item != null) {
      allowances.add(new Demand(user, identities, item));
    }
  }

  /** Asks for a user's counters on all items, since any of them may be won. */
  void allAllowances(String user) {
    allAllowances.add(user);
  }

  /** Asks for the entry with which a user waits for an item. */
  void waitingEntry(String user, ItemState item) {
    waitingEntries.add(new Demand(user, Map.of(), item));
  }

  public Set<RefundKey> refunds() {
    return refunds;
  }

  public List<Demand> allowances() {
    return allowances;
  }

  public Set<String> allAllowances() {
    return allAllowances;
  }

  public List<Demand> waitingEntries() {
    return waitingEntries;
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

  public Set<Long> holds() {
    return holds;
  }

  public Set<Long> rows() {
    return rows;
  }

  public @Nullable List<String> subscriptions() {
    return subscriptions;
  }
}
