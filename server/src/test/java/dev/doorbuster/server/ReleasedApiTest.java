package dev.doorbuster.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.doorbuster.server.cli.Cli;
import dev.doorbuster.testkit.Release;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The last release's routes, fields, codes and flags are all still there. */
@Tag("slow")
class ReleasedApiTest {
  private static final String OPENAPI =
      "server/src/main/resources/dev/doorbuster/server/api/openapi.yaml";

  @Test
  void noClientOfTheReleasedDocumentBreaks() throws IOException {
    JsonNode released = new YAMLMapper().readTree(Release.sources().resolve(OPENAPI).toFile());
    assertThat(ApiTerms.breaks(released, Contract.DOCUMENT)).isEmpty();
  }

  @Test
  void eachKindOfBreakIsNoticed() {
    assertThat(breaksAfter("/paths", paths -> paths.remove("/v1/limits")))
        .anyMatch(line -> line.contains("get /v1/limits"));
    assertThat(breaksAfter("/components/schemas/Item/properties", item -> item.remove("held")))
        .anyMatch(line -> line.contains("items[].held"));
    assertThat(breaksAfter("/components/schemas/Code", code -> code.putArray("examples")))
        .anyMatch(line -> line.contains("sold_out"));
    assertThat(
            breaksAfter(
                "/components/schemas/NewDraw",
                draw -> ((ArrayNode) draw.get("required")).add("coupon")))
        .anyMatch(line -> line.contains("coupon"));
    assertThat(breaksAfter("/components/schemas/Quantity", quantity -> quantity.put("maximum", 5)))
        .anyMatch(line -> line.contains("maximum"));
    assertThat(breaksAfter("/components/schemas/Item/properties", item -> item.putObject("colour")))
        .isEmpty();
  }

  private static List<String> breaksAfter(String pointer, Consumer<ObjectNode> edit) {
    JsonNode edited = Contract.DOCUMENT.deepCopy();
    edit.accept((ObjectNode) edited.at(pointer));
    return ApiTerms.breaks(Contract.DOCUMENT, edited);
  }

  @Test
  void everyReleasedCommandKeepsItsFlags() throws Exception {
    List<URL> classpath = new ArrayList<>();
    for (String entry : Release.classpath().split(File.pathSeparator, -1)) {
      classpath.add(new File(entry).toURI().toURL());
    }
    try (URLClassLoader loader =
        new URLClassLoader(classpath.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      Class<?> released = loader.loadClass(Cli.class.getName());
      List<String> commands = found("(?m)^  ([a-z]+)  ", help(released, "--help"));
      assertThat(commands).contains("serve", "schema");
      for (String command : commands) {
        String flag = "(?m)^ {2,6}(?:-\\w, )?(--[a-z-]+=?)";
        assertThat(found(flag, help(Cli.class, command, "--help")))
            .as(command)
            .containsAll(found(flag, help(released, command, "--help")))
            .contains("--help");
      }
    }
  }

  private static String help(Class<?> cli, String... args) throws ReflectiveOperationException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    cli.getMethod("run", String[].class, Map.class, OutputStream.class, OutputStream.class)
        .invoke(null, args, Map.of(), out, out);
    return out.toString(UTF_8);
  }

  private static List<String> found(String regex, String text) {
    return Pattern.compile(regex).matcher(text).results().map(match -> match.group(1)).toList();
  }
}
