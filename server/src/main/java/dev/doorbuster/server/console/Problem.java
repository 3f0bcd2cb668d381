package dev.doorbuster.server.console;

import dev.doorbuster.DoorbusterException;
import dev.doorbuster.server.http.Problems;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** What went wrong: a headline and the library's own detail, in the reader's language. */
record Problem(int status, String headline, @Nullable String detail) {
  static Problem of(Language language, DoorbusterException fault) {
    return of(language, fault, ZoneOffset.UTC);
  }

  static Problem of(Language language, DoorbusterException fault, ZoneId zone) {
    int status = Problems.status(fault.code());
    String key = "problem." + fault.code().wireName();
    return new Problem(
        status,
        language.text(language.has(key) ? key : "problem.other"),
        fault.getMessage().isEmpty() ? null : language.explain(fault, zone));
  }
}
