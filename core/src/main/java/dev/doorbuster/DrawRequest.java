package dev.doorbuster;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.internal.model.Inputs;

/** A user's request to draw once. */
public final class DrawRequest {
  private final String user;
  private final String key;
  private final Role role;

  private DrawRequest(String user, String key, Role role) {
    this.user = user;
    this.key = key;
    this.role = role;
  }

  /** Asks for a draw under the caller's idempotency key. */
  public static DrawRequest of(String user, String key) {
    return new DrawRequest(Inputs.text("user", user), Inputs.key(key), Role.APP);
  }

  /** Returns a copy with the role that the draw's events record. */
  public DrawRequest withRole(Role role) {
    return new DrawRequest(user, key, requireNonNull(role));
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
}
