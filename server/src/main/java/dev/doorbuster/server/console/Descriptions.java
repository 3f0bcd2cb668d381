package dev.doorbuster.server.console;

import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.Adjustment;
import dev.doorbuster.Campaign;
import dev.doorbuster.Claim;
import dev.doorbuster.Event;
import dev.doorbuster.Gift;
import dev.doorbuster.Item;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Refund;
import dev.doorbuster.Settings;
import dev.doorbuster.limit.Rule;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Settings and changes, put into the reader's words. */
final class Descriptions {
  private static final List<String> ALWAYS =
      List.of("name", "timeZone", "startsAt", "endsAt", "userLimit", "hold", "rate", "stockEdits");
  private static final List<String> OF_A_DRAW =
      List.of("chancesTotal", "chancesPerDay", "fallback");

  private final Visit visit;
  private final ZoneId zone;

  Descriptions(Visit visit, Campaign campaign) {
    this.visit = visit;
    this.zone = campaign.settings().timeZone();
  }

  /** Returns each setting's label and value: the usual ones even where they are not set. */
  Map<String, String> settings(Settings settings) {
    Map<String, String> values = texts(settings.fields());
    Set<String> names = new LinkedHashSet<>(ALWAYS);
    names.addAll(
        switch (settings.kind()) {
          case SALE -> List.<String>of();
          case DRAW -> OF_A_DRAW;
        });
    names.addAll(values.keySet());
    Map<String, String> pairs = new LinkedHashMap<>();
    names.forEach(name -> pairs.put(label(name), value(values, name)));
    return pairs;
  }

  /** Names the items of one change to many, in the order in which it took them. */
  String items(List<Event> newestFirst) {
    List<String> names = new ArrayList<>();
    for (Event event : newestFirst) {
      Object data = event.data();
      names.add(Formats.name(data instanceof Adjustment change ? change.item() : (Item) data));
    }
    Collections.reverse(names);
    return visit.some(names);
  }

  /** Says what an event changed. */
  List<String> details(Event event, List<Event> newestFirst) {
    Object data = event.data();
    if (data instanceof Adjustment adjustment) {
      long after = adjustment.item().stock();
      return List.of(
          pair(
              Formats.name(adjustment.item()),
              Formats.number(after - adjustment.delta()) + " → " + Formats.number(after)));
    }
    if (data instanceof Gift gift) {
      return List.of(pair(gift.user(), "+" + Formats.number(gift.count())));
    }
    if (data instanceof Claim claim) {
      Refund refund = event.refund();
      String what = claim.item() + " × " + (refund == null ? claim.quantity() : refund.units());
      String line = pair(claim.user(), what) + " · " + visit.t("claim.id", claim.id());
      return refund == null || refund.restock()
          ? List.of(line)
          : List.of(line, visit.t("restock.false"));
    }
    if (data instanceof Item item) {
      List<String> lines = new ArrayList<>(List.of(Formats.name(item)));
      lines.addAll(
          differences(
              before(event, newestFirst) instanceof ItemSpec old
                  ? old.withStock(item.stock()).fields()
                  : null,
              item.spec().fields()));
      return lines;
    }
    if (data instanceof Campaign campaign && event.type().matches("campaign\\.(created|edited)")) {
      return differences(
          before(event, newestFirst) instanceof Settings old ? old.fields() : null,
          campaign.settings().fields());
    }
    return List.of();
  }

  /** An earlier release stored no old values, but the page's older events may have them. */
  private static @Nullable Object before(Event event, List<Event> newestFirst) {
    if (event.before() != null || !event.type().endsWith(".edited")) {
      return event.before();
    }
    for (Event older : newestFirst.subList(newestFirst.indexOf(event) + 1, newestFirst.size())) {
      if (event.data() instanceof Campaign && older.data() instanceof Campaign campaign) {
        return campaign.settings();
      }
      if (event.data() instanceof Item item
          && older.data() instanceof Item old
          && old.id().equals(item.id())) {
        return old.spec();
      }
    }
    return null;
  }

  private List<String> differences(
      @Nullable Map<String, Object> before, Map<String, Object> after) {
    Map<String, String> was = texts(requireNonNullElse(before, Map.of()));
    Map<String, String> is = texts(after);
    return Stream.concat(is.keySet().stream(), was.keySet().stream())
        .distinct()
        .filter(name -> !Objects.equals(was.get(name), is.get(name)))
        .map(
            name ->
                pair(
                    label(name),
                    (before == null ? "" : value(was, name) + " → ") + value(is, name)))
        .toList();
  }

  /** Returns the text of each value, by the name of its field in a form. */
  private Map<String, String> texts(Map<String, Object> fields) {
    Map<String, String> texts = new LinkedHashMap<>();
    fields.forEach((name, value) -> flatten(name, value, texts));
    texts.keySet().removeAll(Set.of("id", "kind"));
    return texts;
  }

  private void flatten(String path, Object value, Map<String, String> texts) {
    if (value instanceof Map<?, ?> fields) {
      fields.forEach((name, inner) -> flatten(path + "." + name, inner, texts));
    } else if (value instanceof List<?> limits && path.equals("limits")) {
      for (Object row : limits) {
        Map<?, ?> limit = (Map<?, ?>) row;
        texts.put("limits." + limit.get("id"), limit(limit));
      }
    } else {
      texts.put(FormSource.name(path), text(path, value));
    }
  }

  private String limit(Map<?, ?> limit) {
    return limit.entrySet().stream()
        .filter(field -> !field.getKey().equals("id"))
        .map(
            field ->
                pair(
                    label(field.getKey().toString()),
                    text(field.getKey().toString(), field.getValue())))
        .collect(Collectors.joining(" · "));
  }

  private String text(String name, Object value) {
    if (value instanceof Instant time) {
      return Formats.time(time, zone);
    } else if (value instanceof Duration length) {
      return visit.length(length);
    } else if (value instanceof BigDecimal odds) {
      return Formats.percent(odds);
    } else if (value instanceof Long number) {
      return Formats.number(number);
    } else if (value instanceof Rule rule) {
      return visit.ruleInFull(rule);
    } else if (value instanceof List<?> list) {
      return list.stream().map(Object::toString).collect(Collectors.joining(", "));
    } else if (value instanceof Enum<?> choice) {
      return visit.label(name, choice);
    }
    return value instanceof Boolean || name.equals("every")
        ? visit.t(name + "." + value)
        : value.toString();
  }

  private String value(Map<String, String> values, String name) {
    return values.getOrDefault(
        name, visit.language.messages.getOrDefault("none." + name, Formats.NOTHING));
  }

  /** A tier's odds and a limit are labelled by the name that they were given. */
  private String label(String name) {
    String[] parts = name.split("\\.", 2);
    return parts.length == 2 && List.of("tiers", "limits", "earlyAccess").contains(parts[0])
        ? visit.t("named." + parts[0], parts[1])
        : visit.language.messages.getOrDefault("field." + name, name);
  }

  private String pair(String label, String value) {
    return visit.t("history.pair", label, value);
  }
}
