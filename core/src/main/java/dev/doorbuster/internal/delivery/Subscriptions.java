package dev.doorbuster.internal.delivery;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.doorbuster.Backlog;
import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.EventFilter;
import dev.doorbuster.EventHandler;
import dev.doorbuster.Inputs;
import dev.doorbuster.Receivers;
import dev.doorbuster.Subscription;
import dev.doorbuster.internal.async.Threads;
import dev.doorbuster.internal.delivery.SubscriptionTable.Stored;
import dev.doorbuster.internal.model.Errors;
import dev.doorbuster.internal.model.EventType;
import dev.doorbuster.internal.model.Recipient;
import dev.doorbuster.internal.sql.Database;
import dev.doorbuster.internal.sql.Session;
import io.micrometer.core.instrument.MeterRegistry;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The subscriptions of one node: those that it delivers, and the pulls that wait on it. */
public final class Subscriptions implements Receivers, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Subscriptions.class);
  private static final int OPEN_MAX = 64;
  private static final int PULLED_NAMES_MAX = 256;
  private static final long WAIT_MILLIS_MAX = 30_000;
  private static final Pattern RECEIVER = Pattern.compile("[ -~]{1,512}");

  private final Services services;
  private final Sweeper sweeper;
  private final ScheduledExecutorService watch =
      Executors.newSingleThreadScheduledExecutor(Threads.named("events"));
  private final ExecutorService pullers = Executors.newCachedThreadPool(Threads.named("pulls"));
  private final Map<String, Subscriber> open = new ConcurrentHashMap<>();

  /** Its own lock guards it, since this object's is held while a subscription opens. */
  private final Map<String, Pulls> pulls = new HashMap<>();

  private volatile boolean closed;

  public Subscriptions(Database database, Feed feed, MeterRegistry registry) {
    this(database, feed, registry, Pace.USUAL);
  }

  Subscriptions(Database database, Feed feed, MeterRegistry registry, Pace pace) {
    this.services =
        new Services(
            database,
            new SubscriptionTable(database),
            new Cursors(database),
            feed,
            new SubscriptionMeters(registry),
            pace);
    this.sweeper = new Sweeper(services);
    var unused =
        watch.scheduleWithFixedDelay(this::watch, pace.beatNanos(), pace.beatNanos(), NANOSECONDS);
  }

  /** Reads the ledger's subscriptions. */
  public static List<Recipient> recipients(Session session) throws SQLException {
    return SubscriptionTable.all(session).stream().map(Stored::recipient).toList();
  }

  /** A subscription that is pulled is no node's, so every node reports its lag. */
  private void watch() {
    try {
      List<Stored> rows = services.database().read(SubscriptionTable::all);
      List<Stored> shown =
          rows.stream().filter(row -> row.pulled() || open.containsKey(row.name())).toList();
      List<String> names = shown.stream().map(Stored::name).toList();
      synchronized (pulls) {
        pulls.entrySet().removeIf(of -> !names.contains(of.getKey()) && of.getValue().idle());
      }
      sweeper.step(rows);
      if (!shown.isEmpty()) {
        services
            .database()
            .read(session -> Backlogs.of(session, shown))
            .forEach(services.meters()::show);
      }
      services
          .meters()
          .keepOnly(name -> !closed && (names.contains(name) || open.containsKey(name)));
    } catch (RuntimeException e) {
      LOG.debug("The subscriptions' lag could not be measured", e);
    }
  }

  @Override
  public synchronized Subscription push(
      String name, EventFilter filter, String receiver, EventHandler handler) {
    Recipient recipient = new Recipient(Inputs.id("subscription", name), known(filter));
    requireNonNull(handler, "handler");
    if (checked(receiver).equals(PULL)) {
      throw DoorbusterException.invalid("receiver", "cannot be %s", Inputs.quote(PULL));
    }
    requireOpen();
    if (open.containsKey(name)) {
      throw new DoorbusterException(
          Code.ALREADY_EXISTS, "this node already has a subscription " + Inputs.quote(name));
    }
    if (open.size() == OPEN_MAX) {
      throw DoorbusterException.invalid(
          "subscription", Inputs.quote(name) + " is one too many: a node has at most " + OPEN_MAX);
    }
    Subscriber subscriber =
        new Subscriber(recipient, receiver, handler, services, () -> open.remove(name));
    open.put(name, subscriber);
    subscriber.start();
    return subscriber;
  }

  @Override
  public boolean move(String name, String receiver) {
    return services.table().move(Inputs.id("subscription", name), checked(receiver));
  }

  @Override
  public @Nullable EventFilter put(String name, EventFilter filter) {
    return services.table().put(Inputs.id("subscription", name), known(filter)).orElse(null);
  }

  @Override
  public CompletableFuture<Batch> pull(String name, Duration wait) {
    Inputs.id("subscription", name);
    Inputs.range("waitMs", wait.toMillis(), 0, WAIT_MILLIS_MAX);
    synchronized (pulls) {
      requireOpen();
      if (pulls.size() == PULLED_NAMES_MAX && !pulls.containsKey(name)) {
        throw DoorbusterException.of(
            Code.UNAVAILABLE, "%s other names are being pulled on this node", PULLED_NAMES_MAX);
      }
      return pulls.computeIfAbsent(name, absent -> new Pulls(name, services, pullers)).add(wait);
    }
  }

  @Override
  public void acknowledge(String name, String receipt) {
    if (services.cursors().acknowledge(Inputs.id("subscription", name), Receipt.parse(receipt))) {
      services.meters().count(name, true);
      synchronized (pulls) {
        Optional.ofNullable(pulls.get(name)).ifPresent(Pulls::wake);
      }
    }
  }

  /** Tells whether this node has a handler for the subscription. */
  public boolean isOpen(String name) {
    return open.containsKey(name);
  }

  public List<Backlog> backlogs() {
    return services
        .database()
        .read(session -> Backlogs.of(session, SubscriptionTable.all(session)));
  }

  public void remove(String name) {
    services.table().remove(Inputs.id("subscription", name));
  }

  /** A misspelt type would have every event passed over, for good and in silence. */
  private static EventFilter known(EventFilter filter) {
    for (String type : requireNonNullElse(filter.types(), List.<String>of())) {
      EventFilter alone = EventFilter.all().withTypes(List.of(type));
      if (Stream.of(EventType.values()).map(EventType::wireName).noneMatch(alone::wants)) {
        throw DoorbusterException.invalid(
            "types", "%s matches no type of event", Inputs.quote(type));
      }
    }
    return filter;
  }

  private static String checked(String receiver) {
    if (!RECEIVER.matcher(receiver).matches()) {
      throw DoorbusterException.invalid("receiver", "must be 1 to 512 printable ASCII characters");
    }
    return receiver;
  }

  private void requireOpen() {
    if (closed) {
      throw Errors.closed();
    }
  }

  @Override
  public synchronized void close() {
    List<Pulls> waiting;
    synchronized (pulls) {
      closed = true;
      waiting = List.copyOf(pulls.values());
    }
    waiting.forEach(Pulls::endWaits);
    pullers.shutdown();
    watch.shutdown();
    open.values().forEach(Subscriber::close);
    services.meters().keepOnly(name -> false);
  }
}
