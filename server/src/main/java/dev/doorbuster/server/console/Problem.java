package dev.doorbuster.server.console;

import dev.doorbuster.DoorbusterException;
import dev.doorbuster.server.http.Problems;
import org.jspecify.annotations.Nullable;

/** What went wrong: a headline in the reader's language, and the library's own detail. */
record Problem(int status, String headline, @Nullable String detail) {
  static Problem of(Language language, DoorbusterException fault) {
    int status = Problems.status(fault.code());
    String key = "problem." + fault.code().wireName();
    return new Problem(
        status, language.text(language.has(key) ? key : "problem.other"), fault.getMessage());
  }
}
