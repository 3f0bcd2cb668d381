package dev.doorbuster.internal.store.events;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.doorbuster.Campaign;
import dev.doorbuster.CampaignState;
import dev.doorbuster.Event;
import dev.doorbuster.FieldMap;
import dev.doorbuster.Gift;
import dev.doorbuster.Item;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.Seed;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.Change;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.store.Codec;
import dev.doorbuster.internal.store.StoredJson;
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
    ObjectNode json = StoredJson.JSON.createObjectNode();
    if (change instanceof Change.OfCampaign of) {
      json = json(of.campaign(), of.itemsByReference());
      return of.replaced() == null ? json : json.set("before", Codec.json(of.replaced()));
    }
    if (change instanceof Change.OfItem of) {
      json = json(of.item());
      return of.replaced() == null ? json : json.set("before", Codec.json(of.replaced()));
    }
    if (change instanceof Change.Lost lost) {
      return json.put("from", lost.from()).put("to", lost.to());
    }
    if (change instanceof Change.Adjusted adjusted) {
      return json(adjusted.adjustment());
    }
    if (change instanceof Change.ImportMade made) {
      return json.put("part", made.part()).put("claims", made.claims());
    }
    return change instanceof Change.ChancesGiven given
        ? json.put("count", given.gift().count())
        : json;
  }

  /** Returns how long the event is once its items are in it. */
  static int chars(Change change, String json) {
    return json.length()
        + (change instanceof Change.OfCampaign of ? ITEM_CHARS * of.itemsByReference() : 0);
  }

  private static ObjectNode json(Campaign campaign, int itemsByReference) {
    ObjectNode json = StoredJson.JSON.createObjectNode();
    json.set("settings", Codec.json(campaign.settings()));
    json.put("revision", campaign.revision())
        .put("state", campaign.state().name())
        .put("draws", campaign.draws());
    StoredJson.put(json, "entriesHash", campaign.entriesHash());
    StoredJson.put(json, "randomness", campaign.randomness());
    StoredJson.put(json, "lostCommits", campaign.lostCommits() ? true : null);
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
    EventHeader header = change.header();
    return switch (header.type()) {
      case ITEM_ADJUSTED -> header.event(of, adjustment(change), null, null);
      case CHANCES_GIVEN -> header.event(of, gift(change), null, null);
      case IMPORT_MADE -> {
        JsonNode json = Codec.parse(change.data());
        Object data =
            Map.of("part", json.path("part").asLong(), "claims", json.path("claims").asLong());
        yield header.event(of, data, null, null);
      }
      case LOST -> {
        // Up to 0.2.0, each lost number had an event of its own, with no data.
        StoredJson json = new StoredJson(Codec.parse(change.data()));
        yield header.event(
            of,
            new FieldMap().put("from", json.whole("from")).put("to", json.whole("to")).build(),
            null,
            null);
      }
      case ITEM_ADDED, ITEM_EDITED, ITEM_REMOVED -> {
        JsonNode json = Codec.parse(change.data());
        yield header.event(
            of, item(json), json.has("before") ? Codec.spec(json.get("before")) : null, null);
      }
      default -> {
        JsonNode json = Codec.parse(change.data());
        Settings before = json.has("before") ? Codec.settings(json.get("before")) : null;
        yield header.event(of, campaign(session, of, header, json), before, null);
      }
    };
  }

  static Records.AdjustmentRecord adjustment(ChangeTable.Stored change) {
    JsonNode json = Codec.parse(change.data());
    return new Records.AdjustmentRecord(
        json.path("delta").asLong(),
        new StoredJson(json).whole("expectedStock"),
        item(json.path("item")));
  }

  static Gift gift(ChangeTable.Stored change) {
    int count = Codec.parse(change.data()).path("count").asInt();
    return new Records.GiftRecord(
        change.user(), change.key(), count, Instant.ofEpochMilli(change.header().at()));
  }

  private static Records.ItemRecord item(JsonNode json) {
    return new Records.ItemRecord(
        Codec.item(json),
        json.path("unreleased").asLong(),
        new StoredJson(json).time("nextReleaseAt", ZoneOffset.UTC));
  }

  private static Campaign campaign(Session session, Snapshot of, EventHeader change, JsonNode json)
      throws SQLException {
    Settings settings = Codec.settings(json.path("settings"));
    List<Item> items = new ArrayList<>();
    json.path("items").forEach(item -> items.add(item(item)));
    if (json.has("itemsUpTo")) {
      PastItemTable.asOf(session, of, change.seq(), json.get("itemsUpTo").asInt())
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
        json.path("randomness").textValue(),
        json.path("lostCommits").asBoolean(),
        List.of());
  }
}
