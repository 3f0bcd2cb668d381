package dev.doorbuster.internal.rules;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** What a batch's commands will look at. The ledger reads it before any is decided. */
public final class Needs {
  private final Predicate<String> mayHaveRows;
  private final Set<String> users = new HashSet<>();
  private final List<String> newcomers = new ArrayList<>();
  private final Set<Long> rows = new HashSet<>();
  private final Set<Long> holds = new HashSet<>();
  private final Set<Lookup<?>> lookups = new HashSet<>();
  private final List<Lookup<?>> absent = new ArrayList<>();
  private final List<Consumer<Needs>> later = new ArrayList<>();

  /** The test is false only for a user who is known to have no rows, and so needs no read. */
  public Needs(Predicate<String> mayHaveRows) {
    this.mayHaveRows = mayHaveRows;
  }

  public Needs() {
    this(user -> true);
  }

  /** Asks for a user's totals, and tells whether the user may have any rows. */
  public boolean user(String user) {
    boolean known = mayHaveRows.test(user);
    (known ? users : newcomers).add(user);
    return known;
  }

  /** Asks for a user's totals, and for the rows under one of that user's keys. */
  public void key(String user, String key) {
    if (user(user)) {
      add(new DraftRows.UserKey(user, key));
    }
  }

  /** Asks for a row by its sequence number, with its user's totals. */
  public void row(long seq) {
    rows.add(seq);
  }

  /** Asks for a claim that is to keep its units. Its user's totals come only if it is not held. */
  public void hold(long seq) {
    holds.add(seq);
  }

  /** Asks for more in a second round, which may look at what the first has read. */
  public void then(Consumer<Needs> declaration) {
    later.add(declaration);
  }

  public boolean hasSecondRound() {
    return !later.isEmpty();
  }

  public Needs secondRound() {
    Needs more = new Needs(mayHaveRows);
    later.forEach(declaration -> declaration.accept(more));
    return more;
  }

  public void add(Lookup<?> lookup) {
    lookups.add(lookup);
  }

  /** Asks for something that only a user with rows can have. */
  public void addFor(String user, Lookup<?> lookup) {
    (mayHaveRows.test(user) ? lookups : absent).add(lookup);
  }

  public Set<String> users() {
    return users;
  }

  public List<String> newcomers() {
    return newcomers;
  }

  public Set<Long> rows() {
    return rows;
  }

  public Set<Long> holds() {
    return holds;
  }

  /** Returns the lookups that are still to be read. */
  public Set<Lookup<?>> lookups() {
    return lookups;
  }

  /** Returns the lookups that are known to find nothing. */
  public List<Lookup<?>> absent() {
    return absent;
  }
}
