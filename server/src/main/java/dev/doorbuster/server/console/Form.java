package dev.doorbuster.server.console;

import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.internal.json.Parsed;
import dev.doorbuster.internal.json.Values;
import dev.doorbuster.limit.Policy;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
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
  private static final int DAYS_MAX = 36_600;

  /** Stops an action whose form has errors. */
  static final class Mistakes extends RuntimeException {}

  /** A warning that must be ticked before the form acts. */
  record Question(String name, String text, String answer, boolean ticked) {}

  private final Language language;
  private final List<Question> questions = new ArrayList<>();
  private final Map<String, String> values = new HashMap<>();
  private final Map<String, String> errors = new HashMap<>();
  private @Nullable Problem problem;
  private @Nullable Code refusal;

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
  Form setDuration(String name, Duration length) {
    DurationUnit unit = DurationUnit.of(length);
    return set(name, unit.count(length)).set(name + "Unit", unit);
  }

  boolean isUnit(String name) {
    return name.endsWith("Unit") && has(name.substring(0, name.length() - "Unit".length()));
  }

  Set<String> names() {
    return Set.copyOf(values.keySet());
  }

  /**
   * Tells whether a folded part of the form must be open: a field that starts so has a value or an
   * error.
   */
  boolean uses(String... prefixes) {
    return Arrays.stream(prefixes)
        .anyMatch(
            prefix ->
                !new FormSource(this, prefix).isBlank()
                    || errors.keySet().stream().anyMatch(name -> name.startsWith(prefix)));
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

  /** Reads ids that are set off by commas or spaces. */
  List<String> list(String name) {
    return Pattern.compile("[\\s,，、]+")
        .splitAsStream(text(name))
        .filter(id -> !id.isEmpty())
        .toList();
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

  /** Reads an id by the library's rule, which is the same for policies, campaigns and tags. */
  String id(String name) {
    try {
      Policy.builder(require(name).text(name));
    } catch (DoorbusterException e) {
      fail(name, "error.id");
    }
    return text(name);
  }

  @Nullable Long whole(String name, long min, long max) {
    return parse(name, text -> Values.whole(text, min, max));
  }

  /** Reads a number that must be there. What it returns after an error is only a stand-in. */
  long requiredWhole(String name, long min, long max) {
    return requireNonNullElse(require(name).whole(name, min, max), min);
  }

  /** Reads a percentage as an exact probability. A comma is a point, unless it could mean 1,000. */
  @Nullable BigDecimal probability(String name) {
    return parse(
        name, text -> Values.percent(text.replaceFirst("^(0|\\d+(?![,，]\\d{3}\\b))[,，]", "$1.")));
  }

  @Nullable Duration duration(String name) {
    DurationUnit unit = choice(name + "Unit", DurationUnit.SECONDS);
    Long count = whole(name, 1, DAYS_MAX * DurationUnit.DAYS.millis / unit.millis);
    return count == null ? null : Duration.ofMillis(count * unit.millis);
  }

  /** Reads a time by the API's rule, which guesses at nothing. */
  @Nullable Instant time(String name, ZoneId zone) {
    return parse(name, text -> Values.time(Normalizer.normalize(text, Normalizer.Form.NFKC), zone));
  }

  /** Returns the zone in which the form's times are typed and shown. */
  ZoneId zone() {
    return requireNonNullElse(Values.zone(text("timeZone")).value(), ZoneOffset.UTC);
  }

  ZoneId zone(String name, ZoneId otherwise) {
    return requireNonNullElse(require(name).parse(name, Values::zone), otherwise);
  }

  <E extends Enum<E>> E choice(String name, E otherwise) {
    return requireNonNullElse(choice(name, otherwise.getDeclaringClass()), otherwise);
  }

  <E extends Enum<E>> @Nullable E choice(String name, Class<E> type) {
    return parse(name, text -> Values.choice(text, type));
  }

  private <T> @Nullable T parse(String name, Function<String, Parsed<T>> parser) {
    if (text(name).isEmpty()) {
      return null;
    }
    Parsed<T> parsed = parser.apply(text(name));
    Parsed.Mistake mistake = parsed.mistake();
    if (mistake != null) {
      fail(name, "error." + Formats.word(mistake.kind()), mistake.details().toArray());
    }
    return parsed.value();
  }

  /** Lets the library judge a field, and puts its objection beside it. */
  <T> T judged(String name, Supplier<T> step, T otherwise) {
    try {
      return step.get();
    } catch (DoorbusterException e) {
      reject(name, e);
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

  void reject(String name, DoorbusterException objection) {
    errors.putIfAbsent(name, language.explain(objection, zone()));
  }

  boolean hasErrors() {
    return !errors.isEmpty();
  }

  /** Asks first. A tick holds only for the very warning that it stood beside. */
  void ask(String name, String warning) {
    String answer = Fingerprint.of(warning);
    String box = "sure." + name;
    questions.add(new Question(box, warning, answer, text(box).equals(answer)));
  }

  List<Question> questions() {
    return questions;
  }

  /** Throws if anything read so far was wrong, or needs a tick. Call it before any change. */
  void check() {
    if (!errors.isEmpty() || !questions.stream().allMatch(Question::ticked)) {
      problem =
          new Problem(400, language.text(errors.isEmpty() ? "error.unsure" : "error.form"), null);
      throw new Mistakes();
    }
  }

  /** Turns the library's refusal into a mistake at a field, if it has this code. */
  void failIf(DoorbusterException refusal, Code code, String name, String message) {
    if (refusal.code() == code) {
      fail(name, message);
      check();
    }
  }

  /** Tells whether the library has just refused the form with this code. */
  boolean refusedAs(Code code) {
    return refusal == code;
  }

  /** Records why the library refused what the form asked for. */
  void refuse(DoorbusterException refusal, Problem shown) {
    this.refusal = refusal.code();
    problem = shown;
    if (refusal.field() != null && has(refusal.field())) {
      reject(refusal.field(), refusal);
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
}
