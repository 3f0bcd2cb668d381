package dev.doorbuster.internal.proof;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The settings that decide a draw. Null is no such limit or time. */
record Terms(
    ZoneId timeZone,
    Window window,
    @Nullable Long userLimit,
    @Nullable Long holdMillis,
    long holdMaxMillis,
    @Nullable Long chancesTotal,
    @Nullable Long chancesPerDay,
    @Nullable String fallback,
    List<Allowances.Cap> limits,
    Set<String> tiers,
    Terms.@Nullable Owed guarantee,
    boolean oddsEditsWhilePaused) {

  private static final long HOLD_MAX_MILLIS = Duration.ofHours(24).toMillis();

  /** The item that is owed after so many losses running. */
  record Owed(long after, String item) {
    static Owed of(LineFields guarantee) {
      return new Owed(guarantee.positive("after"), guarantee.text("item"));
    }
  }

  static Terms of(LineFields settings) {
    LineFields chances = settings.object("chances");
    Long holdMillis = settings.textOrNull("hold") == null ? null : settings.millis("hold");
    return new Terms(
        settings.parsed("timeZone", "a time zone that this Java knows", ZoneId::of),
        Window.of(settings),
        settings.countOrNull("userLimit"),
        holdMillis,
        settings.has("holdMax")
            ? settings.millis("holdMax")
            : Math.max(HOLD_MAX_MILLIS, holdMillis == null ? 0 : holdMillis),
        chances.countOrNull("total"),
        chances.countOrNull("perDay"),
        settings.textOrNull("fallback"),
        settings.has("limits")
            ? settings.objects("limits").stream().map(Allowances.Cap::of).toList()
            : List.of(),
        settings.names("tiers"),
        settings.has("guarantee") ? Owed.of(settings.object("guarantee")) : null,
        settings.says("oddsEdits", "paused_only"));
  }

  boolean isFallback(Prize prize) {
    return prize.id.equals(fallback);
  }

  long dayOf(Instant time) {
    return time.atZone(timeZone).toLocalDate().toEpochDay();
  }
}
