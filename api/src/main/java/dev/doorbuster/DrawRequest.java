package dev.doorbuster;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** A user's request to draw once. */
public final class DrawRequest {
  private final String user;
  private final String key;
  private final Role role;
  private final @Nullable String pass;
  private final @Nullable String tier;

  private DrawRequest(
      String user, String key, Role role, @Nullable String tier, @Nullable String pass) {
    this.pass = pass;
    this.tier = tier;
    this.user = user;
    this.key = key;
    this.role = role;
  }

  /** Asks for a draw under the caller's idempotency key. */
  public static DrawRequest of(String user, String key) {
    return new DrawRequest(Inputs.text("user", user), Inputs.key(key), Role.APP, null, null);
  }

  /** Returns a copy with the role that the draw's events record. */
  public DrawRequest withRole(Role role) {
    return new DrawRequest(user, key, requireNonNull(role), tier, pass);
  }

  /** Returns a copy that draws with the odds of one of the {@link Settings#tiers}. */
  public DrawRequest withTier(@Nullable String tier) {
    return new DrawRequest(user, key, role, tier == null ? null : Inputs.id("tier", tier), pass);
  }

  /** Shows the buyer's pass from the waiting room. A repeat needs none. */
  public DrawRequest withPass(@Nullable String pass) {
    return new DrawRequest(user, key, role, tier, pass);
  }

  /** Returns who is drawing. */
  public String user() {
    return user;
  }

  /** Returns the idempotency key. */
  public String key() {
    return key;
  }

  /** Returns the role for the events. */
  public Role role() {
    return role;
  }

  /** Returns the tier, if any. */
  public @Nullable String tier() {
    return tier;
  }

  /** Returns the pass, if any. */
  public @Nullable String pass() {
    return pass;
  }
}
