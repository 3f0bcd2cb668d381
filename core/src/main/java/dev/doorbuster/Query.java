package dev.doorbuster;

import dev.doorbuster.internal.model.Inputs;
import org.jspecify.annotations.Nullable;

/**
 * Which page of a list to read. User and key narrow claims and draws; state narrows claims. Each
 * {@code with} method returns a changed copy, and null clears a filter.
 */
public final class Query {
  private static final Query ALL = new Query(null, null, null, null, 100);

  private final @Nullable String user;
  private final @Nullable String key;
  private final @Nullable ClaimState state;
  private final @Nullable String after;
  private final int limit;

  private Query(
      @Nullable String user,
      @Nullable String key,
      @Nullable ClaimState state,
      @Nullable String after,
      int limit) {
    this.user = user;
    this.key = key;
    this.state = state;
    this.after = after;
    this.limit = limit;
  }

  /** Asks for the first 100 rows. */
  public static Query all() {
    return ALL;
  }

  /** Keeps one user's rows. */
  public Query withUser(@Nullable String user) {
    return new Query(user == null ? null : Inputs.text("user", user), key, state, after, limit);
  }

  /** Keeps the row with this idempotency key. It needs a user. */
  public Query withKey(@Nullable String key) {
    return new Query(user, key == null ? null : Inputs.key(key), state, after, limit);
  }

  /** Keeps the claims in one state. */
  public Query withState(@Nullable ClaimState state) {
    return new Query(user, key, state, after, limit);
  }

  /** Goes on from a page's {@link Page#next()}. */
  public Query withAfter(@Nullable String cursor) {
    return new Query(user, key, state, cursor, limit);
  }

  /** Sets the size of the page, from 1 to 1,000. */
  public Query withLimit(long rows) {
    return new Query(
        user, key, state, after, (int) Inputs.range("limit", rows, 1, Inputs.PAGE_ROWS_MAX));
  }

  /** Returns the user to keep. */
  public @Nullable String user() {
    return user;
  }

  /** Returns the key to keep. */
  public @Nullable String key() {
    return key;
  }

  /** Returns the state to keep. */
  public @Nullable ClaimState state() {
    return state;
  }

  /** Returns the cursor. */
  public @Nullable String after() {
    return after;
  }

  /** Returns the size of the page. */
  public int limit() {
    return limit;
  }
}
