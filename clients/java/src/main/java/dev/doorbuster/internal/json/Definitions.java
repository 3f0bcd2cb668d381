package dev.doorbuster.internal.json;

import static dev.doorbuster.internal.json.JsonInput.required;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Settings;
import dev.doorbuster.limit.Rule;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Settings and items as JSON. The library says which fields they have, and checks them. */
public final class Definitions {
  private Definitions() {}

  /** Reads the items of a new campaign. */
  public static List<ItemSpec> items(JsonInput campaign, ZoneId zone) {
    return campaign.objects(
        "items", item -> ItemSpec.read(required("id", item.text("id")), item, zone));
  }

  /** Reads the item that a path names, from a body that may also hold a note. */
  public static ItemSpec item(String id, JsonInput body, ZoneId zone) {
    String named = body.text("id");
    if (named != null && !named.equals(id)) {
      throw body.invalid("id", Json.quote(named) + " differs from the path's " + Json.quote(id));
    }
    return ItemSpec.read(id, body.allowing("reason", "actor"), zone);
  }

  /** Applies a merge patch. Its local times are read in the zone that results. */
  public static Settings patch(Settings settings, JsonInput patch) {
    if (patch.mentions("kind") && !Json.word(settings.kind()).equals(patch.text("kind"))) {
      throw patch.invalid(
          "kind", "never changes, and this campaign is a " + Json.word(settings.kind()));
    }
    return Settings.read(
        merge(settings.fields(), patch).allowing("revision", "shiftItems", "reason", "actor"));
  }

  /** Applies a merge patch. */
  public static ItemSpec patch(ItemSpec item, JsonInput patch, ZoneId zone) {
    return item(item.id(), merge(item.fields(), patch), zone);
  }

  /** Returns the merge patch that turns one set of fields into another. */
  public static Map<String, @Nullable Object> difference(
      Map<String, Object> from, Map<String, Object> to) {
    return written(to).differenceFrom(written(from));
  }

  private static JsonInput written(Map<String, Object> fields) {
    return JsonInput.parse(Json.object(json -> fields(json, fields)));
  }

  private static JsonInput merge(Map<String, Object> fields, JsonInput patch) {
    return written(fields).patchedWith(patch);
  }

  public static void write(JsonGenerator json, ItemSpec item) throws IOException {
    fields(json, item.fields());
  }

  /** Writes what {@link Settings#fields} gives, or a request of the same types. */
  public static void fields(JsonGenerator json, Map<?, ?> fields) throws IOException {
    for (Map.Entry<?, ?> field : fields.entrySet()) {
      json.writeFieldName(field.getKey().toString());
      value(json, field.getValue());
    }
  }

  private static void value(JsonGenerator json, @Nullable Object value) throws IOException {
    if (value instanceof Map<?, ?> map) {
      json.writeStartObject();
      fields(json, map);
      json.writeEndObject();
    } else if (value instanceof Rule rule) {
      json.writeStartObject();
      PolicyJson.write(json, rule);
      json.writeEndObject();
    } else if (value instanceof Collection<?> list) {
      json.writeStartArray();
      for (Object element : list) {
        value(json, element);
      }
      json.writeEndArray();
    } else if (value instanceof Enum<?> constant) {
      json.writeString(Json.word(constant));
    } else if (value instanceof Duration duration) {
      json.writeString(Values.format(duration));
    } else if (value instanceof Instant || value instanceof ZoneId) {
      json.writeString(value.toString());
    } else {
      json.writeObject(value);
    }
  }
}
