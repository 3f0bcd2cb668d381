package dev.doorbuster.internal.store;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.doorbuster.Campaign;
import dev.doorbuster.CampaignState;
import dev.doorbuster.Event;
import dev.doorbuster.Gift;
import dev.doorbuster.Item;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.Seed;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.Change;
import dev.doorbuster.internal.sql.Session;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The stored form of the events of a campaign, its items and given chances. A seed is never in it.
 */
final class EventData {
  /** About what an item takes in an event, for the bound on a page. */
  private static final int ITEM_CHARS = 100;

  private EventData() {}

  static ObjectNode json(Change change) {
    Object data = change.data();
    ObjectNode json =
        switch (change.cause().type().subject()) {
          case CAMPAIGN -> json((Campaign) data, change.itemsByReference());
          case ITEM -> json((Item) data);
          case ADJUSTMENT -> json((Records.AdjustmentRecord) data);
          case GIFT -> StoredJson.JSON.createObjectNode().put("count", ((Gift) data).count());
          case NOTHING -> StoredJson.JSON.createObjectNode();
          case ROW -> throw new IllegalArgumentException("a row's event is read from that row");
        };
    if (change.before() != null) {
      json.set(
          "before",
          change.before() instanceof Settings settings
              ? Codec.json(settings)
              : Codec.json((ItemSpec) change.before()));
    }
    return json;
  }

  /** Returns how long the event is once its items are in it. */
  static int chars(Change change, String json) {
    return json.length() + ITEM_CHARS * change.itemsByReference();
  }

  private static ObjectNode json(Campaign campaign, int itemsByReference) {
    ObjectNode json = StoredJson.JSON.createObjectNode();
    json.set("settings", Codec.json(campaign.settings()));
    json.put("revision", campaign.revision())
        .put("state", campaign.state().name())
        .put("draws", campaign.draws());
    StoredJson.put(json, "entriesHash", campaign.entriesHash());
    StoredJson.put(json, "randomness", campaign.randomness());
    if (itemsByReference != 0) {
      return json.put("itemsUpTo", itemsByReference);
    }
    ArrayNode items = json.putArray("items");
    campaign.items().forEach(item -> items.add(json(item)));
    return json;
  }

  private static ObjectNode json(Item item) {
    ObjectNode json = Codec.json(((Records.ItemRecord) item).state());
    StoredJson.put(json, "unreleased", item.unreleased() == 0 ? null : item.unreleased());
    StoredJson.put(json, "nextReleaseAt", item.nextReleaseAt());
    return json;
  }

  private static ObjectNode json(Records.AdjustmentRecord adjustment) {
    ObjectNode json = StoredJson.JSON.createObjectNode().put("delta", adjustment.delta());
    StoredJson.put(json, "expectedStock", adjustment.expectedStock());
    return json.set("item", json(adjustment.item()));
  }

  static Event event(Session session, Snapshot of, ChangeTable.Stored change) throws SQLException {
    JsonNode json = Codec.parse(change.data());
    Instant at = Instant.ofEpochMilli(change.at());
    Object data =
        switch (change.type().subject()) {
          case CAMPAIGN -> campaign(session, of, change, json);
          case ITEM -> item(json);
          case ADJUSTMENT ->
              new Records.AdjustmentRecord(
                  json.path("delta").asLong(),
                  new StoredJson(json).whole("expectedStock"),
                  item(json.path("item")));
          case GIFT ->
              new Records.GiftRecord(change.user(), change.key(), json.path("count").asInt(), at);
          case NOTHING -> Map.of();
          case ROW -> throw new IllegalArgumentException("a row's event is read from that row");
        };
    JsonNode replaced = json.get("before");
    Object before =
        replaced == null
            ? null
            : data instanceof Campaign ? Codec.settings(replaced) : Codec.spec(replaced);
    return new Records.EventRecord(
        of.id(), change.seq(), change.type().wireName(), at, change.note(), data, before, null);
  }

  private static Records.ItemRecord item(JsonNode json) {
    return new Records.ItemRecord(
        Codec.item(json),
        json.path("unreleased").asLong(),
        new StoredJson(json).time("nextReleaseAt", ZoneOffset.UTC));
  }

  private static Campaign campaign(
      Session session, Snapshot of, ChangeTable.Stored change, JsonNode json) throws SQLException {
    Settings settings = Codec.settings(json.path("settings"));
    List<Item> items = new ArrayList<>();
    json.path("items").forEach(item -> items.add(item(item)));
    if (json.has("itemsUpTo")) {
      ItemTable.asOf(session, of, change.seq(), json.get("itemsUpTo").asInt())
          .forEach(item -> items.add(item.at(settings, change.at())));
    }
    CampaignState state = CampaignState.valueOf(json.path("state").asText());
    Seed seed = of.seed();
    boolean revealed =
        settings.raffle() == null ? state == CampaignState.ENDED : json.has("randomness");
    return new Records.CampaignRecord(
        of.id(),
        settings,
        json.path("revision").asLong(),
        change.seq(),
        state,
        List.copyOf(items),
        Instant.ofEpochMilli(of.createdAt()),
        json.path("draws").asLong(),
        seed == null ? null : seed.commitment(),
        seed != null && revealed ? seed.reveal() : null,
        json.path("entriesHash").textValue(),
        json.path("randomness").textValue());
  }
}
