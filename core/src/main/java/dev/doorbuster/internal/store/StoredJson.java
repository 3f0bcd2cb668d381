package dev.doorbuster.internal.store;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.FieldMap;
import dev.doorbuster.FieldSource;
import dev.doorbuster.limit.Algorithm;
import dev.doorbuster.limit.Rule;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Named values in the JSON that the ledger keeps. It is a stored format: never rename a field. */
public record StoredJson(JsonNode json) implements FieldSource {
  public static final ObjectMapper JSON = new ObjectMapper();

  static JsonNode parse(String text) {
    try {
      return JSON.readTree(text);
    } catch (JsonProcessingException e) {
      throw DoorbusterException.of(Code.UNAVAILABLE, e, "the ledger holds damaged JSON");
    }
  }

  /** Returns values such as those of {@link Settings#fields} as JSON. Nulls are left out. */
  static ObjectNode of(Map<?, ?> fields) {
    ObjectNode json = JSON.createObjectNode();
    fields.forEach((name, value) -> put(json, name.toString(), value));
    return json;
  }

  public static void put(ObjectNode json, String name, @Nullable Object value) {
    if (value != null) {
      json.set(name, node(value));
    }
  }

  static JsonNode node(Object value) {
    JsonNodeFactory nodes = JSON.getNodeFactory();
    if (value instanceof Map<?, ?> fields) {
      return of(fields);
    }
    if (value instanceof List<?> list) {
      return nodes.arrayNode().addAll(list.stream().map(StoredJson::node).toList());
    }
    if (value instanceof Rule rule) {
      return of(
          new FieldMap()
              .put("name", rule.name())
              .put("algorithm", rule.algorithm())
              .put("limit", rule.limit())
              .put("window", rule.window())
              .put("burst", rule.burst() == rule.limit() ? null : rule.burst())
              .build());
    }
    if (value instanceof Long number) {
      return nodes.numberNode(number);
    }
    return value instanceof Boolean flag
        ? nodes.booleanNode(flag)
        : nodes.textNode(value.toString());
  }

  static Rule asRule(JsonNode json) {
    Rule rule =
        Rule.of(
            Algorithm.valueOf(json.path("algorithm").asText()),
            json.path("limit").asLong(),
            Duration.parse(json.path("window").asText()));
    rule = json.has("burst") ? rule.withBurst(json.get("burst").asLong()) : rule;
    return json.has("name") ? rule.named(json.get("name").asText()) : rule;
  }

  /** Stored values have fields of their own beside those that are read. */
  @Override
  public void only(String... names) {}

  @Override
  public List<String> names() {
    List<String> names = new ArrayList<>();
    json.fieldNames().forEachRemaining(names::add);
    return names;
  }

  @Override
  public @Nullable String text(String name) {
    return read(name, JsonNode::asText);
  }

  @Override
  public List<String> texts(String name) {
    return list(name, JsonNode::asText);
  }

  @Override
  public @Nullable Long whole(String name) {
    return read(name, JsonNode::asLong);
  }

  @Override
  public @Nullable BigDecimal decimal(String name) {
    return read(name, node -> new BigDecimal(node.asText()));
  }

  @Override
  public boolean flag(String name, boolean otherwise) {
    return json.path(name).asBoolean(otherwise);
  }

  @Override
  public <E extends Enum<E>> E choice(String name, E otherwise) {
    return Enum.valueOf(otherwise.getDeclaringClass(), json.path(name).asText(otherwise.name()));
  }

  @Override
  public @Nullable Duration duration(String name) {
    return read(name, node -> Duration.parse(node.asText()));
  }

  @Override
  public @Nullable ZoneId zone(String name) {
    return read(name, node -> ZoneId.of(node.asText()));
  }

  @Override
  public @Nullable Instant time(String name, ZoneId zone) {
    return read(name, node -> Instant.parse(node.asText()));
  }

  @Override
  public @Nullable Rule rule(String name) {
    return read(name, StoredJson::asRule);
  }

  @Override
  public <T> @Nullable T object(String name, Function<FieldSource, T> reader) {
    return read(name, node -> reader.apply(new StoredJson(node)));
  }

  @Override
  public <T> List<T> objects(String name, Function<FieldSource, T> reader) {
    return list(name, node -> reader.apply(new StoredJson(node)));
  }

  private <T> @Nullable T read(String name, Function<JsonNode, T> reader) {
    return json.has(name) ? reader.apply(json.get(name)) : null;
  }

  private <T> List<T> list(String name, Function<JsonNode, T> reader) {
    List<T> values = new ArrayList<>();
    json.path(name).forEach(node -> values.add(reader.apply(node)));
    return values;
  }
}
