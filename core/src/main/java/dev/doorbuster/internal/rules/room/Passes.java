package dev.doorbuster.internal.rules.room;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.FieldMap;
import dev.doorbuster.FieldSource;
import dev.doorbuster.Room;
import dev.doorbuster.internal.model.FeatureState;
import dev.doorbuster.internal.model.Snapshot;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The exact counts of a room's passes, and its pace.
 *
 * <p>The pace is a token bucket. It refills so much slower than {@code perMinute} that a full
 * bucket and a minute's refill together do not pass that.
 *
 * @param walkedIn how many of the admitted never stood in line
 * @param nextExpiry no open pass runs out before this
 * @param credit what the bucket held at the last admission, in 60,000ths of a place
 * @param lately the admissions of the last minute, by when their few seconds end
 */
public record Passes(
    long admitted,
    long walkedIn,
    long used,
    long open,
    long nextExpiry,
    long credit,
    long admittedAt,
    Tally lately)
    implements FeatureState {
  public static final Passes NONE = new Passes(0, 0, 0, 0, Snapshot.NEVER, 0, 0, Tally.NONE);

  private static final long MINUTE = 60_000;
  private static final long SPAN_MILLIS = 5000;

  /** Returns how many can be admitted at once. */
  static long burst(Room room) {
    return Math.max(1, room.perMinute() / 30);
  }

  /** Returns how many the pace lets in from now until a little later. */
  long allowed(Room room, long now, long withinMillis) {
    return (credit(room, now) + refill(room) * withinMillis) / MINUTE;
  }

  /** Returns how long it is until the pace has let so many in. */
  long millisUntil(Room room, long now, long places) {
    return (places * MINUTE - credit(room, now)) / refill(room) + 1;
  }

  private long credit(Room room, long now) {
    // A clock that was far ahead, and has been put right, must not shut the room.
    long elapsed =
        now < admittedAt - MINUTE ? MINUTE : Math.max(0, Math.min(MINUTE, now - admittedAt));
    return Math.min(burst(room) * MINUTE, credit + refill(room) * elapsed);
  }

  private static long refill(Room room) {
    return room.perMinute() - burst(room) + 1;
  }

  long lastMinute(long now) {
    Tally recent = lately.between(now - MINUTE, now + SPAN_MILLIS);
    long oldestInside =
        recent.size() == 0 ? SPAN_MILLIS : Math.min(SPAN_MILLIS, recent.key(0) - (now - MINUTE));
    return recent.total()
        - (oldestInside == SPAN_MILLIS
            ? 0
            : recent.count(0) * (SPAN_MILLIS - oldestInside) / SPAN_MILLIS);
  }

  Passes plusOne(Room room, long now, long expiresAt, boolean called) {
    long spanEnd = (now / SPAN_MILLIS + 1) * SPAN_MILLIS;
    return new Passes(
        admitted + 1,
        walkedIn + (called ? 0 : 1),
        used,
        open + 1,
        Math.min(nextExpiry, expiresAt),
        credit(room, now) - MINUTE,
        now,
        lately.between(now - MINUTE, spanEnd).plus(spanEnd, 1));
  }

  Passes afterUse() {
    return new Passes(
        admitted, walkedIn, used + 1, open - 1, nextExpiry, credit, admittedAt, lately);
  }

  Passes afterExpiry(long expired, long next) {
    return new Passes(admitted, walkedIn, used, open - expired, next, credit, admittedAt, lately);
  }

  public static @Nullable Passes read(FieldSource stored) {
    return stored.object(
        "roomPasses",
        passes ->
            new Passes(
                whole(passes, "admitted"),
                whole(passes, "walkedIn"),
                whole(passes, "used"),
                whole(passes, "open"),
                whole(passes, "nextExpiry"),
                whole(passes, "credit"),
                whole(passes, "admittedAt"),
                Tally.parse(passes.text("lately"))));
  }

  static long whole(FieldSource stored, String name) {
    return requireNonNull(stored.whole(name));
  }

  @Override
  public Map<String, Object> fields() {
    return admitted == 0
        ? Map.of()
        : Map.of(
            "roomPasses",
            new FieldMap()
                .put("admitted", admitted)
                .put("walkedIn", walkedIn)
                .put("used", used)
                .put("open", open)
                .put("nextExpiry", nextExpiry)
                .put("credit", credit)
                .put("admittedAt", admittedAt)
                .put("lately", lately.text())
                .build());
  }
}
