package dev.doorbuster.server.console;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.DoorbusterException;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A language of the console, with its messages. */
enum Language {
  ENGLISH("en"),
  CHINESE("zh-CN");

  private static final Pattern PLACEHOLDER = Pattern.compile("\\{(\\d)}");

  final String tag;

  @SuppressWarnings("ImmutableEnumChecker") // Map.copyOf's map is immutable.
  final Map<String, String> messages;

  /** The library's messages, by their patterns. English has only those that need other words. */
  @SuppressWarnings("ImmutableEnumChecker") // Nothing writes to it.
  final JsonObject errors;

  Language(String tag) {
    this.tag = tag;
    this.errors = new JsonObject(Assets.read("errors-" + tag + ".json"));
    Properties file = new Properties();
    try {
      file.load(new StringReader(Assets.read("messages-" + tag + ".properties")));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    messages =
        file.stringPropertyNames().stream()
            .collect(Collectors.toUnmodifiableMap(key -> key, file::getProperty));
  }

  /** Returns the first language that a list such as {@code Accept-Language} names, or English. */
  static Language of(@Nullable String wanted) {
    for (String range : requireNonNullElse(wanted, "").toLowerCase(Locale.ROOT).split(",", -1)) {
      for (Language language : values()) {
        if (range.strip().startsWith(language.tag.substring(0, 2))) {
          return language;
        }
      }
    }
    return ENGLISH;
  }

  boolean has(String key) {
    return messages.containsKey(key);
  }

  /** Returns the messages under a prefix, for a script. */
  String json(String prefix) {
    JsonObject json = new JsonObject();
    messages.forEach(
        (key, text) -> {
          if (key.startsWith(prefix)) {
            json.put(key.substring(prefix.length()), text);
          }
        });
    return json.encode();
  }

  /** Returns a message with {0}, {1} and so on filled in. */
  String text(String key, Object... values) {
    return PLACEHOLDER
        .matcher(requireNonNull(messages.get(key), key))
        .replaceAll(
            match -> {
              Object value = values[Integer.parseInt(match.group(1))];
              return Matcher.quoteReplacement(
                  value instanceof Number n ? Formats.number(n.longValue()) : value.toString());
            });
  }

  String length(Duration length) {
    DurationUnit unit = DurationUnit.of(length);
    return text("length." + Formats.word(unit), unit.count(length));
  }

  String explain(DoorbusterException fault) {
    return explain(fault, ZoneOffset.UTC);
  }

  /** Returns the library's message in the console's words and units, with times in the zone. */
  String explain(DoorbusterException fault, ZoneId zone) {
    return new Explanation(this, zone).of(fault);
  }
}
