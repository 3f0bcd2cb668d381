package dev.doorbuster.client;

import static dev.doorbuster.internal.json.JsonInput.required;
import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.Adjustment;
import dev.doorbuster.Campaign;
import dev.doorbuster.Claim;
import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Draw;
import dev.doorbuster.Entry;
import dev.doorbuster.Event;
import dev.doorbuster.Gift;
import dev.doorbuster.Item;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Note;
import dev.doorbuster.Page;
import dev.doorbuster.Refund;
import dev.doorbuster.Refused;
import dev.doorbuster.Role;
import dev.doorbuster.Saved;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.json.JsonInput;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Proxy;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Reads answers as the API's interfaces and records. The server writes each getter's value under
 * the getter's name, so a new one needs no code here. Fields that no getter names are passed over.
 */
final class Records {
  /** How to read a value of each plain type, from an object and the name of its field. */
  private static final Map<Class<?>, BiFunction<JsonInput, String, @Nullable Object>> READERS =
      Map.ofEntries(
          reader(String.class, JsonInput::text),
          reader(Long.class, JsonInput::whole),
          reader(long.class, (json, name) -> json.whole(name, 0)),
          reader(int.class, (json, name) -> (int) json.whole(name, 0)),
          reader(Integer.class, (json, name) -> (int) json.whole(name, 0)),
          reader(Boolean.class, (json, name) -> json.flag(name, false)),
          reader(boolean.class, (json, name) -> json.flag(name, false)),
          reader(Instant.class, (json, name) -> json.time(name, ZoneOffset.UTC)),
          reader(Duration.class, (json, name) -> Duration.ofMillis(json.whole(name + "Ms", 0))),
          // The fields of these stand among those of their owner.
          reader(Settings.class, (json, name) -> Settings.read(json)),
          reader(ItemSpec.class, (json, name) -> spec(json)),
          reader(Note.class, (json, name) -> note(json)));

  /** What an event's data is, by its type or else by the type's first word. */
  private static final Map<String, Class<?>> EVENT_DATA =
      Map.of(
          "campaign", Campaign.class,
          "raffle", Campaign.class,
          "item", Item.class,
          "item.adjusted", Adjustment.class,
          "claim", Claim.class,
          "entry", Entry.class,
          "draw", Draw.class,
          "chances", Gift.class);

  /** Reflection parses a method's annotations anew each time that it is asked. */
  private static final Map<Method, Boolean> OPTIONAL = new ConcurrentHashMap<>();

  private static final ClassValue<List<Method>> GETTERS =
      new ClassValue<>() {
        @Override
        protected List<Method> computeValue(Class<?> type) {
          if (type.isRecord()) {
            return Arrays.stream(type.getRecordComponents())
                .map(RecordComponent::getAccessor)
                .toList();
          }
          return Arrays.stream(type.getMethods())
              .filter(method -> Modifier.isAbstract(method.getModifiers()))
              .toList();
        }
      };

  private record Rows<T>(List<T> items, @Nullable String next) implements Page<T> {}

  private record Stored<T>(T value, boolean repeated) implements Saved<T> {}

  private Records() {}

  private static Map.Entry<Class<?>, BiFunction<JsonInput, String, @Nullable Object>> reader(
      Class<?> type, BiFunction<JsonInput, String, @Nullable Object> reader) {
    return Map.entry(type, reader);
  }

  static <T> T read(Class<T> type, JsonInput json) {
    return read(type, json, Map.of());
  }

