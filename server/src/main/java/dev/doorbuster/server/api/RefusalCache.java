package dev.doorbuster.server.api;

import dev.doorbuster.Refused;
import dev.doorbuster.server.http.Problems;
import dev.doorbuster.server.http.Response;
import org.jspecify.annotations.Nullable;

/**
 * Turns refusals into answers. The view gives a whole crowd the same {@link Refused}, so recent
 * ones are kept with their JSON, by identity.
 */
final class RefusalCache {
  private static final int SLOTS = 256;

  private record Rendered(Refused refused, Response answer) {}

  // Races are harmless: an entry is immutable, and a lost one is only rendered again.
  private final @Nullable Rendered[] recent = new Rendered[SLOTS];

  @SuppressWarnings("ReferenceEquality")
  Response answer(Refused refused) {
    int slot = System.identityHashCode(refused) & (SLOTS - 1);
    Rendered rendered = recent[slot];
    if (rendered == null || rendered.refused != refused) {
      rendered = new Rendered(refused, Problems.of(refused));
      recent[slot] = rendered;
    }
    return rendered.answer;
  }
}
