package dev.doorbuster.server.room;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.Properties;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The page's texts, in the languages that it speaks. */
enum Words {
  ENGLISH("en"),
  CHINESE("zh-CN");

  final String tag;

  @SuppressWarnings("ImmutableEnumChecker") // Never changed once it is loaded.
  final Properties texts = new Properties();

  Words(String tag) {
    this.tag = tag;
    try {
      texts.load(new StringReader(RoomPage.resource("words-" + tag + ".properties")));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the first that an {@code Accept-Language} names, or English. */
  static Words of(@Nullable String accepted) {
    return Stream.of(requireNonNullElse(accepted, "").toLowerCase(Locale.ROOT).split(",", -1))
            .map(String::strip)
            .filter(range -> range.startsWith("en") || range.startsWith("zh"))
            .findFirst()
            .filter(range -> range.startsWith("zh"))
            .isPresent()
        ? CHINESE
        : ENGLISH;
  }

  /** Returns a text, which holds no markup; an empty one if there is none. */
  String get(String key) {
    return texts.getProperty(key, "");
  }

  /** Rounds a wait as a person would. */
  String length(long seconds) {
    if (seconds < 50) {
      return get("underMinute");
    }
    long minutes = Math.round(seconds / 60.0);
    if (minutes < 100) {
      return String.format(
          Locale.ROOT, get("minutes"), minutes < 20 ? minutes : (minutes + 2) / 5 * 5);
    }
    long hours = Math.round(minutes / 60.0);
    return hours < 48
        ? String.format(Locale.ROOT, get("hours"), hours)
        : String.format(Locale.ROOT, get("days"), Math.round(hours / 24.0));
  }
}
