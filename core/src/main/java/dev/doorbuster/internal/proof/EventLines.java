package dev.doorbuster.internal.proof;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.doorbuster.Adjustment;
import dev.doorbuster.Campaign;
import dev.doorbuster.Claim;
import dev.doorbuster.Draw;
import dev.doorbuster.Entry;
import dev.doorbuster.Event;
import dev.doorbuster.Gift;
import dev.doorbuster.Item;
import dev.doorbuster.Kind;
import dev.doorbuster.Refund;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.model.EventType;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns a campaign's events, in order, into the lines of its proof. A proof is made to be
 * published, so it leaves out idempotency keys, references, actors and reasons.
 */
final class EventLines {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  private final Campaign campaign;
  private final boolean wheel;
  private @Nullable Draw lastDraw;
  private int inBatch;
  private long entries;
  private boolean closed;

  EventLines(Campaign campaign) {
    this.campaign = campaign;
    this.wheel = campaign.settings().kind() == Kind.DRAW;
  }

  ObjectNode next(Event event) {
    ObjectNode line =
        NODES
            .objectNode()
            .put("seq", event.seq())
            .put("type", event.type())
            .put("at", event.at().toString());
    Object data = event.data();
    return switch (EventType.named(event.type())) {
      case CAMPAIGN_CREATED -> {
        ArrayNode items = settings(line, ((Campaign) data).settings()).putArray("items");
        ((Campaign) data).items().forEach(item -> items.add(item(item)));
        yield line;
      }
      case CAMPAIGN_EDITED -> settings(line, ((Campaign) data).settings());
      case CAMPAIGN_PAUSED, CAMPAIGN_RESUMED, VISITOR_ADMITTED, IMPORT_MADE -> line;
      case LOST -> line.setAll(object(List.of(), (Map<?, ?>) event.data()));
      case CAMPAIGN_ENDED -> counts(line, (Campaign) data);
      case ITEM_ADDED, ITEM_EDITED -> line.set("item", item((Item) data));
      case ITEM_REMOVED -> line.put("item", ((Item) data).id());
      case ITEM_ADJUSTED -> adjustment(line, (Adjustment) data);
      case DRAW_MADE -> draw(line, (Draw) data);
      case CHANCES_GIVEN ->
          line.put("user", ((Gift) data).user()).put("count", ((Gift) data).count());
      // Before its draw a raffle has only imported claims, whose buyers are not its to publish.
      case CLAIM_HELD,
          CLAIM_CONFIRMED,
          CLAIM_CONFIRMED_LATE,
          CLAIM_EXTENDED,
          CLAIM_CHANGED,
          CLAIM_CANCELLED,
          CLAIM_PARTLY_REFUNDED,
          CLAIM_REFUNDED,
          CLAIM_EXPIRED,
          CLAIM_IMPORTED ->
          wheel ? claim(line, event) : line;
      case ENTRY_MADE -> entry(line, (Entry) data, 1);
      case ENTRY_WITHDRAWN -> entry(line, (Entry) data, closed ? 0 : -1);
      case ENTRY_SKIPPED -> entry(line, (Entry) data, 0);
      case RAFFLE_CLOSED -> {
        closed = true;
        yield line.put("entriesHash", campaign.entriesHash());
      }
      case RAFFLE_DRAWN -> line.put("randomness", campaign.randomness()).put("entries", entries);
    };
  }

  private ObjectNode draw(ObjectNode line, Draw draw) {
    Claim claim = draw.claim();
    line.put("user", draw.user())
        .put("number", draw.number())
        .put("roll", draw.roll())
        .put("prize", draw.prize())
        .put("claim", claim == null ? null : claim.id())
        .put("chancesLeft", draw.chancesLeft());
    if (draw.tier() != null) {
      line.put("tier", draw.tier());
    }
    // Only the draws of one batch share a key.
    boolean sameBatch =
        lastDraw != null
            && lastDraw.user().equals(draw.user())
            && lastDraw.key().equals(draw.key());
    inBatch = sameBatch ? inBatch + 1 : 1;
    lastDraw = draw;
    return sameBatch ? line.put("inBatch", inBatch) : line;
  }

  private static ObjectNode claim(ObjectNode line, Event event) {
    Claim claim = (Claim) event.data();
    line.put("claim", claim.id()).put("user", claim.user()).put("item", claim.item());
    if (event.type().equals(EventType.CLAIM_EXTENDED.wireName())) {
      line.put("expiresAt", requireNonNull(claim.expiresAt()).toString());
    }
    Refund refund = event.refund();
    return refund == null || refund.restock() ? line : line.put("restock", false);
  }

  private ObjectNode entry(ObjectNode line, Entry entry, int moreInOrder) {
    entries += moreInOrder;
    return line.put("entry", entry.id())
        .put("item", entry.item())
        .put("user", entry.user())
        .put("quantity", entry.quantity())
        .put("weight", entry.weight());
  }

  private static ObjectNode adjustment(ObjectNode line, Adjustment adjustment) {
    return line.put("item", adjustment.item().id())
        .put("delta", adjustment.delta())
        .put("stock", adjustment.item().stock());
  }

  private static ObjectNode counts(ObjectNode line, Campaign ended) {
    ArrayNode items = line.put("draws", ended.draws()).putArray("items");
    for (Item item : ended.items()) {
      items
          .addObject()
          .put("id", item.id())
          .put("stock", item.stock())
          .put("held", item.held())
          .put("sold", item.sold());
    }
    return line;
  }

  private ObjectNode settings(ObjectNode line, Settings settings) {
    Map<String, Object> fields = settings.fields();
    ObjectNode json =
        object(wheel ? VersionOne.SETTINGS : List.of(), fields).remove(VersionOne.LEFT_OUT);
    json.remove("room");
    if (wheel) {
      json.set(
          "chances",
          object(VersionOne.CHANCES, (Map<?, ?>) fields.getOrDefault("chances", Map.of())));
    }
    return line.set("settings", json);
  }

  private ObjectNode item(Item item) {
    return object(wheel ? VersionOne.ITEM : List.of(), item.spec().fields());
  }

  /** The fields that are always there come first, as null if they are not set. */
  private static ObjectNode object(List<String> always, Map<?, ?> fields) {
    ObjectNode json = NODES.objectNode();
    always.forEach(json::putNull);
    fields.forEach((name, value) -> json.set(name.toString(), value(value)));
    return json;
  }

  private static JsonNode value(Object value) {
    if (value instanceof Map<?, ?> fields) {
      return object(List.of(), fields);
    } else if (value instanceof List<?> list) {
      return NODES.arrayNode().addAll(list.stream().map(EventLines::value).toList());
    } else if (value instanceof Number number) {
      return NODES.numberNode(new BigDecimal(number.toString()));
    } else if (value instanceof Boolean flag) {
      return NODES.booleanNode(flag);
    }
    // Times, durations and zones print as ISO 8601 and the tz database have them.
    return NODES.textNode(
        value instanceof Enum<?> choice
            ? choice.name().toLowerCase(Locale.ROOT)
            : value.toString());
  }
}
