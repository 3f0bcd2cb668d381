package dev.doorbuster;

import dev.doorbuster.limit.Rule;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Named values in some format, such as JSON or a form, from which {@link Settings#read} and {@link
 * ItemSpec#read} take what they need. It is for implementing. A value that is absent is null or
 * empty, and one of the wrong type is an {@code invalid} that names its field.
 */
public interface FieldSource {
  /** Throws if there is a field of any other name. */
  void only(String... names);

  /** Returns the names of the fields that are present. */
  List<String> names();

  /** Returns a text. */
  @Nullable String text(String name);

  /** Returns a list of texts. */
  List<String> texts(String name);

  /** Returns a whole number. */
  @Nullable Long whole(String name);

  /** Returns an exact decimal. */
  @Nullable BigDecimal decimal(String name);

  /** Returns true or false. */
  boolean flag(String name, boolean otherwise);

  /** Returns one of an enum's constants. */
  <E extends Enum<E>> E choice(String name, E otherwise);

  /** Returns a length of time. */
  @Nullable Duration duration(String name);

  /** Returns a time zone. */
  @Nullable ZoneId zone(String name);

  /** Returns a time. One with no offset is in the given zone. */
  @Nullable Instant time(String name, ZoneId zone);

  /** Returns a rate limit's rule. */
  @Nullable Rule rule(String name);

  /** Returns what the reader makes of a field that has fields of its own. */
  <T> @Nullable T object(String name, Function<FieldSource, T> reader);

  /** Like {@link #object}, for a list of them. */
  <T> List<T> objects(String name, Function<FieldSource, T> reader);
}
