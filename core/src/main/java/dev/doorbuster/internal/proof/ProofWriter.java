package dev.doorbuster.internal.proof;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.doorbuster.Campaign;
import dev.doorbuster.CampaignHandle;
import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Entry;
import dev.doorbuster.Event;
import dev.doorbuster.Inputs;
import dev.doorbuster.Page;
import dev.doorbuster.Query;
import dev.doorbuster.Sale;
import dev.doorbuster.internal.model.EventType;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongFunction;

/**
 * Writes a heading, then a line for each event up to a wheel's end or a raffle's draw, and then a
 * raffle's order. What happens later cannot change the result, and so does not change the file.
 */
public final class ProofWriter {
  static final String FORMAT = "doorbuster-proof";
  private static final int VERSION = 2;

  /** About 10 MiB of heap, and 25 MiB with the longest ids. */
  private static final int SORTED_ON_HEAP_MAX = 50_000;

  private static final JsonMapper JSON =
      JsonMapper.builder()
          .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
          .disable(SerializationFeature.FLUSH_AFTER_WRITE_VALUE)
          .build();

  private interface Visitor {
    void visit(Event event, ObjectNode line) throws IOException;
  }

  private final Campaign campaign;
  private final LongFunction<List<Event>> eventsAfter;
  private final Function<Query, Page<Entry>> entries;
  private final boolean raffle;

  public ProofWriter(
      Campaign campaign,
      LongFunction<List<Event>> eventsAfter,
      Function<Query, Page<Entry>> entries) {
    this.campaign = campaign;
    this.eventsAfter = eventsAfter;
    this.entries = entries;
    this.raffle = campaign.settings().raffle() != null;
  }

  public static void write(CampaignHandle handle, OutputStream out) throws IOException {
    new ProofWriter(
            handle.get(),
            after -> handle.events(after, Inputs.PAGE_ROWS_MAX),
            query -> ((Sale) handle).entries(query))
        .writeTo(out);
  }

  public void writeTo(OutputStream out) throws IOException {
    String id = Inputs.quote(campaign.id());
    if (campaign.commitment() == null) {
      throw DoorbusterException.invalid(
          "campaign", "%s is a sale, and only a draw or a raffle has a proof", id);
    }
    if (campaign.seed() == null) {
      throw DoorbusterException.of(
          Code.NOT_ENDED,
          "campaign %s has not %s, so its seed is still secret",
          id,
          raffle ? "been drawn" : "ended");
    }
    JsonGenerator json = JSON.createGenerator(out).setRootValueSeparator(null);
    json.writeStartObject();
    json.writeStringField("format", FORMAT);
    json.writeNumberField("version", VERSION);
    json.writeStringField("campaign", campaign.id());
    json.writeStringField("commitment", campaign.commitment());
    json.writeStringField("seed", campaign.seed());
    json.writeEndObject();
    json.writeRaw('\n');
    if (raffle) {
      writeRaffle(json);
    } else {
      eachEvent((event, line) -> writeLine(json, line));
    }
    json.flush();
  }

  /** The tickets are the engine's own, so that verifying the proof checks them. */
  private void writeRaffle(JsonGenerator json) throws IOException {
    try (DiskHashTable withdrawn = new DiskHashTable(Verifier.HEAP_RECORDS_MAX);
        DiskSort order = new DiskSort(SORTED_ON_HEAP_MAX)) {
      boolean[] closed = {false};
      eachEvent(
          (event, line) -> {
            EventType type = EventType.named(event.type());
            closed[0] |= type == EventType.RAFFLE_CLOSED;
            if (type == EventType.ENTRY_WITHDRAWN && !closed[0]) {
              withdrawn.get(((Entry) event.data()).id())[0] = 1;
              withdrawn.trim();
            }
            writeLine(json, line);
          });
      sortEntries(withdrawn, order);
      long[] place = {0};
      order.drain(
          sorted -> {
            String[] values = sorted.split("\t", -1);
            writeLine(
                json,
                JSON.createObjectNode()
                    .put("place", ++place[0])
                    .put("ticket", values[0])
                    .put("entry", values[1])
                    .put("item", values[2])
                    .put("user", values[3]));
          });
    }
  }

  private void sortEntries(DiskHashTable withdrawn, DiskSort order) throws IOException {
    String next = null;
    do {
      Page<Entry> page = entries.apply(Query.all().withLimit(Inputs.PAGE_ROWS_MAX).withAfter(next));
      for (Entry entry : page.items()) {
        // They come oldest first, and those that joined after the draw have no ticket.
        if (entry.ticket() == null) {
          return;
        }
        if (withdrawn.get(entry.id())[0] == 0) {
          // No id can hold a tab.
          order.add(String.join("\t", entry.ticket(), entry.id(), entry.item(), entry.user()));
        }
        withdrawn.trim();
      }
      next = page.next();
    } while (next != null);
  }

  private void eachEvent(Visitor visitor) throws IOException {
    String last = (raffle ? EventType.RAFFLE_DRAWN : EventType.CAMPAIGN_ENDED).wireName();
    EventLines lines = new EventLines(campaign);
    for (long after = 0; ; ) {
      List<Event> page = eventsAfter.apply(after);
      if (page.isEmpty()) {
        throw DoorbusterException.of(
            Code.UNAVAILABLE,
            "the events of %s stop at %s, before its end",
            Inputs.quote(campaign.id()),
            after);
      }
      for (Event event : page) {
        visitor.visit(event, lines.next(event));
        if (event.type().equals(last)) {
          return;
        }
        after = event.seq();
      }
    }
  }

  private static void writeLine(JsonGenerator json, ObjectNode line) throws IOException {
    json.writeTree(line);
    json.writeRaw('\n');
  }
}
