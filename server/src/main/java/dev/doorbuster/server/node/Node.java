package dev.doorbuster.server.node;

import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.Doorbuster;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.server.api.BasketRoutes;
import dev.doorbuster.server.api.CampaignRoutes;
import dev.doorbuster.server.api.ClaimRoutes;
import dev.doorbuster.server.api.CodeRoutes;
import dev.doorbuster.server.api.DrawRoutes;
import dev.doorbuster.server.api.EntryRoutes;
import dev.doorbuster.server.api.FileRoutes;
import dev.doorbuster.server.api.ItemRoutes;
import dev.doorbuster.server.api.KeyRoutes;
import dev.doorbuster.server.api.LimitRoutes;
import dev.doorbuster.server.api.NodeRoutes;
import dev.doorbuster.server.api.ReportRoutes;
import dev.doorbuster.server.api.StorefrontRoutes;
import dev.doorbuster.server.api.SubscriptionRoutes;
import dev.doorbuster.server.console.Console;
import dev.doorbuster.server.http.AccessLog;
import dev.doorbuster.server.http.Callers;
import dev.doorbuster.server.http.Listener;
import dev.doorbuster.server.http.Proxies;
import dev.doorbuster.server.http.RouteTable;
import dev.doorbuster.server.http.Tokens;
import dev.doorbuster.server.http.Workers;
import dev.doorbuster.server.webhook.Webhooks;
import io.vertx.core.Vertx;
import io.vertx.ext.web.Router;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running server: the engine, the HTTP API and the console. */
public final class Node implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Node.class);
  private static final int WORKERS = 32;
  private static final int WORKER_QUEUE_MAX = 2_048;
  private static final int LONG_JOBS = 4;
  private static final int LONG_JOB_QUEUE_MAX = 64;

  private final NodeOptions options;
  private final Deque<AutoCloseable> closing;
  private final @Nullable Tokens tokens;
  private final List<Webhooks.Hook> webhooks;
  private final SubscriptionRoutes subscriptions;
  private final Metrics metrics;
  private final Doorbuster doorbuster;
  private final RouteTable api;
  private final Console console;
  private final int port;
  private final @Nullable RoomPort room;
  private final boolean shared;

  private volatile boolean rehearsing;

  private Node(NodeOptions options, boolean serving, Deque<AutoCloseable> closing) {
    this.rehearsing = serving && !options.noRehearsal;
    this.shared = serving && options.engine.db != null;
    this.options = options;
    this.closing = closing;
    Listener.Options listening = options.listener();
    Listener.Options roomListening = options.roomListener();
    Proxies proxies = options.proxies();
    webhooks = Webhooks.of(options.webhooks, options.webhookUrl, options.webhookSecret);

    metrics = own(new Metrics());
    AccessLog accessLog =
        options.accessLog == null
            ? null
            : own(AccessLog.open(options.accessLog, metrics.registry()));
    Vertx vertx = Listener.vertx();
    closing.push(() -> Listener.join(vertx.close()));
    doorbuster = own(PooledEngine.forNode(options, metrics.registry())).doorbuster();
    tokens = NodeTokens.of(options, shared);
    Callers callers = new Callers(tokens, doorbuster.keys(), proxies);
    Workers workers = own(new Workers("worker", WORKERS, WORKER_QUEUE_MAX, metrics.registry()));
    api =
        new RouteTable(
            callers,
            workers,
            own(new Workers("long-job", LONG_JOBS, LONG_JOB_QUEUE_MAX, metrics.registry())),
            own(new Workers("download", LONG_JOBS, LONG_JOB_QUEUE_MAX, metrics.registry())),
            metrics.registry(),
            accessLog);
    subscriptions = new SubscriptionRoutes(doorbuster);
    routes(workers, own(new Workers("render", 1, WORKER_QUEUE_MAX, metrics.registry())));

    Router router = Router.router(vertx);
    router.errorHandler(404, context -> RouteTable.noSuchPath(context.request()));
    console = own(new Console(doorbuster, callers));
    console.mount(router);
    port = own(Listener.start(vertx, api, router, listening, metrics.registry())).port();
    room =
        roomListening == null
            ? null
            : own(
                new RoomPort(
                    doorbuster,
                    callers,
                    options,
                    roomListening,
                    metrics.registry(),
                    () -> rehearsing));
    open();
  }

  /** Starts a node, or throws a {@link DoorbusterException} that says in one line why not. */
  public static Node start(NodeOptions options) {
    return start(options, false);
  }

  private static Node start(NodeOptions options, boolean serving) {
    Deque<AutoCloseable> closing = new ArrayDeque<>();
    try {
      return new Node(options, serving, closing);
    } catch (RuntimeException e) {
      closeAll(closing);
      throw e;
    }
  }

  /**
   * Like {@link #start}, for a node that is to serve, maybe beside others. It rehearses for a crowd
   * first, unless the options turn that off.
   */
  public static Node startWarm(NodeOptions options) {
    return start(options, true);
  }

  /** The busiest routes come first, since that is the order of matching. */
  private void routes(Workers workers, Workers renderer) {
    new ClaimRoutes(doorbuster).addTo(api);
    new DrawRoutes(doorbuster).addTo(api);
    new LimitRoutes(doorbuster.limits(), doorbuster.keys()).addTo(api);
    new BasketRoutes(doorbuster, workers).addTo(api);
    new EntryRoutes(doorbuster).addTo(api);
    new StorefrontRoutes(doorbuster, workers, renderer).addTo(api);
    new CampaignRoutes(doorbuster).addTo(api);
    new ReportRoutes(doorbuster).addTo(api);
    new ItemRoutes(doorbuster).addTo(api);
    new CodeRoutes(doorbuster).addTo(api);
    new FileRoutes(doorbuster).addTo(api);
    subscriptions.addTo(api);
    new KeyRoutes(doorbuster.keys()).addTo(api);
    new NodeRoutes(doorbuster, metrics.registry(), () -> rehearsing).addTo(api);
  }

  /** Starts what runs in the background, once the node is sure to serve. */
  private void open() {
    closing.push(subscriptions);
    for (Webhooks.Hook hook : webhooks) {
      doorbuster
          .receivers()
          .push(hook.name(), hook.filter(), hook.sender().receiver(), hook.sender());
    }
    if (rehearsing) {
      doorbuster.rehearse(
          (folder, length) -> HttpRehearsal.run(folder, length, options.engine.redis != null));
      rehearsing = false;
    }
  }

  /**
   * Returns a link that signs an admin in to the console, once, and replaces any earlier one. With
   * no admin token it is the console's plain address.
   */
  public String consoleLink() {
    boolean noAdmin = tokens == null || (shared && options.adminToken == null);
    return url() + (noAdmin ? "/" : console.newSignInPath());
  }

  /** Returns {@code http://host:port}, as a caller on this machine would write it. */
  public String url() {
    return url(options.host, port);
  }

  /** Returns the same for the public port, or null if there is none. */
  public @Nullable String roomUrl() {
    return room == null
        ? null
        : url(requireNonNullElse(options.roomHost, options.host), room.listener.port());
  }

  private static String url(String bound, int port) {
    String host = bound.equals("0.0.0.0") || bound.equals("::") ? "127.0.0.1" : bound;
    return "http://"
        + (host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host)
        + ":"
        + port;
  }

  /** Returns the folder that holds generated tokens, or null if there are none. */
  public @Nullable Path tokenFolder() {
    boolean given =
        options.adminToken != null && options.appToken != null && options.viewerToken != null;
    return given || shared || options.noTokens ? null : options.engine.data;
  }

  public Doorbuster doorbuster() {
    return doorbuster;
  }

  /** Returns the three tokens, or null if they are turned off. */
  public @Nullable Tokens tokens() {
    return tokens;
  }

  /** Returns the public port's routes, or null if there is none. */
  public @Nullable RouteTable roomRoutes() {
    return room == null ? null : room.routes;
  }

  public RouteTable api() {
    return api;
  }

  /** Stops accepting, answers what was accepted, and stops. */
  @Override
  public synchronized void close() {
    closeAll(closing);
  }

  private <T extends AutoCloseable> T own(T part) {
    closing.push(part);
    return part;
  }

  private static void closeAll(Deque<AutoCloseable> parts) {
    while (!parts.isEmpty()) {
      try {
        parts.pop().close();
      } catch (Exception e) {
        LOG.warn("A part of the node did not stop cleanly", e);
      }
    }
  }
}
