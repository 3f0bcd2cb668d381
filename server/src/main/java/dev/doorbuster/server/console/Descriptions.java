package dev.doorbuster.server.console;

import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.Adjustment;
import dev.doorbuster.Campaign;
import dev.doorbuster.Event;
import dev.doorbuster.Item;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Kind;
import dev.doorbuster.Settings;
import dev.doorbuster.limit.Rule;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Settings and changes, put into the reader's words. */
final class Descriptions {
  private Descriptions() {}

  /** Returns each setting's label and value. */
  static Map<String, String> settings(Visit visit, Settings settings) {
    Map<String, String> pairs = new LinkedHashMap<>();
    BiConsumer<String, String> add = (field, value) -> pairs.put(visit.t("field." + field), value);
    add.accept("name", requireNonNullElse(settings.name(), Formats.NOTHING));
    add.accept("timeZone", settings.timeZone().getId());
    add.accept("startsAt", time(visit, settings.startsAt(), settings, "none.start"));
    add.accept("endsAt", time(visit, settings.endsAt(), settings, "none.end"));
    add.accept("userLimit", limit(visit, settings.userLimit()));
    add.accept("hold", settings.hold() == null ? visit.t("none") : visit.length(settings.hold()));
    Rule rate = settings.rateLimit();
    add.accept("rateLimit", rate == null ? visit.t("none.limit") : visit.rule(rate));
    add.accept("stockEdits", visit.label("stockEdits", settings.stockEdits()));
    if (settings.kind() == Kind.DRAW) {
      add.accept("chancesTotal", limit(visit, settings.chancesTotal()));
      add.accept("chancesPerDay", limit(visit, settings.chancesPerDay()));
      add.accept("fallback", requireNonNullElse(settings.fallback(), visit.t("none")));
    }
    return pairs;
  }

  /** Says what an event changed. The page's older events tell what the settings were before. */
  static List<String> details(Visit visit, Event event, List<Event> newestFirst) {
    if (event.data() instanceof Adjustment adjustment) {
      long after = adjustment.item().stock();
      String change = Formats.number(after - adjustment.delta()) + " → " + Formats.number(after);
      return List.of(visit.t("history.pair", Formats.name(adjustment.item()), change));
    }
    if (event.data() instanceof Item item) {
      return List.of(Formats.name(item) + " · " + describe(visit, item.spec()));
    }
    if (event.data() instanceof Campaign after && event.type().equals("campaign.edited")) {
      Map<String, String> was = Map.of();
      for (Event older : newestFirst) {
        if (older.seq() < event.seq() && older.data() instanceof Campaign before) {
          was = settings(visit, before.settings());
          break;
        }
      }
      return differences(visit, was, settings(visit, after.settings()));
    }
    return List.of();
  }

  private static List<String> differences(
      Visit visit, Map<String, String> was, Map<String, String> is) {
    List<String> lines = new ArrayList<>();
    is.forEach(
        (label, value) -> {
          String old = was.get(label);
          if (!value.equals(old)) {
            lines.add(visit.t("history.pair", label, old == null ? value : old + " → " + value));
          }
        });
    return lines;
  }

  private static String describe(Visit visit, ItemSpec item) {
    List<String> parts = new ArrayList<>();
    parts.add(visit.t("history.pair", visit.t("field.stock"), item.stock()));
    parts.add(visit.t("history.pair", visit.t("field.userLimit"), limit(visit, item.userLimit())));
    if (item.probability() != null) {
      parts.add(visit.t("history.pair", visit.t("odds.set"), Formats.percent(item.probability())));
    }
    return String.join(" · ", parts);
  }

  private static String time(Visit visit, @Nullable Instant at, Settings settings, String absent) {
    return at == null ? visit.t(absent) : Formats.time(at, settings.timeZone());
  }

  private static String limit(Visit visit, @Nullable Long limit) {
    return limit == null ? visit.t("none.limit") : Formats.number(limit);
  }
}
