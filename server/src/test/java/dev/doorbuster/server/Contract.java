package dev.doorbuster.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** Holds real exchanges to the OpenAPI document. */
final class Contract {
  static final JsonNode DOCUMENT = load();

  /** What any route can say, which the document leaves to {@code default}. */
  private static final Set<Integer> ANYWHERE = Set.of(408, 414, 431);

  private static final SchemaRegistry VALIDATORS =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);
  private static final Map<String, Schema> SCHEMAS = new ConcurrentHashMap<>();

  private Contract() {}

  /** Returns every operation under its method and path, such as {@code GET /v1/limits}. */
  static Map<String, JsonNode> operations() {
    Map<String, JsonNode> all = new TreeMap<>();
    for (var path : DOCUMENT.get("paths").properties()) {
      for (var method : path.getValue().properties()) {
        if (!method.getKey().equals("parameters")) {
          all.put(
              method.getKey().toUpperCase(Locale.ROOT) + " " + path.getKey(), method.getValue());
        }
      }
    }
    return all;
  }

  /** Returns the name of the operation that a request is for, or null. */
  static String operation(String method, String target) {
    String request = method + " " + target.split("\\?", 2)[0];
    return operations().keySet().stream()
        .filter(name -> request.matches(name.replaceAll("\\{\\w+}", "[^/]+")))
        .findFirst()
        .orElse(null);
  }

  /** Fails unless the document describes the answer, and the request too if it was accepted. */
  static void check(String method, String target, String sent, Reply reply) {
    String what = method + " " + target + " -> " + reply;
    String name = operation(method, target);
    if (name == null) {
      assertThat(reply.status()).as(what).isIn(404, 405);
      validate(DOCUMENT.at("/components/schemas/Problem"), reply.json(), what);
      return;
    }
    JsonNode operation = operations().get(name);
    String status = ANYWHERE.contains(reply.status()) ? "default" : "" + reply.status();
    JsonNode listed = operation.at("/responses/" + status);
    assertThat(listed.isObject()).as("the status is listed: %s", what).isTrue();
    JsonNode response = resolve(listed);
    for (var header : response.path("headers").properties()) {
      assertThat(reply.header(header.getKey())).as("%s: %s", header.getKey(), what).isNotNull();
    }
    if (!response.has("content")) {
      assertThat(reply.text()).as(what).isEmpty();
      return;
    }
    JsonNode content = response.get("content").path(reply.header("Content-Type").split(";", 2)[0]);
    assertThat(content.isObject()).as("the type is listed: %s", what).isTrue();
    if (content.has("schema")) {
      validate(content.get("schema"), reply.json(), what);
    }
    JsonNode request = operation.at("/requestBody/content/application~1json/schema");
    if (reply.status() >= 400) {
      assertThat((listed.has("description") ? listed : response).get("description").asText())
          .as(what)
          .contains("`" + reply.at("/code") + "`");
    } else if (request.isObject() && !sent.isEmpty()) {
      validate(request, Reply.parse(sent), "the body of " + what);
    }
  }

  private static void validate(JsonNode schema, JsonNode value, String what) {
    assertThat(SCHEMAS.computeIfAbsent(schema.toString(), Contract::compile).validate(value))
        .as(what)
        .isEmpty();
  }

  /** Closes every object: clients must tolerate new fields, but we must document each. */
  private static Schema compile(String schema) {
    JsonNode definitions = DOCUMENT.at("/components/schemas").deepCopy();
    for (JsonNode definition : definitions) {
      if (definition.has("properties")) {
        ((ObjectNode) definition).put("additionalProperties", false);
      }
    }
    ObjectNode root = ((ObjectNode) Reply.parse(schema)).set("$defs", definitions);
    return VALIDATORS.getSchema(root.toString().replace("#/components/schemas/", "#/$defs/"));
  }

  private static JsonNode resolve(JsonNode node) {
    return node.has("$ref") ? DOCUMENT.at(node.get("$ref").asText().substring(1)) : node;
  }

  private static JsonNode load() {
    try (InputStream yaml = Contract.class.getResourceAsStream("api/openapi.yaml")) {
      return new YAMLMapper().readTree(yaml);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
