package dev.doorbuster.internal.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.JsonGeneratorDelegate;
import dev.doorbuster.Adjustment;
import dev.doorbuster.Audit;
import dev.doorbuster.Availability;
import dev.doorbuster.Basket;
import dev.doorbuster.Campaign;
import dev.doorbuster.Chances;
import dev.doorbuster.Claim;
import dev.doorbuster.Draw;
import dev.doorbuster.Entry;
import dev.doorbuster.Event;
import dev.doorbuster.Gift;
import dev.doorbuster.Item;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Refund;
import dev.doorbuster.RoomStatus;
import dev.doorbuster.Settings;
import dev.doorbuster.StockLevel;
import dev.doorbuster.UserRecords;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The ledger's records as the API shows them, each written as the fields of an open object. */
public final class RecordJson {
  /** The most that a campaign's items may take in an event that is delivered. */
  private static final int BATCH_ITEM_BYTES_MAX = 64_000;

  private RecordJson() {}

  /** Marks an output that may hold codes. Any other gets claims without them. */
  private static final class WithCodes extends JsonGeneratorDelegate {
    WithCodes(JsonGenerator json) {
      super(json);
    }
  }

  /** Returns a writer that adds their codes to the claims in a record. */
  public static <T> Json.Writer<T> withCodes(Json.Writer<T> writer) {
    return (json, value) -> writer.write(new WithCodes(json), value);
  }

  /** Returns {@code {"events": […]}}: a page of the feed. */
  public static byte[] events(List<Event> events) {
    return Json.object(
        json ->
            Json.array(
                json, "events", events, (out, event) -> event(out, event, RecordJson::data)));
  }

  /** Returns the body of a webhook or of a pull, in which no event is too large to post. */
  public static byte[] batch(List<Event> events, @Nullable String receipt) {
    return Json.object(
        json -> {
          Json.array(
              json, "events", events, (out, event) -> event(out, event, RecordJson::smallData));
          Json.ifSet(json, "receipt", receipt);
        });
  }

  private static void smallData(JsonGenerator json, Event event) throws IOException {
    if (event.data() instanceof Campaign campaign && !fit(campaign.items())) {
      campaignWithoutItems(json, campaign);
      Json.array(json, "items", List.of(), RecordJson::item);
      json.writeNumberField("itemsLeftOut", campaign.items().size());
    } else {
      data(json, event);
    }
  }

  private static boolean fit(List<Item> items) {
    int bytes = 0;
    for (Item item : items) {
      bytes += Json.object(json -> item(json, item)).length + 1;
      if (bytes > BATCH_ITEM_BYTES_MAX) {
        return false;
      }
    }
    return true;
  }

  public static void campaign(JsonGenerator json, Campaign campaign) throws IOException {
    campaignWithoutItems(json, campaign);
    Json.array(json, "items", campaign.items(), RecordJson::item);
  }

  public static void campaignWithoutItems(JsonGenerator json, Campaign campaign)
      throws IOException {
    json.writeStringField("id", campaign.id());
    Definitions.fields(json, campaign.settings().fields());
    json.writeNumberField("revision", campaign.revision());
    json.writeNumberField("version", campaign.version());
    json.writeNumberField("draws", campaign.draws());
    json.writeStringField("state", Json.word(campaign.state()));
    Json.time(json, "createdAt", campaign.createdAt());
    if (!campaign.codesInDoubt().isEmpty()) {
      Json.strings(json, "codesInDoubt", campaign.codesInDoubt());
    }
    Json.ifSet(json, "commitment", campaign.commitment());
    Json.ifSet(json, "seed", campaign.seed());
    Json.ifSet(json, "entriesHash", campaign.entriesHash());
    Json.ifSet(json, "randomness", campaign.randomness());
    if (campaign.lostCommits()) {
      json.writeBooleanField("lostCommits", true);
    }
  }

  public static void item(JsonGenerator json, Item item) throws IOException {
    Definitions.write(json, item.spec());
    json.writeNumberField("available", item.available());
    json.writeNumberField("held", item.held());
    json.writeNumberField("sold", item.sold());
    json.writeNumberField("unreleased", item.unreleased());
    json.writeNumberField("claims", item.claims());
    Json.ifSet(json, "nextReleaseAt", item.nextReleaseAt());
    if (item.waiting() > 0) {
      json.writeNumberField("waiting", item.waiting());
    }
  }

  public static void adjustment(JsonGenerator json, Adjustment adjustment) throws IOException {
    json.writeStringField("item", adjustment.item().id());
    json.writeNumberField("delta", adjustment.delta());
    item(json, adjustment.item());
  }

  public static void stockLevel(JsonGenerator json, StockLevel level) throws IOException {
    json.writeStringField("item", level.item());
    json.writeNumberField("stock", level.stock());
    json.writeNumberField("shortfall", level.shortfall());
  }

  public static void availabilityWithoutItems(JsonGenerator json, Availability availability)
      throws IOException {
    json.writeStringField("state", Json.word(availability.state()));
    Json.time(json, "startsAt", availability.startsAt());
    Json.time(json, "endsAt", availability.endsAt());
    Json.time(json, "now", availability.now());
  }

  public static void claim(JsonGenerator json, Claim claim) throws IOException {
    json.writeStringField("id", claim.id());
    json.writeStringField("campaign", claim.campaign());
    json.writeStringField("user", claim.user());
    json.writeStringField("key", claim.key());
    json.writeStringField("reference", claim.reference());
    json.writeStringField("item", claim.item());
    json.writeNumberField("quantity", claim.quantity());
    json.writeStringField("state", Json.word(claim.state()));
    Json.time(json, "createdAt", claim.createdAt());
    Json.time(json, "expiresAt", claim.expiresAt());
    Json.time(json, "confirmedAt", claim.confirmedAt());
    Json.time(json, "cancelledAt", claim.cancelledAt());
    json.writeNumberField("refunded", claim.refunded());
    json.writeStringField("basket", claim.basket());
    json.writeStringField("entry", claim.entry());
    if (json instanceof WithCodes && !claim.codes().isEmpty()) {
      Json.strings(json, "codes", claim.codes());
    }
  }

