package dev.doorbuster.server.console;

import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.ItemSpec;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a person typed, and what is wrong with it. A reader that meets a bad value notes the error
 * beside its field and returns null, so that one round trip reports every mistake.
 */
final class Form {
  static final long STOCK_MAX = 1_000_000_000_000L;
  static final long COUNT_MAX = 1_000_000;
  private static final int FIELDS_MAX = 1_000;
  private static final int DAYS_MAX = 366;
  private static final Pattern WHOLE = Pattern.compile("\\d{1,18}|\\d{1,3}(,\\d{3}){1,5}");
  private static final Pattern PERCENT = Pattern.compile("(\\d{1,3}|\\d{0,3}\\.\\d{1,7}) ?%?");

  /** Stops an action whose form has errors. */
  static final class Mistakes extends RuntimeException {}

  private final Language language;
  private final Map<String, String> values = new HashMap<>();
  private final Map<String, String> errors = new HashMap<>();
  private @Nullable Problem problem;

  Form(Language language) {
    this.language = language;
  }

  /** Reads a query or a form's body. */
  static Form decode(Language language, @Nullable String encoded) {
    Form form = new Form(language);
    try {
      QueryStringDecoder.builder()
          .hasPath(false)
          .maxParams(FIELDS_MAX)
          .build(requireNonNullElse(encoded, ""))
          .parameters()
          .forEach((name, all) -> form.set(name, all.get(0)));
    } catch (IllegalArgumentException e) {
      throw new DoorbusterException(Code.INVALID, "the request is not properly URL-encoded", e);
    }
    return form;
  }

  Form set(String name, @Nullable Object value) {
    values.put(
        name, value == null ? "" : value instanceof Enum<?> e ? Formats.word(e) : value.toString());
    return this;
  }

  /** Fills an amount and its unit. */
  Form setDuration(String name, @Nullable Duration length, DurationUnit otherwise) {
    DurationUnit unit = length == null ? otherwise : DurationUnit.of(length);
    return set(name, length == null ? null : unit.count(length)).set(name + "Unit", unit);
  }

  /** Gives the form a new idempotency key: however often it is sent, it acts once. */
  Form withNewKey() {
    return set("key", "console-" + UUID.randomUUID());
  }

  boolean has(String name) {
    return values.containsKey(name);
  }

  /** Returns the text without the spaces that pasting brings along. */
  String text(String name) {
    return values.getOrDefault(name, "").strip();
  }

  @Nullable String optional(String name) {
    return text(name).isEmpty() ? null : text(name);
  }

  /** Notes an error if the field is blank. */
  Form require(String... names) {
    for (String name : names) {
      if (text(name).isEmpty()) {
        fail(name, "error.required");
      }
    }
    return this;
  }

  /** Reads an id by the library's rule. */
  String id(String name) {
    try {
      return ItemSpec.of(require(name).text(name), 0).id();
    } catch (DoorbusterException e) {
      fail(name, "error.id");
      return text(name);
    }
  }

  @Nullable Long whole(String name, long min, long max) {
    String text = narrow(name);
    if (WHOLE.matcher(text).matches()) {
      long value = Long.parseLong(text.replace(",", ""));
      if (value >= min && value <= max) {
        return value;
      }
    }
    if (!text.isEmpty()) {
      fail(name, "error.whole", min, max);
    }
    return null;
  }

  /** Reads a number that must be there. What it returns after an error is only a stand-in. */
  long requiredWhole(String name, long min, long max) {
    return requireNonNullElse(require(name).whole(name, min, max), min);
  }

  /** Reads a percentage as an exact probability. */
  @Nullable BigDecimal probability(String name) {
    Matcher match = PERCENT.matcher(narrow(name));
    if (match.matches()) {
      BigDecimal share = new BigDecimal(match.group(1)).movePointLeft(2);
      if (share.compareTo(BigDecimal.ONE) <= 0) {
        return share;
      }
    }
    if (!text(name).isEmpty()) {
      fail(name, "error.percent");
    }
    return null;
  }

  @Nullable Duration duration(String name) {
    DurationUnit unit = choice(name + "Unit", DurationUnit.SECONDS);
    Long count = whole(name, 1, DAYS_MAX * DurationUnit.DAYS.millis / unit.millis);
    return count == null ? null : Duration.ofMillis(count * unit.millis);
  }

  /** Reads a wall-clock time. One that the zone's clocks skip is an error, not a guess. */
  @Nullable Instant time(String name, ZoneId zone) {
    if (text(name).isEmpty()) {
      return null;
    }
    try {
      LocalDateTime local = LocalDateTime.parse(text(name));
      if (!zone.getRules().getValidOffsets(local).isEmpty()) {
        return local.atZone(zone).toInstant();
      }
      fail(name, "error.skippedTime", zone);
    } catch (DateTimeException e) {
      fail(name, "error.time");
    }
    return null;
  }

  <E extends Enum<E>> E choice(String name, E otherwise) {
    for (E option : otherwise.getDeclaringClass().getEnumConstants()) {
      if (Formats.word(option).equals(text(name))) {
        return option;
      }
    }
    if (!text(name).isEmpty()) {
      fail(name, "error.choice");
    }
    return otherwise;
  }

  /** Lets the library judge a field, and puts its objection beside it. */
  <T> T judged(String name, Supplier<T> step, T otherwise) {
    try {
      return step.get();
    } catch (DoorbusterException e) {
      fail(name, "error.rejected", e.getMessage());
      return otherwise;
    }
  }

  /** Counts the rows whose fields are named {@code prefix0.field}, {@code prefix1.field}, .... */
  int rows(String prefix, String field) {
    int rows = 0;
    while (has(prefix + rows + "." + field)) {
      rows++;
    }
    return rows;
  }

  boolean blank(String prefix, String... names) {
    return Arrays.stream(names).allMatch(name -> text(prefix + name).isEmpty());
  }

  void fail(String name, String message, Object... values) {
    errors.putIfAbsent(name, language.text(message, values));
  }

  /** Throws if anything read so far was wrong. Call it before changing anything. */
  void check() {
    if (!errors.isEmpty()) {
      problem = new Problem(400, language.text("error.form"), null);
      throw new Mistakes();
    }
  }

  /** Records why the library refused what the form asked for. */
  void refuse(DoorbusterException refusal) {
    problem = Problem.of(language, refusal);
    if (refusal.field() != null && has(refusal.field())) {
      fail(refusal.field(), "error.rejected", refusal.getMessage());
    }
    // After any other answer the key stays, so that trying again cannot act twice.
    if (refusal.code() == Code.KEY_REUSED) {
      withNewKey();
    }
  }

  @Nullable String error(String name) {
    return errors.get(name);
  }

  @Nullable Problem problem() {
    return problem;
  }

  /** A Chinese input method types full-width digits. */
  private String narrow(String name) {
    return Normalizer.normalize(text(name), Normalizer.Form.NFKC);
  }
}
