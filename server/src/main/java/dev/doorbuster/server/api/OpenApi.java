package dev.doorbuster.server.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.doorbuster.server.http.Response;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/**
 * The API's description. It is kept as YAML, for people, and turned into JSON when first asked for.
 */
final class OpenApi {
  static final Response DOCUMENT = load();

  private OpenApi() {}

  private static Response load() {
    try (InputStream yaml = requireNonNull(OpenApi.class.getResourceAsStream("openapi.yaml"))) {
      return Response.json(new YAMLMapper().readTree(yaml).toPrettyString().getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
