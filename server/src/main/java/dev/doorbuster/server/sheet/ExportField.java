package dev.doorbuster.server.sheet;

import dev.doorbuster.Claim;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A column of an export: its title, its width in characters, and its text, number or time. */
record ExportField<T>(
    String title, int width, boolean isTime, Function<T, @Nullable Object> value) {
  static List<ExportField<Claim>> claims() {
    return List.of(
        plain("id", 12, Claim::id),
        plain("campaign", 18, Claim::campaign),
        plain("user", 24, Claim::user),
        plain("key", 24, Claim::key),
        plain("reference", 20, Claim::reference),
        plain("item", 18, Claim::item),
        plain("quantity", 10, Claim::quantity),
        plain("state", 12, claim -> claim.state().name().toLowerCase(Locale.ROOT)),
        time("createdAt", Claim::createdAt),
        time("expiresAt", Claim::expiresAt),
        time("confirmedAt", Claim::confirmedAt),
        time("cancelledAt", Claim::cancelledAt));
  }

  private static <T> ExportField<T> plain(
      String title, int width, Function<T, @Nullable Object> value) {
    return new ExportField<>(title, width, false, value);
  }

  private static <T> ExportField<T> time(String title, Function<T, @Nullable Object> value) {
    return new ExportField<>(title, 26, true, value);
  }

  /** Returns the record's text or number. A time is text in UTC. */
  @Nullable Object of(T record) {
    Object found = value.apply(record);
    return found instanceof Instant time ? time.toString() : found;
  }
}
