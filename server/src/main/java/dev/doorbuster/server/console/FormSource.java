package dev.doorbuster.server.console;

import dev.doorbuster.DoorbusterException;
import dev.doorbuster.FieldSource;
import dev.doorbuster.limit.Rule;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A form as the library's source of settings and items, and the way back. A field is named by its
 * path, such as {@code release.from} or {@code limits0.max}.
 */
record FormSource(Form form, String prefix) implements FieldSource {
  private static final Map<String, String> SHORT_NAMES =
      Map.of(
          "chances.total", "chancesTotal", "chances.perDay", "chancesPerDay", "rateLimit", "rate");

  /** Returns the name of the field at this path, which is also the key of its label. */
  static String name(String path) {
    return SHORT_NAMES.getOrDefault(path, path);
  }

  /** Writes what {@link Settings#fields} or {@link ItemSpec#fields} gave into the form. */
  void fill(Map<?, ?> fields, ZoneId zone) {
    fields.forEach((name, value) -> fill(name.toString(), value, zone));
  }

  private void fill(String name, Object value, ZoneId zone) {
    if (value instanceof Map<?, ?> fields) {
      within(name).fill(fields, zone);
    } else if (value instanceof List<?> rows && rows.get(0) instanceof Map) {
      for (int row = 0; row < rows.size(); row++) {
        fill(name + row, rows.get(row), zone);
      }
    } else if (value instanceof List<?> texts) {
      form.set(field(name), texts.stream().map(Object::toString).collect(Collectors.joining(", ")));
    } else if (value instanceof Rule rule) {
      RuleFields.fill(form, field(name) + ".", rule);
    } else if (value instanceof Duration length) {
      form.setDuration(field(name), length);
    } else if (value instanceof Instant time) {
      form.set(field(name), Formats.typed(time, zone));
    } else {
      form.set(field(name), value instanceof BigDecimal odds ? Formats.percentage(odds) : value);
    }
  }

  /** Returns what the library makes of these fields, or null with its objection beside one. */
  <T> @Nullable T read(Function<FieldSource, T> reader) {
    try {
      return reader.apply(this);
    } catch (DoorbusterException e) {
      String name = e.field() == null ? "" : field(e.field());
      if (form.has(name)) {
        form.reject(name, e);
      } else if (!form.hasErrors()) {
        throw e;
      }
      return null;
    }
  }

  @Override
  public void only(String... names) {
    // A form also has fields of its own, such as the reason.
  }

  @Override
  public List<String> names() {
    return form.names().stream()
        .filter(name -> name.startsWith(prefix))
        .map(name -> name.substring(prefix.length()))
        .toList();
  }

  @Override
  public @Nullable String text(String name) {
    return form.optional(field(name));
  }

  @Override
  public List<String> texts(String name) {
    return form.list(field(name));
  }

  @Override
  public @Nullable Long whole(String name) {
    return form.whole(
        field(name), name.equals("stock") || name.equals("total") ? 0 : 1, Form.STOCK_MAX);
  }

  /** Every decimal is a probability, which people type as a percentage. */
  @Override
  public @Nullable BigDecimal decimal(String name) {
    return form.probability(field(name));
  }

  @Override
  public boolean flag(String name, boolean otherwise) {
    String text = text(name);
    return text == null ? otherwise : Boolean.parseBoolean(text);
  }

  @Override
  public <E extends Enum<E>> E choice(String name, E otherwise) {
    return form.choice(field(name), otherwise);
  }

  @Override
  public @Nullable Duration duration(String name) {
    return form.duration(field(name));
  }

  @Override
  public ZoneId zone(String name) {
    return form.zone(field(name), ZoneOffset.UTC);
  }

  @Override
  public @Nullable Instant time(String name, ZoneId zone) {
    return form.time(field(name), zone);
  }

  @Override
  public @Nullable Rule rule(String name) {
    return RuleFields.read(form, field(name) + ".");
  }

  @Override
  public <T> @Nullable T object(String name, Function<FieldSource, T> reader) {
    FormSource inner = within(name);
    return inner.isBlank() ? null : inner.read(reader);
  }

  @Override
  public <T> List<T> objects(String name, Function<FieldSource, T> reader) {
    List<T> objects = new ArrayList<>();
    for (int row = 0; row < form.rows(field(name), "id"); row++) {
      T object = object(name + row, reader);
      if (object != null) {
        objects.add(object);
      }
    }
    return objects;
  }

  /** Tells whether nothing was typed. A duration's unit always has a value, and does not count. */
  boolean isBlank() {
    return Stream.concat(form.names().stream(), SHORT_NAMES.keySet().stream())
        .filter(path -> path.startsWith(prefix) && !form.isUnit(path))
        .allMatch(path -> form.text(name(path)).isEmpty());
  }

  private FormSource within(String name) {
    return new FormSource(form, prefix + name + ".");
  }

  private String field(String name) {
    return name(prefix + name);
  }
}
