package dev.doorbuster.internal.json;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.doorbuster.Backlog;
import dev.doorbuster.EventFilter;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Subscriptions, and what they want. */
public final class SubscriptionJson {
  private SubscriptionJson() {}

  public static EventFilter filter(JsonInput fields) {
    return EventFilter.all()
        .withTypes(fields.names().contains("types") ? fields.texts("types") : null)
        .withCampaigns(fields.names().contains("campaigns") ? fields.texts("campaigns") : null);
  }

  public static void filter(JsonGenerator json, EventFilter filter) throws IOException {
    listOrNull(json, "types", filter.types());
    listOrNull(json, "campaigns", filter.campaigns());
  }

  public static void backlog(JsonGenerator json, Backlog backlog) throws IOException {
    json.writeStringField("name", backlog.subscription());
    json.writeBooleanField("attended", backlog.attended());
    json.writeNumberField("events", backlog.events());
    json.writeNumberField("ageMs", backlog.age().toMillis());
    json.writeStringField("campaign", backlog.campaign());
    json.writeStringField("lastError", backlog.lastError());
    Json.time(json, "lastErrorAt", backlog.lastErrorAt());
    json.writeStringField("receiver", backlog.receiver());
    json.writeStringField("otherReceiver", backlog.otherReceiver());
    listOrNull(json, "types", backlog.types());
    listOrNull(json, "campaigns", backlog.campaigns());
  }

  private static void listOrNull(JsonGenerator json, String name, @Nullable List<String> values)
      throws IOException {
    if (values == null) {
      json.writeNullField(name);
    } else {
      Json.strings(json, name, values);
    }
  }
}
