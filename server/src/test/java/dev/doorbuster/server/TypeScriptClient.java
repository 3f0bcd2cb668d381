package dev.doorbuster.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.doorbuster.testkit.Programs;
import dev.doorbuster.testkit.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/**
 * Writes real exchanges as a TypeScript program, on the client that openapi-typescript and
 * openapi-fetch make from the document, and has the compiler check it.
 */
final class TypeScriptClient {
  private final StringBuilder program =
      new StringBuilder(
          """
          import createClient from "openapi-fetch";
          import type { paths } from "./api.js";
          const client = createClient<paths>();
          """);

  void add(String method, String target, String body, Reply reply) {
    String name = Contract.operation(method, target);
    JsonNode operation = Contract.operations().get(name);
    String template = name.substring(name.indexOf(' ') + 1);
    ObjectNode options = JsonNodeFactory.instance.objectNode();
    String[] pathAndQuery = target.split("\\?", 2);
    String[] names = template.split("/", -1);
    for (int i = 0; i < names.length; i++) {
      if (names[i].startsWith("{")) {
        options
            .withObject("/params/path")
            .put(names[i].replaceAll("[{}]", ""), pathAndQuery[0].split("/", -1)[i]);
      }
    }
    if (pathAndQuery.length == 2) {
      String[] pair = pathAndQuery[1].split("=", 2);
      options.withObject("/params/query").set(pair[0], queryValue(pair[0], pair[1]));
    }
    if (operation.path("parameters").toString().contains("IdempotencyKey")) {
      options.withObject("/params/header").put("Idempotency-Key", "k");
    }
    if (operation.at("/requestBody/content").has("application/json") && !body.isEmpty()) {
      options.set("body", Reply.parse(body.replace('\'', '"')));
    } else if (!body.isEmpty()) {
      options.put("body", body);
    }
    program.append("await client.%s(\"%s\", %s);\n".formatted(method, template, options));
    if ("application/json".equals(reply.header("Content-Type"))) {
      program.append(
          "(%s) satisfies paths[\"%s\"][\"%s\"][\"responses\"][%d][\"content\"][\"application/json\"];\n"
              .formatted(reply.json(), template, method.toLowerCase(Locale.ROOT), reply.status()));
    }
  }

  private static JsonNode queryValue(String name, String value) {
    return switch (name) {
      case "items" -> JsonNodeFactory.instance.arrayNode().add(value);
      case "dryRun", "skipBlankStock", "limit" -> Reply.parse(value);
      default -> JsonNodeFactory.instance.textNode(value);
    };
  }

  void compile(String document) throws IOException {
    Path folder = Scratch.folder("typescript");
    for (String file : List.of("package.json", "package-lock.json")) {
      Files.copy(
          Programs.projectRoot().resolve("server/src/test/resources/typescript/" + file),
          folder.resolve(file));
    }
    Files.writeString(folder.resolve("api.json"), document);
    // The compiler fails if it finds no error on the marked line, which shows that it does check.
    Files.writeString(
        folder.resolve("calls.ts"),
        program
            + """
        // @ts-expect-error
        await client.POST("/v1/keys", {body: {name: "no-role"}});
        """);
    Programs.run(
        List.of(
            "bash",
            "-c",
            """
            set -e; cd "$1"; PATH=$2:$PATH
            npm ci --prefer-offline --ignore-scripts --no-audit --no-fund
            node_modules/.bin/openapi-typescript api.json -o api.ts
            node_modules/.bin/tsc --strict --noEmit --target es2022 --module nodenext calls.ts
            """,
            "compile",
            folder.toString(),
            Programs.find("npm").toString()));
  }
}
