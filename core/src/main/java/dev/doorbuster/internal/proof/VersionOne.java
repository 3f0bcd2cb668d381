package dev.doorbuster.internal.proof;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What version 1 of the format holds, which never changes. Version 2 has the same lines with more
 * in them, and a proof has the lowest version that holds it, so that older verifiers read all that
 * they can judge and nothing else.
 */
final class VersionOne {
  /** The fields of the settings, of their chances, and of an item: always there, in this order. */
  static final List<String> SETTINGS =
      List.of("name", "timeZone", "startsAt", "endsAt", "userLimit", "hold", "chances", "fallback");

  static final List<String> CHANCES = List.of("total", "perDay");
  static final List<String> ITEM = List.of("id", "name", "stock", "probability", "userLimit");

  /** The settings that it had and did not publish. */
  static final Set<String> LEFT_OUT = Set.of("kind", "rateLimit", "stockEdits");

  private static final Set<String> TYPES =
      Set.of(
          "campaign.created",
          "campaign.edited",
          "campaign.paused",
          "campaign.resumed",
          "campaign.ended",
          "item.added",
          "item.edited",
          "item.adjusted",
          "draw.made",
          "chances.given",
          "claim.held",
          "claim.confirmed",
          "claim.confirmed_late",
          "claim.expired",
          "claim.cancelled",
          "claim.refunded");

  private static final List<String> LINE =
      List.of(
          "seq",
          "type",
          "at",
          "settings",
          "items",
          "item",
          "user",
          "number",
          "roll",
          "prize",
          "claim",
          "chancesLeft",
          "count",
          "delta",
          "stock",
          "draws");

  private final Map<String, Double> probabilities = new HashMap<>();
  private @Nullable JsonNode settings;
  private boolean drawn;

  /** Takes the next event's line, and names something in it that version 1 lacks, or null. */
  @Nullable String lacks(JsonNode line) {
    String type = line.path("type").asText();
    if (!TYPES.contains(type)) {
      return type;
    }
    drawn |= type.equals("draw.made");
    String lack = other(line, LINE);
    if (lack == null && line.has("settings")) {
      lack = inSettings(line.get("settings"));
    }
    if (lack == null && line.path("item").isObject()) {
      lack = inItem(line.get("item"));
    }
    if (type.equals("campaign.created")) {
      for (JsonNode item : line.path("items")) {
        lack = lack == null ? inItem(item) : lack;
      }
    }
    return lack;
  }

  private @Nullable String inSettings(JsonNode edited) {
    JsonNode before = settings;
    settings = edited;
    for (String fixed : List.of("timeZone", "fallback")) {
      if (drawn && before != null && !before.path(fixed).equals(edited.path(fixed))) {
        return "a change of " + fixed + " after a draw";
      }
    }
    return other(edited, SETTINGS);
  }

  private @Nullable String inItem(JsonNode item) {
    // A double tells any two decimals of nine places apart.
    Double probability = item.path("probability").asDouble();
    Double before = probabilities.put(item.path("id").asText(), probability);
    return drawn && !probability.equals(before)
        ? "a change of odds after a draw"
        : other(item, ITEM);
  }

  private static @Nullable String other(JsonNode object, List<String> known) {
    for (Iterator<String> names = object.fieldNames(); names.hasNext(); ) {
      String name = names.next();
      if (!known.contains(name)) {
        return name;
      }
    }
    return null;
  }
}
