package dev.doorbuster.server.webhook;

import static dev.doorbuster.internal.json.JsonInput.required;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.EventFilter;
import dev.doorbuster.Inputs;
import dev.doorbuster.internal.json.Json;
import dev.doorbuster.internal.json.JsonInput;
import dev.doorbuster.internal.json.SubscriptionJson;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A node's webhooks, from its flags and its file. No message quotes a secret or a URL. */
public final class Webhooks {
  /** The name of the one that {@code --webhook-url} gives. */
  private static final String SHORT_FORM = "webhook";

  private static final String FLAG = "--webhooks";
  private static final int FILE_BYTES_MAX = 1 << 20;
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .build();

  /** One subscription, and where its events are posted. */
  public record Hook(String name, EventFilter filter, WebhookSender sender) {}

  private Webhooks() {}

  public static List<Hook> of(@Nullable Path file, @Nullable String url, @Nullable String secret) {
    List<Hook> hooks = new ArrayList<>();
    WebhookSender sender = WebhookSender.of(url, secret);
    if (sender != null) {
      hooks.add(new Hook(SHORT_FORM, EventFilter.all(), sender));
    }
    int number = 0;
    for (JsonNode entry : file == null ? JSON.createArrayNode() : read(file)) {
      number++;
      try {
        Hook hook = hook(entry);
        if (hooks.stream().anyMatch(other -> other.name.equals(hook.name))) {
          throw DoorbusterException.invalid("name", Json.quote(hook.name) + " is used twice");
        }
        hooks.add(hook);
      } catch (DoorbusterException e) {
        throw DoorbusterException.invalid(FLAG, "entry " + number + ": " + e.getMessage());
      }
    }
    return hooks;
  }

  private static JsonNode read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(FILE_BYTES_MAX + 1);
      if (bytes.length > FILE_BYTES_MAX) {
        throw DoorbusterException.invalid(FLAG, file + " is larger than 1 MiB");
      }
      JsonNode list = JSON.readTree(bytes);
      if (!list.isArray()) {
        throw DoorbusterException.invalid(
            FLAG, file + " must be a list: [{\"name\": …, \"url\": …, \"secret\": …}]");
      }
      return list;
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation();
      throw DoorbusterException.invalid(
          FLAG,
          file
              + " is not valid JSON, or has a field twice"
              + (at == null ? "" : ", at line " + at.getLineNr() + ", column " + at.getColumnNr()));
    } catch (IOException e) {
      throw DoorbusterException.invalid(
          FLAG, file + " cannot be read (" + e.getClass().getSimpleName() + ")");
    }
  }

  private static Hook hook(JsonNode entry) {
    if (!entry.isObject()) {
      throw DoorbusterException.invalid("it", "must be an object");
    }
    JsonInput fields = JsonInput.parse(entry.toString().getBytes(UTF_8));
    fields.only("name", "url", "secret", "types", "campaigns");
    List<String> secrets =
        entry.path("secret").isArray()
            ? fields.texts("secret")
            : List.of(required("secret", fields.text("secret")));
    return new Hook(
        Inputs.id("name", fields.text("name")),
        SubscriptionJson.filter(fields),
        new WebhookSender(
            "",
            required("url", fields.text("url")),
            String.join(",", secrets),
            WebhookSender.TIMEOUT));
  }
}
