package dev.doorbuster;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.internal.model.Inputs;
import org.jspecify.annotations.Nullable;

/** Who made a change and why, for its event. */
public final class Note {
  private static final Note NONE = new Note(Role.APP, null, null);

  private final Role role;
  private final @Nullable String actor;
  private final @Nullable String reason;

  private Note(Role role, @Nullable String actor, @Nullable String reason) {
    this.role = role;
    this.actor = actor;
    this.reason = reason;
  }

  /** Returns a note with no actor and no reason. */
  public static Note none() {
    return NONE;
  }

  /** Returns a note with a reason of up to 500 characters. */
  public static Note because(@Nullable String reason) {
    return new Note(Role.APP, null, Inputs.reason(reason));
  }

  /** Returns this note with the name of who acted. */
  public Note by(@Nullable String actor) {
    return new Note(role, actor == null ? null : Inputs.text("actor", actor), reason);
  }

  /** Returns this note with another role. */
  public Note as(Role role) {
    return new Note(requireNonNull(role), actor, reason);
  }

  /** Returns the capacity in which the change was made. */
  public Role role() {
    return role;
  }

  /** Returns who acted. */
  public @Nullable String actor() {
    return actor;
  }

  /** Returns why. */
  public @Nullable String reason() {
    return reason;
  }
}
