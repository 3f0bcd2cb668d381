package dev.doorbuster.server.json;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Kind;
import dev.doorbuster.Settings;
import dev.doorbuster.StockEdits;
import java.io.IOException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an operator defines, in both directions: settings and items. What is not set is left out.
 */
public final class Definitions {
  private static final List<String> SETTINGS =
      List.of(
          "kind",
          "name",
          "timeZone",
          "startsAt",
          "endsAt",
          "userLimit",
          "hold",
          "rateLimit",
          "stockEdits",
          "chances",
          "fallback");
  private static final List<String> ITEM =
      List.of("id", "name", "stock", "userLimit", "probability");

  private Definitions() {}

  /** Reads settings from an object that may also hold the other fields named. */
  public static Settings settings(JsonInput fields, String... others) {
    fields.only(with(SETTINGS, others));
    ZoneId zone =
        Values.zone(requireNonNullElse(fields.text("timeZone"), "UTC")).orThrow("timeZone");
    JsonInput rateLimit = fields.object("rateLimit");
    Settings.Builder settings =
        (fields.choice("kind", Kind.SALE) == Kind.SALE ? Settings.sale() : Settings.draw())
            .name(fields.text("name"))
            .timeZone(zone)
            .startsAt(fields.time("startsAt", zone))
            .endsAt(fields.time("endsAt", zone))
            .userLimit(fields.whole("userLimit"))
            .hold(fields.duration("hold"))
            .rateLimit(rateLimit == null ? null : PolicyJson.read(rateLimit))
            .stockEdits(fields.choice("stockEdits", StockEdits.LIVE))
            .fallback(fields.text("fallback"));
    JsonInput chances = fields.object("chances");
    if (chances != null) {
      chances.only("total", "perDay");
      settings.chancesTotal(chances.whole("total")).chancesPerDay(chances.whole("perDay"));
    }
    return settings.build();
  }

  /** Applies a merge patch. Its local times are read in the zone that results. */
  public static Settings patch(Settings settings, JsonInput patch, String... others) {
    if (patch.mentions("kind") && !Json.word(settings.kind()).equals(patch.text("kind"))) {
      throw patch.invalid(
          "kind", "never changes, and this campaign is a " + Json.word(settings.kind()));
    }
    return settings(
        JsonInput.parse(Json.object(json -> write(json, settings))).patchedWith(patch), others);
  }

  /** Reads the item with this id from an object that may also hold the other fields named. */
  public static ItemSpec item(String id, JsonInput fields, String... others) {
    fields.only(with(ITEM, others));
    String named = fields.text("id");
    if (named != null && !named.equals(id)) {
      throw fields.invalid("id", Json.quote(named) + " differs from the path's " + Json.quote(id));
    }
    return fields.checked(
        () ->
            ItemSpec.of(id, fields.required("stock", fields.whole("stock")))
                .withName(fields.text("name"))
                .withUserLimit(fields.whole("userLimit"))
                .withProbability(fields.decimal("probability")));
  }

  /** Applies a merge patch. */
  public static ItemSpec patch(ItemSpec item, JsonInput patch, String... others) {
    return item(
        item.id(),
        JsonInput.parse(Json.object(json -> write(json, item))).patchedWith(patch),
        others);
  }

  static void write(JsonGenerator json, Settings settings) throws IOException {
    json.writeStringField("kind", Json.word(settings.kind()));
    ifSet(json, "name", settings.name());
    json.writeStringField("timeZone", settings.timeZone().getId());
    ifSet(json, "startsAt", Objects.toString(settings.startsAt(), null));
    ifSet(json, "endsAt", Objects.toString(settings.endsAt(), null));
    ifSet(json, "userLimit", settings.userLimit());
    Duration hold = settings.hold();
    ifSet(json, "hold", hold == null ? null : Values.format(hold));
    if (settings.rateLimit() != null) {
      Json.object(json, "rateLimit", settings.rateLimit(), PolicyJson::write);
    }
    json.writeStringField("stockEdits", Json.word(settings.stockEdits()));
    if (settings.chancesTotal() != null || settings.chancesPerDay() != null) {
      json.writeObjectFieldStart("chances");
      ifSet(json, "total", settings.chancesTotal());
      ifSet(json, "perDay", settings.chancesPerDay());
      json.writeEndObject();
    }
    ifSet(json, "fallback", settings.fallback());
  }

  public static void write(JsonGenerator json, ItemSpec item) throws IOException {
    json.writeStringField("id", item.id());
    ifSet(json, "name", item.name());
    json.writeNumberField("stock", item.stock());
    ifSet(json, "userLimit", item.userLimit());
    ifSet(json, "probability", item.probability());
  }

  static void ifSet(JsonGenerator json, String name, @Nullable Object value) throws IOException {
    if (value != null) {
      json.writeObjectField(name, value);
    }
  }

  private static List<String> with(List<String> names, String... others) {
    return Stream.concat(names.stream(), Stream.of(others)).toList();
  }
}
