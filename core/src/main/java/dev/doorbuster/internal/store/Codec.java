package dev.doorbuster.internal.store;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.doorbuster.Campaign;
import dev.doorbuster.CampaignState;
import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Gift;
import dev.doorbuster.Item;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Kind;
import dev.doorbuster.Settings;
import dev.doorbuster.StockEdits;
import dev.doorbuster.internal.model.EventType;
import dev.doorbuster.internal.model.Extras;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.Seed;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.limit.Algorithm;
import dev.doorbuster.limit.Policy;
import dev.doorbuster.limit.Rule;
import dev.doorbuster.limit.WhenRedisDown;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The JSON kept in the ledger. It is a stored format: add fields, and never rename one. */
final class Codec {
  private static final ObjectMapper JSON = new ObjectMapper();

  private Codec() {}

  static JsonNode parse(String text) {
    try {
      return JSON.readTree(text);
    } catch (JsonProcessingException e) {
      throw new DoorbusterException(Code.UNAVAILABLE, "the ledger holds damaged JSON", e);
    }
  }

  static ObjectNode json(Settings settings) {
    ObjectNode json = JSON.createObjectNode();
    json.put("kind", settings.kind().name());
    put(json, "name", settings.name());
    json.put("timeZone", settings.timeZone().getId());
    put(json, "startsAt", settings.startsAt());
    put(json, "endsAt", settings.endsAt());
    put(json, "userLimit", settings.userLimit());
    put(json, "hold", settings.hold());
    Rule rateLimit = settings.rateLimit();
    if (rateLimit != null) {
      json.set("rateLimit", json(rateLimit));
    }
    json.put("stockEdits", settings.stockEdits().name());
    put(json, "chancesTotal", settings.chancesTotal());
    put(json, "chancesPerDay", settings.chancesPerDay());
    put(json, "fallback", settings.fallback());
    return json;
  }

  /** Nodes of format 1 know no reader's mark, but fail on a kind that they have not heard of. */
  static String json(Settings settings, int reader) {
    return json(settings)
        .put("kind", settings.kind() + (reader > 1 ? "_" + reader : ""))
        .toString();
  }

  static String json(Extras extras) {
    return "";
  }

  static Extras extras(int reader, @Nullable String text) {
    return new Extras(reader);
  }

  static Settings settings(JsonNode json) {
    boolean draw = Kind.valueOf(json.path("kind").asText().replaceFirst("_2$", "")) == Kind.DRAW;
    return (draw ? Settings.draw() : Settings.sale())
        .name(text(json, "name", name -> name))
        .timeZone(ZoneId.of(json.path("timeZone").asText()))
        .startsAt(text(json, "startsAt", Instant::parse))
        .endsAt(text(json, "endsAt", Instant::parse))
        .userLimit(number(json, "userLimit"))
        .hold(text(json, "hold", Duration::parse))
        .rateLimit(json.has("rateLimit") ? rule(json.get("rateLimit")) : null)
        .stockEdits(StockEdits.valueOf(json.path("stockEdits").asText()))
        .chancesTotal(number(json, "chancesTotal"))
        .chancesPerDay(number(json, "chancesPerDay"))
        .fallback(text(json, "fallback", item -> item))
        .build();
  }

  private static ObjectNode json(Rule rule) {
    ObjectNode json = JSON.createObjectNode();
    put(json, "name", rule.name());
    json.put("algorithm", rule.algorithm().name());
    json.put("limit", rule.limit());
    put(json, "window", rule.window());
    put(json, "burst", rule.burst() == rule.limit() ? null : rule.burst());
    return json;
  }

  private static Rule rule(JsonNode json) {
    Rule rule =
        Rule.of(
            Algorithm.valueOf(json.path("algorithm").asText()),
            json.path("limit").asLong(),
            Duration.parse(json.path("window").asText()));
    rule = json.has("burst") ? rule.withBurst(json.get("burst").asLong()) : rule;
    return json.has("name") ? rule.named(json.get("name").asText()) : rule;
  }

