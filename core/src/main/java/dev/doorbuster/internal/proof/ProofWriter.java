package dev.doorbuster.internal.proof;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import dev.doorbuster.Adjustment;
import dev.doorbuster.Campaign;
import dev.doorbuster.CampaignHandle;
import dev.doorbuster.Claim;
import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Draw;
import dev.doorbuster.Event;
import dev.doorbuster.Gift;
import dev.doorbuster.Item;
import dev.doorbuster.Kind;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.model.Inputs;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Writes a heading, then a line for each event up to the campaign's end. A proof is made to be
 * published, so it leaves out idempotency keys, references, actors and reasons.
 */
public final class ProofWriter {
  static final String FORMAT = "doorbuster-proof";
  static final int VERSION = 1;

  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
          .build()
          .setRootValueSeparator(null);

  private final JsonGenerator json;

  private ProofWriter(JsonGenerator json) {
    this.json = json;
  }

  public static void write(CampaignHandle handle, OutputStream out) throws IOException {
    Campaign campaign = handle.get();
    if (campaign.settings().kind() != Kind.DRAW) {
      throw DoorbusterException.invalid(
          "campaign", Inputs.quote(campaign.id()) + " is a sale, and only a draw has a proof");
    }
    if (campaign.seed() == null) {
      throw new DoorbusterException(
          Code.NOT_ENDED,
          "campaign "
              + Inputs.quote(campaign.id())
              + " has not ended, so its seed is still secret");
    }
    ProofWriter writer = new ProofWriter(JSON.createGenerator(out));
    writer.heading(campaign);
    writer.events(handle);
    writer.json.flush();
  }

  private void heading(Campaign campaign) throws IOException {
    json.writeStartObject();
    field("format", FORMAT);
    field("version", VERSION);
    field("campaign", campaign.id());
    field("commitment", campaign.commitment());
    field("seed", campaign.seed());
    endLine();
  }

  private void events(CampaignHandle handle) throws IOException {
    for (long after = 0; ; ) {
      List<Event> page = handle.events(after, Inputs.PAGE_ROWS_MAX);
      if (page.isEmpty()) {
        throw new DoorbusterException(
            Code.UNAVAILABLE,
            "the events of "
                + Inputs.quote(handle.id())
                + " stop at "
                + after
                + ", before its end");
      }
      for (Event event : page) {
        line(event);
        // What follows the end cannot change a draw, and would change the file.
        if (event.type().equals("campaign.ended")) {
          return;
        }
        after = event.seq();
      }
    }
  }

  private void line(Event event) throws IOException {
    json.writeStartObject();
    field("seq", event.seq());
    field("type", event.type());
    text("at", event.at());
    Object data = event.data();
    if (data instanceof Draw draw) {
      Claim claim = draw.claim();
      field("user", draw.user());
      field("number", draw.number());
      field("roll", draw.roll());
      field("prize", draw.prize());
      field("claim", claim == null ? null : claim.id());
      field("chancesLeft", draw.chancesLeft());
    } else if (data instanceof Claim claim) {
      field("claim", claim.id());
      field("user", claim.user());
      field("item", claim.item());
    } else if (data instanceof Gift gift) {
      field("user", gift.user());
      field("count", gift.count());
    } else if (data instanceof Adjustment adjustment) {
      field("item", adjustment.item().id());
      field("delta", adjustment.delta());
      field("stock", adjustment.item().stock());
    } else if (data instanceof Item item) {
      json.writeFieldName("item");
      item(item);
    } else if (data instanceof Campaign campaign) {
      campaign(event.type(), campaign);
    }
    endLine();
  }

  private void campaign(String type, Campaign campaign) throws IOException {
    switch (type) {
      case "campaign.created" -> {
        settings(campaign.settings());
        json.writeArrayFieldStart("items");
        for (Item item : campaign.items()) {
          item(item);
        }
        json.writeEndArray();
      }
      case "campaign.edited" -> settings(campaign.settings());
      case "campaign.ended" -> {
        field("draws", campaign.draws());
        json.writeArrayFieldStart("items");
        for (Item item : campaign.items()) {
          counts(item);
        }
        json.writeEndArray();
      }
      default -> {}
    }
  }

  private void settings(Settings settings) throws IOException {
    json.writeObjectFieldStart("settings");
    field("name", settings.name());
    text("timeZone", settings.timeZone());
    text("startsAt", settings.startsAt());
    text("endsAt", settings.endsAt());
    field("userLimit", settings.userLimit());
    text("hold", settings.hold());
    json.writeObjectFieldStart("chances");
    field("total", settings.chancesTotal());
    field("perDay", settings.chancesPerDay());
    json.writeEndObject();
    field("fallback", settings.fallback());
    json.writeEndObject();
  }

  private void item(Item item) throws IOException {
    json.writeStartObject();
    field("id", item.id());
    field("name", item.spec().name());
    field("stock", item.stock());
    field("probability", item.spec().probability());
    field("userLimit", item.spec().userLimit());
    json.writeEndObject();
  }

  private void counts(Item item) throws IOException {
    json.writeStartObject();
    field("id", item.id());
    field("stock", item.stock());
    field("held", item.held());
    field("sold", item.sold());
    json.writeEndObject();
  }

  private void text(String name, @Nullable Object value) throws IOException {
    field(name, Objects.toString(value, null));
  }

  private void field(String name, @Nullable Object value) throws IOException {
    json.writeObjectField(name, value);
  }

  private void endLine() throws IOException {
    json.writeEndObject();
    json.writeRaw('\n');
  }
}
