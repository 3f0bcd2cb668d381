package dev.doorbuster.server.http;

import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Query;
import dev.doorbuster.internal.json.Json;
import dev.doorbuster.internal.json.Values;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A query string. A misspelt name is refused: {@code dryrun=true} must not import for real. */
public final class Params {
  private final Map<String, String> values = new HashMap<>();

  Params(@Nullable String query, List<String> known) {
    for (String pair : requireNonNullElse(query, "").split("&", -1)) {
      if (pair.isEmpty()) {
        continue;
      }
      String[] parts = pair.split("=", 2);
      String name = Urls.decode("query", parts[0], true);
      if (!known.contains(name)) {
        throw DoorbusterException.invalid(
            "query",
            "has the unknown parameter "
                + Json.quote(name)
                + (known.isEmpty()
                    ? "; this route takes none"
                    : "; known here are " + String.join(", ", known)));
      }
      if (values.put(name, parts.length == 1 ? "" : Urls.decode(name, parts[1], true)) != null) {
        throw DoorbusterException.invalid(name, "is a duplicate parameter");
      }
    }
  }

  /** Returns the value as sent, even if empty: an empty filter must not match everything. */
  public @Nullable String exact(String name) {
    return values.get(name);
  }

  /** Returns the value, or null if it is absent or empty. */
  public @Nullable String text(String name) {
    String value = values.get(name);
    return value == null || value.isEmpty() ? null : value;
  }

  public long whole(String name, long otherwise, long min, long max) {
    String text = text(name);
    return text == null ? otherwise : Values.whole(text, min, max).orThrow(name);
  }

  public <E extends Enum<E>> @Nullable E choice(String name, Class<E> type) {
    String word = text(name);
    return word == null ? null : Values.choice(word, type).orThrow(name);
  }

  public boolean flag(String name) {
    String text = values.getOrDefault(name, "false");
    if (!text.equals("true") && !text.equals("false")) {
      throw DoorbusterException.invalid(name, Json.quote(text) + " is not true or false");
    }
    return text.equals("true");
  }

  /** Returns the size of the page, from {@code limit}. */
  public int limit() {
    return (int) whole("limit", 100, 1, 1_000);
  }

  /** Returns the page that {@code after} and {@code limit} ask for. */
  public Query page() {
    return Query.all().withAfter(text("after")).withLimit(limit());
  }
}
