package dev.doorbuster.access;

import dev.doorbuster.Note;
import dev.doorbuster.Page;
import dev.doorbuster.Query;

/** The ledger's keys and its log, on a node or through a client. */
public interface Keys {
  /**
   * Makes a key. Throws {@code already_exists} if any key ever had the name, and {@code invalid} if
   * it would outlive the key in the note.
   */
  IssuedKey create(KeySpec spec, Note note);

  /** Lists the keys that are not revoked, by name. */
  Page<AccessKey> list(Query query);

  /** Revokes a key, if that has not been done. Throws {@code not_found} if there never was one. */
  void revoke(String name, Note note);

  /** Reads the log, newest first. */
  Page<LogEntry> log(Query query);
}