  /** Takes the values of some getters as given. */
  static <T> T read(Class<T> type, JsonInput json, Map<String, ? extends @Nullable Object> given) {
    Map<String, @Nullable Object> values = new HashMap<>(given);
    try {
      for (Method getter : GETTERS.get(type)) {
        if (!given.containsKey(getter.getName())) {
          values.put(getter.getName(), value(getter, json));
        }
      }
    } catch (DoorbusterException e) {
      // Any other code would tell the caller of a change that nothing was done.
      throw e.code() == Code.OUTCOME_UNKNOWN
          ? e
          : new DoorbusterException(
              Code.OUTCOME_UNKNOWN, "this client cannot read the answer: " + e.getMessage(), e);
    }
    if (type.isRecord()) {
      return record(type, values);
    }
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(), new Class<?>[] {type}, new Getters(type, values)));
  }

  private static <T> T record(Class<T> type, Map<String, @Nullable Object> values) {
    List<Method> getters = GETTERS.get(type);
    try {
      return type.getConstructor(
              getters.stream().map(Method::getReturnType).toArray(Class<?>[]::new))
          .newInstance(getters.stream().map(getter -> values.get(getter.getName())).toArray());
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(type + " cannot be made", e);
    }
  }

  static <T> List<T> list(Class<T> type, JsonInput json, String name) {
    return List.copyOf(json.objects(name, row -> read(type, (JsonInput) row)));
  }

  static <T> Page<T> page(List<T> rows, JsonInput json) {
    return new Rows<>(rows, json.text("next"));
  }

  static <T> Saved<T> saved(T value, Reply reply) {
    return new Stored<>(value, reply.repeated());
  }

  private static @Nullable Object value(Method getter, JsonInput json) {
    String name = getter.getName();
    boolean optional =
        OPTIONAL.computeIfAbsent(
            getter, it -> it.getAnnotatedReturnType().isAnnotationPresent(Nullable.class));
    if (optional && json.raw(name) == null && json.raw(name + "Ms") == null) {
      return null;
    }
    return name.equals("detail") && getter.getDeclaringClass() == Refused.class
        ? detail(json)
        : value(getter.getGenericReturnType(), json, name);
  }

  private static Object value(Type generic, JsonInput json, String name) {
    if (generic instanceof ParameterizedType container) {
      return container(container, json, name);
    }
    Class<?> type = (Class<?>) generic;
    var reader = READERS.get(type);
    if (reader != null) {
      return required(name, reader.apply(json, name));
    }
    if (type.isEnum()) {
      return required(name, constant(type, json.text(name), constant(type, "other", null)));
    }
    // A record that is always there, such as an adjustment's item, may share its owner's object.
    return read(type, json.raw(name) instanceof Map ? nested(json, name) : json);
  }

  /** Reads a list, a set, a page, or a map whose keys are texts or constants. */
  private static Object container(ParameterizedType type, JsonInput json, String name) {
    Type[] of = type.getActualTypeArguments();
    if (type.getRawType() == Map.class) {
      JsonInput object = json.raw(name) == null ? JsonInput.of(Map.of()) : nested(json, name);
      Map<Object, Object> map = new LinkedHashMap<>();
      for (String key : object.names()) {
        map.put(element(of[0], name, key), value(of[1], object, key));
      }
      return Collections.unmodifiableMap(map);
    }
    List<Object> rows =
        json.raw(name) instanceof List<?> array
            ? array.stream().map(row -> element(of[0], name, row)).toList()
            : List.of();
    if (type.getRawType() == Page.class) {
      return page(rows, json);
    }
    return type.getRawType() == Set.class
        ? Collections.unmodifiableSet(new LinkedHashSet<>(rows))
        : rows;
  }

  private static Object element(Type type, String name, Object raw) {
    return value(type, JsonInput.of(Map.of(name, raw)), name);
  }

  private static JsonInput nested(JsonInput json, String name) {
    return required(name, json.object(name, JsonInput.class::cast));
  }

  private static @Nullable Object constant(
      Class<?> type, @Nullable String word, @Nullable Object otherwise) {
    String name = String.valueOf(word).toUpperCase(Locale.ROOT).replace('.', '_');
    for (Object constant : type.getEnumConstants()) {
      if (((Enum<?>) constant).name().equals(name)) {
        return constant;
      }
    }
    return otherwise;
  }

  static Code code(JsonInput problem) {
    return requireNonNullElse((Code) constant(Code.class, problem.text("code"), null), Code.OTHER);
  }

  /** A basket's line has only its code. */
  static String detail(JsonInput problem) {
    String word = String.valueOf(problem.text("code"));
    String detail = requireNonNullElse(problem.text("detail"), word);
    return code(problem) == Code.OTHER ? word + ": " + detail : detail;
  }

  private static ItemSpec spec(JsonInput json) {
    return ItemSpec.read(required("id", json.text("id")), json, ZoneOffset.UTC);
  }

  private static Note note(JsonInput json) {
    return Note.because(json.text("reason"))
        .by(json.text("actor"))
        .withKey(json.text("by"))
        .as(requireNonNullElse((Role) constant(Role.class, json.text("role"), null), Role.APP));
  }

  static List<Event> events(JsonInput json) {
    return List.copyOf(json.objects("events", event -> event((JsonInput) event)));
  }

  private static Event event(JsonInput json) {
    JsonInput data = nested(json, "data");
    Object record = eventData(required("type", json.text("type")), json);
    Map<String, @Nullable Object> given = new HashMap<>(Map.of("data", record));
    given.put("itemsLeftOut", (int) data.whole("itemsLeftOut", 0));
    given.put(
        "before",
        json.object(
            "before",
            old ->
                record instanceof Claim
                    ? read(Claim.class, (JsonInput) old)
                    : record instanceof Item ? spec((JsonInput) old) : Settings.read(old)));
    given.put(
        "refund",
        data.mentions("restock")
            ? new Refund(data.whole("units", 0), data.flag("restock", true))
            : null);
    return read(Event.class, json, given);
  }

  /** The data of a type that a later release added is left as a map. */
  private static Object eventData(String type, JsonInput event) {
    Class<?> record = EVENT_DATA.getOrDefault(type, EVENT_DATA.get(type.split("\\.", 2)[0]));
    try {
      if (record != null) {
        return read(record, nested(event, "data"));
      }
    } catch (DoorbusterException ofAnotherShape) {
      // Its first word promised too much.
    }
    return required("data", event.raw("data"));
  }

  /** Stands behind an interface, as a record with these values would. */
  private record Getters(Class<?> type, Map<String, @Nullable Object> values)
      implements InvocationHandler {
    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments)
        throws Throwable {
      if (method.isDefault() && !values.containsKey(method.getName())) {
        return InvocationHandler.invokeDefault(proxy, method, arguments);
      }
      return switch (method.getName()) {
        case "equals" -> {
          Object other = Objects.requireNonNull(arguments)[0];
          yield other instanceof Proxy && equals(Proxy.getInvocationHandler(other));
        }
        case "hashCode" -> hashCode();
        case "toString" -> type.getSimpleName() + visible();
        default -> values.get(method.getName());
      };
    }

    /** A secret must not reach a log by way of its record. */
    private Map<String, @Nullable Object> visible() {
      Map<String, @Nullable Object> sorted = new TreeMap<>(values);
      sorted.keySet().removeAll(Set.of("secret", "codes"));
      return sorted;
    }
  }
}
