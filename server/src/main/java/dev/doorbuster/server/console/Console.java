package dev.doorbuster.server.console;

import dev.doorbuster.Doorbuster;
import dev.doorbuster.server.http.Callers;
import io.vertx.ext.web.Router;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** The console of one node. It serves {@code /} and {@code /console/*}, with its own sign-in. */
public final class Console implements AutoCloseable {
  private static final int WORKERS = 4;
  private static final int WAITING_MAX = 256;

  private final Doorbuster doorbuster;
  private final Sessions sessions;
  private final List<Consumer<PageRouter>> groups;
  // Its own threads, so that neither a crowd nor an operator can keep the other waiting.
  private final ExecutorService workers =
      new ThreadPoolExecutor(
          WORKERS,
          WORKERS,
          0,
          TimeUnit.SECONDS,
          new ArrayBlockingQueue<>(WAITING_MAX),
          daemons("page"));
  private final ExecutorService downloaders = Executors.newCachedThreadPool(daemons("download"));
  private final ScheduledExecutorService sampler =
      Executors.newSingleThreadScheduledExecutor(daemons("sampler"));

  /** Makes a console that these callers can sign in to. */
  public Console(Doorbuster doorbuster, Callers callers) {
    this.doorbuster = doorbuster;
    this.sessions = new Sessions(callers, doorbuster.keys(), Instant::now);
    LatencyLog latencies = new LatencyLog();
    this.groups =
        List.of(
            new SignInPages(sessions)::addTo,
            new CampaignPages(doorbuster, latencies)::addTo,
            new SettingsPages(doorbuster)::addTo,
            new RoomPages(doorbuster)::addTo,
            new ItemPages(doorbuster)::addTo,
            new CodePages(doorbuster)::addTo,
            new ImportPages(doorbuster)::addTo,
            new ClaimPages(doorbuster)::addTo,
            new OrderPages(doorbuster)::addTo,
            new LinePages(doorbuster)::addTo,
            new ReportPages(doorbuster)::addTo,
            new PlanPages(doorbuster)::addTo,
            new Downloads(doorbuster, downloaders)::addTo,
            new LimitPages(doorbuster.limits(), doorbuster.keys())::addTo,
            new KeyPages(doorbuster)::addTo,
            new LossPages(doorbuster)::addTo,
            new SystemPages(doorbuster)::addTo);
    var unused = sampler.scheduleWithFixedDelay(latencies::sample, 1, 1, TimeUnit.SECONDS);
  }

  /** Adds the console's routes. Several routers can share one console. */
  public void mount(Router router) {
    PageRouter pages = new PageRouter(router, sessions, doorbuster, workers);
    router.get("/console/assets/:name").handler(Assets::serve);
    groups.forEach(group -> group.accept(pages));
    pages.forAnyScope().read("/console", visit -> Reply.redirect("/"));
    pages.forAnyScope().read("/console/*", visit -> visit.error(404, "problem.not_found"));
    pages.otherwise(visit -> visit.error(404, "problem.not_found"));
  }

  /** Returns a path that signs an admin in: once, at this node, within half an hour. */
  public String newSignInPath() {
    return Links.with(SignInPages.PATH, "code", sessions.newLink());
  }

  @Override
  public void close() {
    sampler.shutdownNow();
    downloaders.shutdownNow();
    workers.shutdown();
  }

  private static ThreadFactory daemons(String job) {
    return task -> {
      Thread thread = new Thread(task, "doorbuster-console-" + job);
      thread.setDaemon(true);
      return thread;
    };
  }
}
