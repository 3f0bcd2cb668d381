package dev.doorbuster.internal.store;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.model.FeatureStates;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.WaitingCounts;
import dev.doorbuster.internal.rules.campaign.Features;
import dev.doorbuster.limit.Policy;
import dev.doorbuster.limit.WhenRedisDown;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The stored form of settings, items and its features' states. */
public final class Codec {
  /** The fields of an item that have columns of their own. */
  private static final List<String> ITEM_COLUMNS =
      List.of("id", "stock", "name", "userLimit", "odds");

  private Codec() {}

  public static JsonNode parse(String text) {
    return StoredJson.parse(text);
  }

  /**
   * The chances are stored at the top. The order counts too, since creations are known by a hash.
   */
  public static ObjectNode json(Settings settings) {
    ObjectNode json = StoredJson.JSON.createObjectNode();
    settings
        .fields()
        .forEach(
            (name, value) -> {
              if (name.equals("chances")) {
                StoredJson.put(json, "chancesTotal", settings.chancesTotal());
                StoredJson.put(json, "chancesPerDay", settings.chancesPerDay());
              } else {
                StoredJson.put(json, name, value);
              }
            });
    return json;
  }

  public static Settings settings(JsonNode stored) {
    ObjectNode json = stored.deepCopy();

    ObjectNode chances = json.putObject("chances");
    StoredJson.put(chances, "total", new StoredJson(json).whole("chancesTotal"));
    StoredJson.put(chances, "perDay", new StoredJson(json).whole("chancesPerDay"));
    return Settings.read(new StoredJson(json));
  }

  /** The probability is stored as odds, in billionths. */
  public static ObjectNode json(ItemSpec spec) {
    ObjectNode json = StoredJson.of(spec.fields());
    json.remove("probability");
    StoredJson.put(json, "odds", odds(spec));
    return json;
  }

  static @Nullable Long odds(ItemSpec spec) {
    return spec.probability() == null ? null : Long.valueOf(ItemState.odds(spec, null));
  }

  /** Returns the fields of an item that have no column; null if none is set. */
  static @Nullable String details(ItemSpec spec) {
    ObjectNode json = json(spec).remove(ITEM_COLUMNS);
    return json.isEmpty() ? null : json.toString();
  }

  static ItemSpec spec(
      String id,
      long stock,
      @Nullable String name,
      @Nullable Long userLimit,
      @Nullable Long odds,
      @Nullable JsonNode details) {
    ItemSpec spec =
        details == null
            ? ItemSpec.of(id, stock)
            : ItemSpec.read(
                id, new StoredJson(((ObjectNode) details).put("stock", stock)), ZoneOffset.UTC);
    return spec.withName(name)
        .withUserLimit(userLimit)
        .withProbability(odds == null ? null : BigDecimal.valueOf(odds, 9));
  }

  public static ItemSpec spec(JsonNode json) {
    StoredJson fields = new StoredJson(json);
    return spec(
        json.path("id").asText(),
        json.path("stock").asLong(),
        fields.text("name"),
        fields.whole("userLimit"),
        fields.whole("odds"),
        json);
  }

  public static ObjectNode json(ItemState item) {
    ItemState.Counts counts = item.counts();
    ObjectNode json =
        json(item.spec())
            .put("no", item.no())
            .put("held", counts.held())
            .put("sold", counts.sold())
            .put("claims", counts.claims());
    StoredJson.put(json, "writtenOff", counts.writtenOff() == 0 ? null : counts.writtenOff());
    StoredJson.put(json, "waiting", counts.waiting().text());
    StoredJson.put(json, "removed", item.removed() ? true : null);
    return json;
  }

  public static ItemState item(JsonNode json) {
    ItemState.Counts counts =
        new ItemState.Counts(
            json.path("held").asLong(),
            json.path("sold").asLong(),
            json.path("claims").asLong(),
            json.path("writtenOff").asLong(),
            WaitingCounts.parse(json.path("waiting").textValue()));
    return new ItemState(
        json.path("no").asInt(), spec(json), counts, json.path("removed").asBoolean(), 0);
  }

  /** Returns an empty text for a campaign that keeps track of nothing more. */
  static String json(FeatureStates states) {
    Map<String, Object> fields = new TreeMap<>();
    states.byType().values().forEach(state -> fields.putAll(state.fields()));
    return fields.isEmpty() ? "" : StoredJson.of(fields).toString();
  }

  public static FeatureStates states(@Nullable String text) {
    return text == null || text.isEmpty()
        ? FeatureStates.NONE
        : Features.states(new StoredJson(parse(text)));
  }

  static ObjectNode json(Policy policy) {
    ObjectNode json = StoredJson.JSON.createObjectNode();
    ArrayNode rules = json.putArray("rules");
    policy.rules().forEach(rule -> rules.add(StoredJson.node(rule)));
    return json.put("whenRedisDown", policy.whenRedisDown().name()).put("shadow", policy.shadow());
  }

  static Policy policy(String id, JsonNode json) {
    Policy.Builder policy = Policy.builder(id);
    json.path("rules").forEach(rule -> policy.rule(StoredJson.asRule(rule)));
    return policy
        .whenRedisDown(WhenRedisDown.valueOf(json.path("whenRedisDown").asText()))
        .shadow(json.path("shadow").asBoolean())
        .build();
  }
}
