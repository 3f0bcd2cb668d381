package dev.doorbuster.internal.ledger;

import dev.doorbuster.access.LogAction;
import dev.doorbuster.internal.call.Call;
import dev.doorbuster.internal.call.OpenCalls;
import dev.doorbuster.internal.recovery.Recovery;
import dev.doorbuster.internal.rules.Command;
import dev.doorbuster.internal.sql.Database;
import dev.doorbuster.internal.store.Creation;
import dev.doorbuster.internal.view.Loader;
import dev.doorbuster.internal.view.View;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;

/** A node of one campaign, made of the real parts, that does nothing unless it is stepped. */
final class SimulatedNode implements Loader.Listener, AutoCloseable {
  static final String CAMPAIGN = "sale";

  final SimulatedDatabase.Pool pool;
  final Database database;
  final Recovery recovery;
  final SimpleMeterRegistry meters = new SimpleMeterRegistry();
  final List<LogAction> log = new ArrayList<>();
  long sleepsUntilNanos;
  boolean dead;
  boolean lastRanAhead;

  private final LedgerScheduler scheduler;
  private final LedgerWorker worker;
  private final OpenCalls open = new OpenCalls();
  private final List<Call<?>> waitingForView = new ArrayList<>();
  private View view;
  private CampaignQueue queue;
  private boolean serving;

  SimulatedNode(SimulatedDatabase simulated, Recovery.Options options) {
    this.pool = simulated.new Pool();
    this.database = Database.open(pool.dataSource(), simulated);
    this.recovery =
        new Recovery(
            database,
            options,
            meters,
            (action, subject, detail, note) -> log.add(action),
            id -> discardView());
    this.scheduler = new LedgerScheduler(1, simulated);
    this.worker =
        new LedgerWorker(
            scheduler, database, (calls, ranAhead, expired) -> lastRanAhead = ranAhead);
    discardView();
    recovery.round();
  }

  /** Does what an eviction does too. */
  void discardView() {
    if (view != null) {
      view.discard();
      queue.schedule();
    }
    view = new View(CAMPAIGN, new AtomicLong(1 << 20), recovery::isComplete);
    queue = new CampaignQueue(view, scheduler, recovery, waitingForView::add);
  }

  boolean awake() {
    return !dead && database.ticker().nanos() >= sleepsUntilNanos;
  }

  /** Tells whether its worker is in the middle of a batch. */
  boolean serving() {
    return serving;
  }

  void create(Creation creation) {
    recovery.create(creation);
  }

  /** Stops as a deploy would. */
  void stop() {
    recovery.report();
    recovery.close();
    dead = true;
  }

  <R> CompletableFuture<R> submit(Command<R> command) {
    Call<R> call = new Call<>(command, database.ticker().nanos(), null, (done, answer) -> {});
    open.add(call);
    waitingForView.add(call);
    return call.future();
  }

  /** Looks at the campaign, as the poll does. */
  void look() {
    new Loader(view, database, recovery, Runnable::run, this).refresh();
  }

  /** Gives each of the node's threads a turn. */
  void step() {
    recovery.round();
    serve();
  }

  void serve() {
    if (view.seen() == null && !waitingForView.isEmpty()) {
      look();
    }
    if (view.seen() != null) {
      queue.add(List.copyOf(waitingForView));
      waitingForView.clear();
    }
    queue.watch(database.ticker().nanos());
    open.watch(database.ticker().nanos());
    if (!serving) {
      serving = true;
      for (CampaignQueue next = scheduler.next(); next != null; next = scheduler.next()) {
        worker.serve(next);
      }
      serving = false;
    }
  }

  double changes(String outcome) {
    return meters.get("doorbuster.lost.commits").tag("outcome", outcome).counter().count();
  }

  @Override
  public void loaded(boolean whole) {}

  @Override
  public void failed(long sentNanos, RuntimeException failure) {
    waitingForView.forEach(call -> call.fail(failure));
    waitingForView.clear();
  }

  @Override
  public void close() {
    database.close();
  }
}
