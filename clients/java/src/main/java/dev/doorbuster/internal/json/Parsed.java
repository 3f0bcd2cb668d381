package dev.doorbuster.internal.json;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.DoorbusterException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A value that was read from text, or else the mistake in that text. */
public record Parsed<T>(@Nullable T value, @Nullable Mistake mistake) {
  /** The kinds of mistake, each with the details that it carries. */
  public enum Kind {
    /** The least and the most. */
    WHOLE,
    PERCENT,
    DURATION,
    TIME,
    /** The zone. */
    SKIPPED_TIME,
    /** The zone, and the offsets of the earlier and the later moment. */
    REPEATED_TIME,
    ZONE,
    CHOICE
  }

  /** What is wrong: in English, and as a kind and details from which to say it otherwise. */
  public record Mistake(Kind kind, String problem, List<Object> details) {}

  static <T> Parsed<T> of(T value) {
    return new Parsed<>(value, null);
  }

  static <T> Parsed<T> wrong(Kind kind, String problem, Object... details) {
    return new Parsed<>(null, new Mistake(kind, problem, List.of(details)));
  }

  /** Returns the value, or throws {@code invalid} under the field's name. */
  public T orThrow(String field) {
    if (mistake != null) {
      throw DoorbusterException.invalid(field, mistake.problem);
    }
    return requireNonNull(value);
  }
}
