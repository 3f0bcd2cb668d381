package dev.doorbuster.server.api;

import dev.doorbuster.Note;
import dev.doorbuster.server.http.ApiCall;
import dev.doorbuster.server.json.Json;

/** Who made a change, and why. */
final class Notes {
  private Notes() {}

  /** Reads a body that may hold a note and nothing else. */
  static Note of(ApiCall call) {
    return call.json().only("reason", "actor").note(call.role());
  }

  /** Returns the end of a log line, for a change that leaves no event. */
  static String describe(Note note) {
    return (note.actor() == null ? "" : " by " + Json.quote(note.actor()))
        + (note.reason() == null ? "" : " because " + Json.quote(note.reason()));
  }
}
