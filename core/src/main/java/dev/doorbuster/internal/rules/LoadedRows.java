package dev.doorbuster.internal.rules;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The side of {@link Loaded} that the ledger fills. Null stands for what it found to be absent. */
public class LoadedRows implements Loaded {
  private final Map<String, User> users = new HashMap<>();
  private final Map<Long, @Nullable LedgerRow> bySeq = new HashMap<>();
  private final Map<Lookup<?>, @Nullable Object> values = new HashMap<>();
  private final List<LedgerRow> rows = new ArrayList<>();

  public boolean hasUser(String user) {
    return users.containsKey(user);
  }

  public void put(String user, User found) {
    users.putIfAbsent(user, found);
  }

  public void put(long seq, @Nullable LedgerRow found) {
    if (bySeq.putIfAbsent(seq, found) == null && found != null) {
      rows.add(found);
    }
  }

  public <V> void put(Lookup<V> lookup, @Nullable V found) {
    values.put(lookup, found);
  }

  @Override
  public User user(String user) {
    return requireNonNull(declared(users, user, "a user"));
  }

  @Override
  public @Nullable LedgerRow row(long seq) {
    return declared(bySeq, seq, "a row");
  }

  @Override
  public List<LedgerRow> rows() {
    return Collections.unmodifiableList(rows);
  }

  @Override
  @SuppressWarnings("unchecked") // Only put adds values, each of its lookup's type.
  public <V> @Nullable V get(Lookup<V> lookup) {
    return (V) declared(values, lookup, lookup.getClass().getName());
  }

  private static <K, V> @Nullable V declared(
      Map<K, ? extends @Nullable V> read, K key, String what) {
    V value = read.get(key);
    if (value == null && !read.containsKey(key)) {
      throw new IllegalStateException("a rule asked for " + what + " that it had not declared");
    }
    return value;
  }
}
