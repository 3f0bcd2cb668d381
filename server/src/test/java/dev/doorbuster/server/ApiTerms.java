package dev.doorbuster.server;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** What an OpenAPI document offers a client and what it demands, a line for each term. */
final class ApiTerms {
  /** Each may do all that the later ones may. */
  private static final List<String> ROLES = List.of("admin", "app", "support", "viewer", "anyone");

  private final JsonNode document;
  private final Set<String> offers = new TreeSet<>();

  /** Each demand, and the place where it is made. */
  private final Map<String, String> demands = new TreeMap<>();

  /** Upper bounds on requests; lower ones are negated. */
  private final Map<String, Double> bounds = new TreeMap<>();

  private final Set<String> entered = new HashSet<>();

  private ApiTerms(JsonNode document) {
    this.document = document;
    for (String section : List.of("paths", "webhooks")) {
      for (var path : document.path(section).properties()) {
        for (var method : path.getValue().properties()) {
          if (method.getValue().has("responses")) {
            operation(
                method.getKey() + " " + path.getKey(),
                method.getValue(),
                path.getValue(),
                section.equals("paths"));
          }
        }
      }
    }
  }

  /** Returns what a client of the earlier document would trip over in the later. */
  static List<String> breaks(JsonNode earlier, JsonNode later) {
    ApiTerms before = new ApiTerms(earlier);
    ApiTerms now = new ApiTerms(later);
    List<String> breaks = new ArrayList<>();
    before.offers.stream()
        .filter(offer -> !now.offers.contains(offer))
        .forEach(offer -> breaks.add("lost: " + offer));
    now.demands.forEach(
        (demand, place) -> {
          if (before.offers.contains(place) && !before.demands.containsKey(demand)) {
            breaks.add("new: " + demand);
          }
        });
    before.bounds.forEach(
        (name, bound) -> {
          if (now.bounds.getOrDefault(name, bound) < bound) {
            breaks.add("tighter: " + name);
          }
        });
    return breaks;
  }

  private void operation(String name, JsonNode operation, JsonNode path, boolean fromClient) {
    offers.add(name);
    offers.add(name + " is called " + operation.path("operationId").asText());
    bounds.put(name + " role", (double) ROLES.indexOf(operation.path("x-role").asText("anyone")));
    for (JsonNode owner : List.of(path, operation)) {
      for (JsonNode listed : owner.path("parameters")) {
        JsonNode parameter = resolve(listed);
        String place = name + " " + parameter.path("in").asText() + " " + parameter.get("name");
        schema(place, parameter.path("schema"), fromClient, false);
        if (fromClient && parameter.path("required").asBoolean()) {
          demands.put(place + " is required", name);
        }
      }
    }
    JsonNode body = resolve(operation.path("requestBody"));
    content(name + " takes", body, fromClient);
    if (body.path("required").asBoolean()) {
      demands.put(name + " needs a body", name);
    }
    for (var listed : operation.get("responses").properties()) {
      String answer = name + " " + listed.getKey();
      JsonNode response = resolve(listed.getValue());
      offers.add(answer);
      response.path("headers").fieldNames().forEachRemaining(h -> offers.add(answer + " " + h));
      content(answer, response, false);
    }
  }

  private void content(String place, JsonNode holder, boolean sent) {
    for (var type : holder.path("content").properties()) {
      schema(place + " " + type.getKey() + " ", type.getValue().path("schema"), sent, false);
    }
  }

  private void schema(String place, JsonNode schema, boolean sent, boolean alternative) {
    offers.add(place);
    String target = schema.path("$ref").asText();
    if (!target.isEmpty() && entered.add(target)) {
      schema(place, document.at(target.substring(1)), sent, alternative);
      entered.remove(target);
    }
    JsonNode types = schema.path("type");
    for (JsonNode type : types.isTextual() ? List.of(types) : types) {
      offers.add(place + " can be " + type);
    }
    // Open lists, such as the codes, are given as examples.
    for (String list : List.of("enum", "examples")) {
      for (JsonNode value : schema.path(list)) {
        if (list.equals("enum") || place.endsWith(".code") || place.endsWith(".type")) {
          offers.add(place + " can be " + value);
        }
      }
    }
    if (schema.has("const")) {
      offers.add(place + " can be " + schema.get("const"));
    }
    for (JsonNode field : schema.path("required")) {
      if (!sent) {
        offers.add(place + " has " + field);
      } else if (!alternative) {
        demands.put(place + " needs " + field, place);
      }
    }
    for (var keyword : schema.properties()) {
      if (sent && keyword.getKey().matches("(min|max)(imum|Length|Items)")) {
        double sign = keyword.getKey().startsWith("max") ? 1 : -1;
        bounds.merge(
            place + " " + keyword.getKey(), sign * keyword.getValue().asDouble(), Math::max);
      }
    }
    for (var field : schema.path("properties").properties()) {
      schema(place + "." + field.getKey(), field.getValue(), sent, alternative);
    }
    if (schema.has("items")) {
      schema(place + "[]", schema.get("items"), sent, alternative);
    }
    schema.path("allOf").forEach(part -> schema(place, part, sent, alternative));
    schema.path("anyOf").forEach(option -> schema(place, option, sent, true));
    schema.path("oneOf").forEach(option -> schema(place, option, sent, true));
  }

  private JsonNode resolve(JsonNode node) {
    return node.has("$ref") ? document.at(node.get("$ref").asText().substring(1)) : node;
  }
}