  public static void basket(JsonGenerator json, Basket basket) throws IOException {
    json.writeStringField("id", basket.id());
    json.writeStringField("campaign", basket.campaign());
    json.writeStringField("user", basket.user());
    json.writeStringField("key", basket.key());
    json.writeStringField("reference", basket.reference());
    json.writeStringField("state", Json.word(basket.state()));
    Json.time(json, "expiresAt", basket.expiresAt());
    Json.array(json, "claims", basket.claims(), RecordJson::claim);
  }

  public static void entry(JsonGenerator json, Entry entry) throws IOException {
    json.writeStringField("id", entry.id());
    json.writeStringField("campaign", entry.campaign());
    json.writeStringField("user", entry.user());
    json.writeStringField("key", entry.key());
    json.writeStringField("reference", entry.reference());
    json.writeStringField("item", entry.item());
    json.writeNumberField("quantity", entry.quantity());
    json.writeNumberField("weight", entry.weight());
    json.writeStringField("state", Json.word(entry.state()));
    Json.object(json, "claim", entry.claim(), RecordJson::claim);
    Json.time(json, "createdAt", entry.createdAt());
    Json.ifSet(json, "position", entry.position());
    Json.ifSet(json, "ticket", entry.ticket());
  }

  public static void user(JsonGenerator json, UserRecords records) throws IOException {
    Json.array(json, "claims", records.claims(), RecordJson::claim);
    Json.array(json, "draws", records.draws(), RecordJson::draw);
    Json.array(json, "entries", records.entries(), RecordJson::entry);
    Json.strings(json, "onlyChancesIn", records.onlyChancesIn());
    json.writeStringField("next", records.next());
  }

  public static void draw(JsonGenerator json, Draw draw) throws IOException {
    json.writeStringField("user", draw.user());
    json.writeStringField("key", draw.key());
    json.writeNumberField("number", draw.number());
    json.writeNumberField("roll", draw.roll());
    json.writeStringField("prize", draw.prize());
    Json.object(json, "claim", draw.claim(), RecordJson::claim);
    json.writeObjectField("chancesLeft", draw.chancesLeft());
    Json.time(json, "createdAt", draw.createdAt());
    json.writeStringField("campaign", draw.campaign());
    json.writeStringField("tier", draw.tier());
  }

  public static void gift(JsonGenerator json, Gift gift) throws IOException {
    json.writeStringField("user", gift.user());
    json.writeStringField("key", gift.key());
    json.writeNumberField("count", gift.count());
    Json.time(json, "createdAt", gift.createdAt());
  }

  public static void chances(JsonGenerator json, Chances chances) throws IOException {
    json.writeObjectField("left", chances.left());
    Json.time(json, "resetsAt", chances.resetsAt());
    json.writeBooleanField("newDayHelps", chances.newDayHelps());
  }

  public static void room(JsonGenerator json, RoomStatus room) throws IOException {
    json.writeNumberField("joined", room.joined());
    json.writeNumberField("waiting", room.waiting());
    json.writeNumberField("admitted", room.admitted());
    json.writeNumberField("used", room.used());
    json.writeNumberField("active", room.active());
    json.writeNumberField("perMinute", room.perMinute());
    json.writeStringField("boundBy", Json.word(room.boundBy()));
  }

  public static void audit(JsonGenerator json, Audit audit) throws IOException {
    json.writeBooleanField("balanced", audit.balanced());
    Json.array(json, "items", audit.items(), RecordJson::item);
    Json.strings(json, "violations", audit.violations());
    Json.strings(json, "unchecked", audit.unchecked());
  }

  private static void event(JsonGenerator json, Event event, Json.Writer<Event> data)
      throws IOException {
    json.writeStringField("campaign", event.campaign());
    json.writeNumberField("seq", event.seq());
    json.writeStringField("type", event.type());
    Json.time(json, "at", event.at());
    json.writeStringField("role", Json.word(event.note().role()));
    json.writeStringField("by", event.by());
    json.writeStringField("actor", event.note().actor());
    json.writeStringField("reason", event.note().reason());
    Json.object(json, "data", event, data);
    if (event.before() instanceof Settings before) {
      Json.object(json, "before", before.fields(), Definitions::fields);
    } else if (event.before() instanceof ItemSpec before) {
      Json.object(json, "before", before, Definitions::write);
    } else if (event.before() instanceof Claim before) {
      Json.object(json, "before", before, RecordJson::claim);
    }
  }

  private static void data(JsonGenerator json, Event event) throws IOException {
    Object data = event.data();
    if (data instanceof Claim claim) {
      claim(json, claim);
      Refund refund = event.refund();
      if (refund != null) {
        json.writeNumberField("units", refund.units());
        json.writeBooleanField("restock", refund.restock());
      }
    } else if (data instanceof Entry entry) {
      entry(json, entry);
    } else if (data instanceof Draw draw) {
      draw(json, draw);
    } else if (data instanceof Campaign campaign) {
      campaign(json, campaign);
    } else if (data instanceof Adjustment adjustment) {
      adjustment(json, adjustment);
    } else if (data instanceof Item item) {
      item(json, item);
    } else if (data instanceof Gift gift) {
      gift(json, gift);
    } else if (data instanceof Map<?, ?> fields) {
      Definitions.fields(json, fields);
    } else {
      throw new IllegalStateException("no JSON is defined for " + data.getClass());
    }
  }
}
