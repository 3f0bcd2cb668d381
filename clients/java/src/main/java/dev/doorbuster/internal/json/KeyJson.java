package dev.doorbuster.internal.json;

import static dev.doorbuster.internal.json.JsonInput.required;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.doorbuster.access.AccessKey;
import dev.doorbuster.access.IssuedKey;
import dev.doorbuster.access.KeyRole;
import dev.doorbuster.access.KeySpec;
import dev.doorbuster.access.LogEntry;
import dev.doorbuster.access.Right;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;

/** Keys, and the entries of the log. */
public final class KeyJson {
  private KeyJson() {}

  /** Reads a new key. It belongs to no one campaign, so a time with no offset is in UTC. */
  public static KeySpec read(JsonInput fields) {
    fields.only("name", "role", "can", "campaigns", "expiresAt", "reason", "actor");
    return KeySpec.of(
            required("name", fields.text("name")),
            Values.choice(required("role", fields.text("role")), KeyRole.class).orThrow("role"))
        .withRights(
            fields.texts("can").stream()
                .map(word -> Values.choice(word, Right.class).orThrow("can"))
                .toList())
        .withCampaigns(fields.names().contains("campaigns") ? fields.texts("campaigns") : null)
        .withExpiry(fields.time("expiresAt", ZoneOffset.UTC));
  }

  public static void issued(JsonGenerator json, IssuedKey issued) throws IOException {
    key(json, issued.key());
    json.writeStringField("secret", issued.secret());
  }

  public static void key(JsonGenerator json, AccessKey key) throws IOException {
    json.writeStringField("name", key.name());
    json.writeStringField("role", Json.word(key.role()));
    Set<String> campaigns = key.campaigns();
    if (campaigns == null) {
      json.writeNullField("campaigns");
    } else {
      Json.strings(json, "campaigns", List.copyOf(campaigns));
    }
    Json.time(json, "expiresAt", key.expiresAt());
    Json.time(json, "createdAt", key.createdAt());
    json.writeStringField("createdBy", key.createdBy());
    Json.time(json, "lastUsedAt", key.lastUsedAt());
    Json.strings(json, "can", key.can().stream().map(Json::word).toList());
  }

  public static void logEntry(JsonGenerator json, LogEntry entry) throws IOException {
    json.writeNumberField("seq", entry.seq());
    Json.time(json, "at", entry.at());
    json.writeStringField("action", entry.action().wireName());
    json.writeStringField("subject", entry.subject());
    json.writeStringField("detail", entry.detail());
    json.writeStringField("role", Json.word(entry.note().role()));
    json.writeStringField("by", entry.note().key());
    json.writeStringField("actor", entry.note().actor());
    json.writeStringField("reason", entry.note().reason());
  }
}
