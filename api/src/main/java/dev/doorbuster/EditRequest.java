package dev.doorbuster;

import static java.util.Objects.requireNonNull;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A request to change a campaign's settings. Each {@code with} method returns a changed copy. */
public final class EditRequest {
  private final UnaryOperator<Settings> change;
  private final @Nullable Long revision;
  private final boolean shiftItems;
  private final Note note;

  private EditRequest(
      UnaryOperator<Settings> change, @Nullable Long revision, boolean shiftItems, Note note) {
    this.change = requireNonNull(change);
    this.revision = revision;
    this.shiftItems = shiftItems;
    this.note = requireNonNull(note);
  }

  /** Asks to change the current settings. The function runs again if another edit gets in first. */
  public static EditRequest of(UnaryOperator<Settings> change) {
    return new EditRequest(change, null, false, Note.none());
  }

  /** Makes the edit {@code stale} unless this revision is the current one. */
  public EditRequest withRevision(@Nullable Long revision) {
    return new EditRequest(change, revision, shiftItems, note);
  }

  /** Moves the items' windows and releases as far as the edit moves the start. */
  public EditRequest withShiftItems(boolean shiftItems) {
    return new EditRequest(change, revision, shiftItems, note);
  }

  /** Notes who edits and why. */
  public EditRequest withNote(Note note) {
    return new EditRequest(change, revision, shiftItems, note);
  }

  /** Returns the function that makes the new settings from the old. */
  public UnaryOperator<Settings> change() {
    return change;
  }

  /** Returns the revision that must be current, if any. */
  public @Nullable Long revision() {
    return revision;
  }

  /** Returns whether the items' times move with the start. */
  public boolean shiftItems() {
    return shiftItems;
  }

  /** Returns the note for the events. */
  public Note note() {
    return note;
  }
}
