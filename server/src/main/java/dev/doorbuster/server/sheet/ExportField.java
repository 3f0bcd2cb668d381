package dev.doorbuster.server.sheet;

import dev.doorbuster.Campaign;
import dev.doorbuster.Claim;
import dev.doorbuster.Entry;
import dev.doorbuster.Item;
import dev.doorbuster.internal.json.Json;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A column of an export: its title, its width in characters, and its text, number or time. */
record ExportField<T>(
    String title, int width, boolean isTime, Function<T, @Nullable Object> value) {
  static List<ExportField<Claim>> claims(Campaign campaign) {
    Map<String, String> names = itemNames(campaign);
    return List.of(
        plain("id", 12, Claim::id),
        plain("campaign", 18, Claim::campaign),
        plain("user", 24, Claim::user),
        plain("key", 24, Claim::key),
        plain("reference", 20, Claim::reference),
        plain("item", 18, Claim::item),
        plain("quantity", 10, Claim::quantity),
        plain("state", 12, claim -> Json.word(claim.state())),
        time("createdAt", Claim::createdAt),
        time("expiresAt", Claim::expiresAt),
        time("confirmedAt", Claim::confirmedAt),
        time("cancelledAt", Claim::cancelledAt),
        plain("basket", 12, Claim::basket),
        plain("refunded", 10, Claim::refunded),
        plain("itemName", 30, claim -> names.get(claim.item())),
        plain("entry", 12, Claim::entry));
  }

  /** A cell has a line for each code, and JSON an array. */
  static List<ExportField<Claim>> claimsWithCodes(Campaign campaign, ClaimExport format) {
    List<ExportField<Claim>> fields = new ArrayList<>(claims(campaign));
    fields.add(
        plain(
            "codes",
            30,
            claim ->
                format == ClaimExport.JSONL ? claim.codes() : String.join("\n", claim.codes())));
    return fields;
  }

  static List<ExportField<Entry>> entries(Campaign campaign) {
    Map<String, String> names = itemNames(campaign);
    return List.of(
        plain("id", 12, Entry::id),
        plain("campaign", 18, Entry::campaign),
        plain("user", 24, Entry::user),
        plain("key", 24, Entry::key),
        plain("reference", 20, Entry::reference),
        plain("item", 18, Entry::item),
        plain("quantity", 10, Entry::quantity),
        plain("weight", 10, Entry::weight),
        plain("state", 12, entry -> Json.word(entry.state())),
        time("createdAt", Entry::createdAt),
        plain("claim", 12, entry -> entry.claim() == null ? null : entry.claim().id()),
        plain(
            "claimState",
            12,
            entry -> entry.claim() == null ? null : Json.word(entry.claim().state())),
        plain("ticket", 66, Entry::ticket),
        plain("itemName", 30, entry -> names.get(entry.item())));
  }

  private static Map<String, String> itemNames(Campaign campaign) {
    Map<String, String> names = new HashMap<>();
    for (Item item : campaign.items()) {
      if (item.spec().name() != null) {
        names.put(item.id(), item.spec().name());
      }
    }
    return names;
  }

  private static <T> ExportField<T> plain(
      String title, int width, Function<T, @Nullable Object> value) {
    return new ExportField<>(title, width, false, value);
  }

  private static <T> ExportField<T> time(String title, Function<T, @Nullable Object> value) {
    return new ExportField<>(title, 26, true, value);
  }

  /** Returns the record's text or number. A time is text in UTC. */
  @Nullable Object of(T record) {
    Object found = value.apply(record);
    return found instanceof Instant time ? time.toString() : found;
  }
}
