package dev.doorbuster.internal.delivery;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.Backlog;
import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.EventHandler;
import dev.doorbuster.Inputs;
import dev.doorbuster.Subscription;
import dev.doorbuster.internal.sql.Database;
import dev.doorbuster.internal.sql.Row;
import dev.doorbuster.internal.sql.Session;
import io.micrometer.core.instrument.MeterRegistry;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The subscriptions of one node. With none, it has no thread and makes no query. */
public final class Subscriptions implements AutoCloseable {
  private static final int OPEN_MAX = 64;

  private final Cursors cursors;
  private final Feed feed;
  private final MeterRegistry registry;
  private final Pace pace;
  private final Map<String, Subscriber> open = new ConcurrentHashMap<>();
  private boolean closed;

  public Subscriptions(Database database, Feed feed, MeterRegistry registry) {
    this(database, feed, registry, Pace.USUAL);
  }

  Subscriptions(Database database, Feed feed, MeterRegistry registry, Pace pace) {
    this.cursors = new Cursors(database);
    this.feed = feed;
    this.registry = registry;
    this.pace = pace;
  }

  public synchronized Subscription subscribe(String name, EventHandler handler) {
    Inputs.id("subscription", name);
    requireNonNull(handler, "handler");
    if (closed) {
      throw new DoorbusterException(Code.UNAVAILABLE, "this node is closed");
    }
    if (open.containsKey(name)) {
      throw new DoorbusterException(
          Code.ALREADY_EXISTS, "this node already has a subscription " + Inputs.quote(name));
    }
    if (open.size() == OPEN_MAX) {
      throw DoorbusterException.invalid(
          "subscription", Inputs.quote(name) + " is one too many: a node has at most " + OPEN_MAX);
    }
    Subscriber subscriber =
        new Subscriber(name, handler, feed, cursors, registry, pace, () -> open.remove(name));
    open.put(name, subscriber);
    subscriber.start();
    return subscriber;
  }

  /** Reads the names of the ledger's subscriptions. */
  public static List<String> names(Session session) throws SQLException {
    return session.list("SELECT name FROM doorbuster_subscription ORDER BY name", Row::text);
  }

  /** Tells whether this node has a handler for the subscription. */
  public boolean isOpen(String name) {
    return open.containsKey(name);
  }

  public List<Backlog> backlogs() {
    return cursors.backlogs();
  }

  public void remove(String name) {
    cursors.remove(Inputs.id("subscription", name));
  }

  @Override
  public synchronized void close() {
    closed = true;
    open.values().forEach(Subscriber::close);
  }
}
