package dev.doorbuster.internal.rules.campaign;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Inputs;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Raffle;
import dev.doorbuster.Release;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Releases;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Checks that a campaign's times, and those of its items, can happen. Only a fault that a change
 * brings is refused, so a campaign that was stored with one can still be edited.
 */
final class Timetable {
  private static final int NAMED_ITEMS_MAX = 10;

  private enum Fault {
    ENDS_BY_THE_START,
    ENDS_BY_THE_CLOSE,
    STARTS_AFTER_THE_END,
    RELEASE_AFTER_THE_END,
    RELEASE_OVER_BY_THE_START
  }

  private Timetable() {}

  /** An end or a close that has passed would take effect at once, and for good. */
  static void expectStillToCome(@Nullable Settings from, Settings to, long now) {
    if (newlyPast(from == null ? null : from.endsAt(), to.endsAt(), now)) {
      throw DoorbusterException.invalid(
          "endsAt", "%s has passed: to end a campaign now, call end", to.endsAt());
    }
    if (newlyPast(from == null ? null : closesAt(from), closesAt(to), now)) {
      throw DoorbusterException.invalid("raffle.closesAt", "%s has passed", closesAt(to));
    }
  }

  /** Checks an item that is added, or edited from an {@code old} one. */
  static void checkItem(Settings settings, @Nullable ItemState old, ItemState item, long now) {
    Fault fault = fault(settings, item);
    if (fault != null && (old == null || fault != fault(settings, old))) {
      throw refusal(fault, settings, item);
    }
    if (old != null
        && Objects.equals(old.spec().release(), item.spec().release())
        && pilesUp(settings, old, settings, item, now)) {
      throw DoorbusterException.invalid(
          "startsAt",
          "of item %s would bring several of its releases at once: move its release too",
          Inputs.quote(item.id()));
    }
  }

  /** Checks an edit of the settings. The two lists have the same items, before it and after. */
  static void checkEdit(
      Settings from, List<ItemState> before, Settings to, List<ItemState> after, long now) {
    List<String> upset = new ArrayList<>();
    for (int i = 0; i < after.size(); i++) {
      if (upsets(from, before.get(i), to, after.get(i), now)) {
        upset.add(after.get(i).id());
      }
    }
    if (upset.isEmpty()) {
      return;
    }
    String names =
        upset.stream().limit(NAMED_ITEMS_MAX).map(Inputs::quote).collect(Collectors.joining(", "))
            + (upset.size() > NAMED_ITEMS_MAX ? ", … (" + upset.size() + ")" : "");
    if (!Objects.equals(from.startsAt(), to.startsAt())) {
      throw DoorbusterException.invalid(
          "startsAt",
          "would leave behind the windows or releases of %s: move them along with shiftItems, or edit them first",
          names);
    }
    throw DoorbusterException.invalid(
        Objects.equals(from.endsAt(), to.endsAt()) ? "raffle.closesAt" : "endsAt",
        "would leave no time for the windows or releases of %s: edit them first",
        names);
  }

  private static boolean upsets(
      Settings from, ItemState old, Settings to, ItemState item, long now) {
    if (old.endsAt(from) <= now && old.spec().equals(item.spec())) {
      // It has had its time.
      return false;
    }
    Fault fault = fault(to, item);
    return (fault != null && fault != fault(from, old))
        || (waitsForItsOwnStart(from, old, now) && isOvertaken(to, item))
        || pilesUp(from, old, to, item, now);
  }

  private static @Nullable Fault fault(Settings settings, ItemState item) {
    ItemSpec spec = item.spec();
    Release release = spec.release();
    if (notAfter(spec.endsAt(), settings.startsAt())) {
      return Fault.ENDS_BY_THE_START;
    }
    if (notAfter(spec.endsAt(), closesAt(settings))) {
      return Fault.ENDS_BY_THE_CLOSE;
    }
    if (notAfter(settings.endsAt(), spec.startsAt())) {
      return Fault.STARTS_AFTER_THE_END;
    }
    if (release == null) {
      return null;
    }
    if (release.from().toEpochMilli() >= item.endsAt(settings)) {
      return Fault.RELEASE_AFTER_THE_END;
    }
    return spec.stock() > release.units()
            && periods(settings, item, 0) > (spec.stock() - 1) / release.units()
        ? Fault.RELEASE_OVER_BY_THE_START
        : null;
  }

  private static DoorbusterException refusal(Fault fault, Settings settings, ItemState item) {
    String id = Inputs.quote(item.id());
    Instant start = Instant.ofEpochMilli(item.startsAt(settings));
    Instant end = Instant.ofEpochMilli(item.endsAt(settings));
    return switch (fault) {
      case ENDS_BY_THE_START ->
          DoorbusterException.invalid(
              "endsAt", "of item %s is not after the campaign's start, %s", id, start);
      case ENDS_BY_THE_CLOSE ->
          DoorbusterException.invalid(
              "endsAt", "of item %s is not after the raffle's close, %s", id, closesAt(settings));
      case STARTS_AFTER_THE_END ->
          DoorbusterException.invalid(
              "startsAt", "of item %s is not before the campaign's end, %s", id, end);
      case RELEASE_AFTER_THE_END ->
          DoorbusterException.invalid(
              "release.from", "of item %s is not before its sale ends, at %s", id, end);
      case RELEASE_OVER_BY_THE_START ->
          DoorbusterException.invalid(
              "release.from",
              "of item %s is so early that all its stock is released when it opens, at %s",
              id,
              start);
    };
  }

  private static boolean waitsForItsOwnStart(Settings settings, ItemState item, long now) {
    Instant own = item.spec().startsAt();
    return own != null && own.toEpochMilli() > now && !notAfter(own, settings.startsAt());
  }

  private static boolean isOvertaken(Settings settings, ItemState item) {
    return requireNonNull(item.spec().startsAt()).toEpochMilli() < item.startsAt(settings);
  }

  /** Tells whether releases that were to come one by one would come together at the opening. */
  private static boolean pilesUp(
      Settings from, ItemState old, Settings to, ItemState item, long now) {
    Release release = item.spec().release();
    if (release == null || item.startsAt(to) <= Math.max(now, old.startsAt(from))) {
      return false;
    }
    long anyway = Math.max(1, periods(from, old, now));
    return periods(to, item, now) > anyway && item.unreleased(release, anyway) > 0;
  }

  /** Returns how many releases have come when the item is first open, from a time on. */
  private static long periods(Settings settings, ItemState item, long from) {
    return Releases.begun(
        requireNonNull(item.spec().release()),
        settings.timeZone(),
        Math.max(from, item.startsAt(settings)));
  }

  private static @Nullable Instant closesAt(Settings settings) {
    Raffle raffle = settings.raffle();
    return raffle == null ? null : raffle.closesAt();
  }

  private static boolean newlyPast(@Nullable Instant was, @Nullable Instant is, long now) {
    return is != null && !is.equals(was) && is.toEpochMilli() <= now;
  }

  private static boolean notAfter(@Nullable Instant time, @Nullable Instant other) {
    return time != null && other != null && !time.isAfter(other);
  }
}
