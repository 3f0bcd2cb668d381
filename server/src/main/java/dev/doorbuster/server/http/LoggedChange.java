package dev.doorbuster.server.http;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Note;
import dev.doorbuster.access.AccessKeys;
import dev.doorbuster.access.LogAction;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A change that no campaign's events show, and so goes to the log. */
public record LoggedChange(LogAction action, String subject, @Nullable String detail, Note note) {
  /** Starts the reason of an entry whose change may or may not have been made. */
  public static final String UNKNOWN = "outcome unknown";

  private static final int REASON_CHARS_MAX = 500;

  /**
   * Makes the change, which tells whether it changed anything. One whose commit got no reply is
   * logged too, since a second try would find nothing left to do.
   */
  public boolean make(AccessKeys log, BooleanSupplier change) {
    try {
      boolean changed = change.getAsBoolean();
      if (changed) {
        log.record(action, subject, detail, note);
      }
      return changed;
    } catch (DoorbusterException e) {
      if (e.code() == Code.OUTCOME_UNKNOWN) {
        log.record(action, subject, detail, inDoubt());
      }
      throw e;
    }
  }

  /** Makes a change that throws if there is nothing to change. */
  public void run(AccessKeys log, Runnable change) {
    make(
        log,
        () -> {
          change.run();
          return true;
        });
  }

  private Note inDoubt() {
    String reason = note.reason() == null ? UNKNOWN : UNKNOWN + ": " + note.reason();
    int[] kept = reason.codePoints().limit(REASON_CHARS_MAX).toArray();
    return Note.because(new String(kept, 0, kept.length))
        .by(note.actor())
        .as(note.role())
        .withKey(note.key());
  }
}
