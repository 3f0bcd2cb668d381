package dev.doorbuster;

import static java.util.Objects.requireNonNull;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Who made a change and why, for its event. */
public final class Note {
  private static final Note NONE = new Note(Role.APP, null, null, null);

  private final Role role;
  private final @Nullable String actor;
  private final @Nullable String reason;
  private final @Nullable String key;

  private Note(Role role, @Nullable String actor, @Nullable String reason, @Nullable String key) {
    this.key = key;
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
    return new Note(Role.APP, null, Inputs.reason(reason), null);
  }

  /** Returns this note with the name of who acted. */
  public Note by(@Nullable String actor) {
    return new Note(role, actor == null ? null : Inputs.text("actor", actor), reason, key);
  }

  /** Returns this note with another role. */
  public Note as(Role role) {
    return new Note(requireNonNull(role), actor, reason, key);
  }

  /** Returns this note with the name of the access key that was used, for {@link Event#by()}. */
  public Note withKey(@Nullable String name) {
    return new Note(role, actor, reason, name == null ? null : Inputs.text("key", name));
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

  /** Returns the name of the access key that was used. */
  public @Nullable String key() {
    return key;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Note note
        && role == note.role
        && Objects.equals(actor, note.actor)
        && Objects.equals(reason, note.reason)
        && Objects.equals(key, note.key);
  }

  @Override
  public int hashCode() {
    return Objects.hash(role, actor, reason, key);
  }
}