  static ObjectNode json(Policy policy) {
    ObjectNode json = JSON.createObjectNode();
    ArrayNode rules = json.putArray("rules");
    policy.rules().forEach(rule -> rules.add(json(rule)));
    return json.put("whenRedisDown", policy.whenRedisDown().name()).put("shadow", policy.shadow());
  }

  static Policy policy(String id, JsonNode json) {
    Policy.Builder policy = Policy.builder(id);
    json.path("rules").forEach(rule -> policy.rule(rule(rule)));
    return policy
        .whenRedisDown(WhenRedisDown.valueOf(json.path("whenRedisDown").asText()))
        .shadow(json.path("shadow").asBoolean())
        .build();
  }

  static ObjectNode json(ItemSpec spec) {
    ObjectNode json = JSON.createObjectNode().put("id", spec.id()).put("stock", spec.stock());
    put(json, "name", spec.name());
    put(json, "userLimit", spec.userLimit());
    put(json, "odds", ItemTable.odds(spec));
    return json;
  }

  private static ObjectNode json(ItemState stock) {
    return json(stock.spec())
        .put("no", stock.no())
        .put("held", stock.held())
        .put("sold", stock.sold())
        .put("claims", stock.claims());
  }

  private static ItemState stock(JsonNode json) {
    return new ItemState(
        json.path("no").asInt(),
        ItemTable.spec(
            json.path("id").asText(),
            json.path("stock").asLong(),
            text(json, "name", name -> name),
            number(json, "userLimit"),
            number(json, "odds")),
        json.path("held").asLong(),
        json.path("sold").asLong(),
        json.path("claims").asLong());
  }

  /** Returns an event's data. A draw's seed is left out: only the campaign's row has it. */
  static ObjectNode data(Object data) {
    if (data instanceof ItemState stock) {
      return json(stock);
    }
    ObjectNode json = JSON.createObjectNode();
    if (data instanceof Campaign campaign) {
      json.set("settings", json(campaign.settings()));
      json.put("revision", campaign.revision());
      json.put("state", campaign.state().name());
      json.put("draws", campaign.draws());
      ArrayNode items = json.putArray("items");
      campaign.items().forEach(item -> items.add(json((ItemState) item)));
    } else if (data instanceof Records.AdjustmentRecord adjustment) {
      json.put("delta", adjustment.delta());
      put(json, "expectedStock", adjustment.expectedStock());
      json.set("item", json(adjustment.item()));
    } else {
      json.put("count", ((Gift) data).count());
    }
    return json;
  }

  static Object data(
      Snapshot of, EventType type, long seq, Instant at, String user, String key, JsonNode json) {
    return switch (type) {
      case ITEM_ADDED, ITEM_EDITED -> stock(json);
      case ITEM_ADJUSTED ->
          new Records.AdjustmentRecord(
              json.path("delta").asLong(), number(json, "expectedStock"), stock(json.path("item")));
      case CHANCES_GIVEN -> new Records.GiftRecord(user, key, json.path("count").asInt(), at);
      default -> campaign(of, seq, json);
    };
  }

  private static Campaign campaign(Snapshot of, long seq, JsonNode json) {
    List<Item> items = new ArrayList<>();
    json.path("items").forEach(item -> items.add(stock(item)));
    CampaignState state = CampaignState.valueOf(json.path("state").asText());
    Seed seed = of.seed();
    return new Records.CampaignRecord(
        of.id(),
        settings(json.path("settings")),
        json.path("revision").asLong(),
        seq,
        state,
        List.copyOf(items),
        Instant.ofEpochMilli(of.createdAt()),
        json.path("draws").asLong(),
        seed == null ? null : seed.commitment(),
        seed != null && state == CampaignState.ENDED ? seed.reveal() : null);
  }

  private static void put(ObjectNode json, String field, @Nullable Object value) {
    if (value instanceof Long number) {
      json.put(field, number);
    } else if (value != null) {
      json.put(field, value.toString());
    }
  }

  private static <T> @Nullable T text(JsonNode json, String field, Function<String, T> parser) {
    return json.has(field) ? parser.apply(json.get(field).asText()) : null;
  }

  private static @Nullable Long number(JsonNode json, String field) {
    return json.has(field) ? json.get(field).asLong() : null;
  }
}
