package dev.doorbuster.internal.engine;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.doorbuster.Backlog;
import dev.doorbuster.Campaign;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.EventFilter;
import dev.doorbuster.EventHandler;
import dev.doorbuster.Inputs;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.LocalCampaign;
import dev.doorbuster.Lottery;
import dev.doorbuster.Note;
import dev.doorbuster.Page;
import dev.doorbuster.Query;
import dev.doorbuster.Receivers;
import dev.doorbuster.Rehearsal;
import dev.doorbuster.Sale;
import dev.doorbuster.Saved;
import dev.doorbuster.Settings;
import dev.doorbuster.Status;
import dev.doorbuster.Subscription;
import dev.doorbuster.UserRecords;
import dev.doorbuster.WaitingRoom;
import dev.doorbuster.access.AccessKeys;
import dev.doorbuster.internal.access.LedgerKeys;
import dev.doorbuster.internal.async.Callbacks;
import dev.doorbuster.internal.async.Threads;
import dev.doorbuster.internal.async.Ticker;
import dev.doorbuster.internal.call.OpenCalls;
import dev.doorbuster.internal.call.Stage;
import dev.doorbuster.internal.delivery.Subscriptions;
import dev.doorbuster.internal.gate.GateServices;
import dev.doorbuster.internal.heap.HeapShare;
import dev.doorbuster.internal.ledger.LedgerScheduler;
import dev.doorbuster.internal.limit.Limits;
import dev.doorbuster.internal.limit.LocalCounters;
import dev.doorbuster.internal.limit.RefusedKeys;
import dev.doorbuster.internal.model.Errors;
import dev.doorbuster.internal.model.Filter;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.model.TimedSnapshot;
import dev.doorbuster.internal.recovery.Recovery;
import dev.doorbuster.internal.recovery.RecoveryStatus;
import dev.doorbuster.internal.redis.RedisLink;
import dev.doorbuster.internal.rehearsal.LibraryRehearsal;
import dev.doorbuster.internal.rehearsal.WarmUp;
import dev.doorbuster.internal.report.RefusalSaver;
import dev.doorbuster.internal.room.Lobby;
import dev.doorbuster.internal.sql.Database;
import dev.doorbuster.internal.store.CampaignList;
import dev.doorbuster.internal.store.Creation;
import dev.doorbuster.internal.store.UserLookup;
import dev.doorbuster.limit.RateLimits;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running node: its threads and connections, from start to close. */
public final class Engine implements Doorbuster {
  private static final Logger LOG = LoggerFactory.getLogger(Engine.class);
  private static final int LOADER_THREADS = 2;
  private static final long WATCH_MILLIS = 50;

  /** What {@link Doorbuster.Builder} collected. */
  public record Options(
      DataSource ledger,
      @Nullable String redis,
      @Nullable MeterRegistry meterRegistry,
      @Nullable Executor callbackExecutor,
      int ledgerThreads,
      int queueMax,
      long heapBytes,
      Recovery.Options recovery,
      Ticker ticker) {}

  private final Database database;
  private final @Nullable RedisLink link;
  private final ScheduledThreadPoolExecutor timer = threads("timer", 1);
  private final ScheduledThreadPoolExecutor loaders = threads("view", LOADER_THREADS);
  private final ScheduledThreadPoolExecutor polls = threads("poll", 1);
  private final ScheduledThreadPoolExecutor rounds = threads("recovery", 1);
  private final ScheduledThreadPoolExecutor saves = threads("report", 1);
  private final Callbacks ownCallbacks = new Callbacks();
  private final Executor callbacks;
  private final NodeCapacity capacity;
  private final NodeMeters meters;
  private final Recovery recovery;
  private final LedgerScheduler scheduler;
  private final ActiveCampaigns campaigns;
  private final Limits localLimits;
  private final SharedLimits limits;
  private final Subscriptions subscriptions;
  private final LedgerKeys keys;
  private @Nullable WarmUp warmUp;

  private Engine(Options options, Database database, @Nullable RedisLink link) {
    MeterRegistry registry =
        requireNonNullElse(options.meterRegistry, new CompositeMeterRegistry());
    this.database = database;
    database.reportTo(registry);
    this.link = link;
    this.callbacks = requireNonNullElse(options.callbackExecutor, ownCallbacks);
    this.capacity = new NodeCapacity(options.queueMax, ownCallbacks);
    this.meters = new NodeMeters(registry);
    this.keys = new LedgerKeys(database);
    this.recovery =
        new Recovery(database, options.recovery, registry, keys::record, this::discardView);
    this.scheduler = LedgerScheduler.start(database, options.ledgerThreads, meters.commits());
    Ticker rateTicker = database.wallClock().skipping(database.ticker());
    GateServices gates =
        new GateServices(
            link,
            database.ledgerId(),
            options.ticker,
            timer,
            meters.batchSizes(Stage.GATE),
            new LocalCounters(rateTicker),
            new RefusedKeys(rateTicker));
    AtomicLong filterBudgetBytes = new AtomicLong(HeapShare.USER_FILTERS.of(options.heapBytes));
    this.campaigns =
        new ActiveCampaigns(
            new NodeServices(
                database,
                recovery,
                scheduler,
                gates,
                loaders,
                capacity,
                new OpenCalls(),
                meters,
                new RefusalSaver(database),
                new Semaphore(1),
                filterBudgetBytes,
                Lobby.admissions(HeapShare.ROOM_PASSES.of(options.heapBytes)),
                HeapShare.VIEWS.of(options.heapBytes)));
    this.localLimits =
        Limits.sharing(link, database.ledgerId(), registry, rateTicker, options.callbackExecutor);
    this.limits = new SharedLimits(database, localLimits);
    this.subscriptions =
        new Subscriptions(
            database, (id, after, limit) -> campaign(id).events(after, limit), registry);
  }

  public static Doorbuster start(Options options) {
    RedisLink link = options.redis == null ? null : RedisLink.open(options.redis);
    Engine engine;
    try {
      engine =
          new Engine(
              options,
              Database.open(options.ledger, options.ticker, options.recovery.allowLossy()),
              link);
    } catch (RuntimeException e) {
      if (link != null) {
        link.close();
      }
      throw e;
    }
    HeapShare.engineStarted();
    try {
      // No caller waits yet, and a cold JVM on a busy machine can miss a call's deadline.
      engine.database.readAtLength(session -> engine.limits.follow(session, 0));
    } catch (RuntimeException e) {
      engine.close();
      throw e;
    }
    engine.recovery.round();
    var unusedRounds =
        engine.rounds.scheduleWithFixedDelay(
            () -> survive(engine.recovery::round), WATCH_MILLIS, WATCH_MILLIS, MILLISECONDS);
    engine.meters.watch(engine::status, engine.campaigns.all());
    var unusedWatch =
        engine.timer.scheduleWithFixedDelay(
            engine::watch, WATCH_MILLIS, WATCH_MILLIS, MILLISECONDS);
    Poller poller = new Poller(engine.database, engine.campaigns, engine.limits);
    var unusedPoll =
        engine.polls.scheduleWithFixedDelay(
            () -> survive(poller), 0, Poller.PERIOD_MILLIS, MILLISECONDS);
    RefusalSaver refusals = engine.campaigns.services().refusals();
    var unusedSaves =
        engine.saves.scheduleWithFixedDelay(
            () -> survive(refusals::save),
            RefusalSaver.PERIOD_MILLIS,
            RefusalSaver.PERIOD_MILLIS,
            MILLISECONDS);
    return engine;
  }

  /** Work that arrives after the close is dropped: by then, nobody waits for it. */
  private static ScheduledThreadPoolExecutor threads(String job, int count) {
    return new ScheduledThreadPoolExecutor(
        count, Threads.named(job), new ThreadPoolExecutor.DiscardPolicy());
  }

  public TestClock testClock() {
    return new TestClock(database, new Poller(database, campaigns, limits), subscriptions);
  }

  private void discardView(String id) {
    campaigns.discard(id);
  }

  private void watch() {
    survive(campaigns::watch);
  }

  /** A periodic task that throws is never run again. */
  private static void survive(Runnable task) {
    try {
      task.run();
    } catch (RuntimeException | Error e) {
      LOG.error("A round of background work failed", e);
    }
  }

  @Override
  public Saved<Campaign> create(String id, Settings settings, List<ItemSpec> items, Note note) {
    Creation creation =
        new Creation(Inputs.id("campaign", id), settings, List.copyOf(items), requireNonNull(note));
    TimedSnapshot made = recovery.create(creation);
    if (made == null) {
      return new Records.SavedRecord<>(campaign(id).get(), true);
    }
    campaigns.created(made);
    return new Records.SavedRecord<>(made.snapshot().campaign(made.clock()), false);
  }

  @Override
  public LocalCampaign campaign(String id) {
    return new Handle(id, campaigns, callbacks);
  }

  @Override
  public Sale sale(String id) {
    return new Handle(id, campaigns, callbacks);
  }

  @Override
  public Lottery lottery(String id) {
    return new Handle(id, campaigns, callbacks);
  }

  @Override
  public WaitingRoom room(String id) {
    return new RoomHandle(Inputs.id("campaign", id), campaigns, callbacks);
  }

  @Override
  public Page<Campaign> campaigns(Query query) {
    return campaigns("", query);
  }

  @Override
  public Page<Campaign> campaigns(String containing, Query query) {
    Filter.expectOnly(
        query, "campaigns", Filter.CAMPAIGNS, Filter.CAMPAIGN_STATE, Filter.LIVE_FIRST);
    if (containing.length() > 2 * Inputs.NAME_CHARS_MAX
        || containing.chars().anyMatch(Character::isISOControl)) {
      return new Records.PageRecord<>(List.of(), null);
    }
    return database.read(session -> CampaignList.page(session, containing, query));
  }

  @Override
  public UserRecords user(String user, Query query) {
    Inputs.text("user", user);
    Filter.expectOnly(query, "a user's records", Filter.CAMPAIGNS);
    recovery.expectWhole();
    return database.read(session -> UserLookup.read(session, user, query, campaigns::known));
  }

  @Override
  public RateLimits limits() {
    return limits;
  }

  @Override
  public AccessKeys keys() {
    return keys.open();
  }

  @Override
  public Subscription subscribe(String name, EventFilter filter, EventHandler handler) {
    return subscriptions.push(name, filter, Receivers.HANDLER, handler);
  }

  @Override
  public Receivers receivers() {
    return subscriptions;
  }

  @Override
  public List<Backlog> subscriptions() {
    return subscriptions.backlogs();
  }

  @Override
  public void removeSubscription(String name) {
    subscriptions.remove(name);
  }

  @Override
  public void restored() {
    recovery.restored();
  }

  @Override
  public List<String> giveUp(Note note) {
    return recovery.giveUp(requireNonNull(note));
  }

  @Override
  public Status status() {
    Status.Redis redis =
        link == null ? Status.Redis.NONE : link.serving() ? Status.Redis.UP : Status.Redis.DOWN;
    List<Integer> shardsDown = database.shards().down();
    RecoveryStatus rolls = recovery.status();
    return new NodeStatus(
        database.dialect().name(),
        !capacity.closed() && database.up() && rolls.fault() == null,
        redis,
        capacity.waiting(),
        shardsDown,
        shardsDown.isEmpty() ? List.of() : campaignsOn(shardsDown),
        rolls);
  }

  private List<String> campaignsOn(List<Integer> shards) {
    return campaigns.all().stream()
        .flatMap(dispatcher -> Stream.ofNullable(dispatcher.view().snapshot()))
        .filter(campaign -> shards.contains(database.shards().of(campaign.no())))
        .map(Snapshot::id)
        .sorted()
        .toList();
  }

  @Override
  public void rehearse() {
    rehearse(new LibraryRehearsal());
  }

  @Override
  public void rehearse(Rehearsal rehearsal) {
    WarmUp started = new WarmUp(this, requireNonNull(rehearsal));
    synchronized (this) {
      if (capacity.closed()) {
        throw Errors.closed();
      }
      if (warmUp != null) {
        throw DoorbusterException.invalid("rehearse", "was called before on this node");
      }
      warmUp = started;
      started.start();
    }
    started.awaitFirst();
  }

  @Override
  public synchronized void close() {
    if (capacity.closed()) {
      return;
    }
    if (warmUp != null) {
      warmUp.close();
    }
    capacity.drain(database.ticker());
    saveLastRefusals();
    subscriptions.close();
    reportLast();
    keys.close();
    polls.shutdown();
    rounds.shutdown();
    loaders.shutdown();
    scheduler.close();
    timer.shutdownNow();
    stop(saves);
    stop(polls);
    stop(loaders);
    stop(rounds);
    recovery.close();
    HeapShare.engineClosed();
    localLimits.close();
    if (link != null) {
      link.close();
    }
    database.close();
    meters.close();
    ownCallbacks.close();
  }

  /** On another thread, since the pool of a database that has just died may block for a minute. */
  private void reportLast() {
    Future<?> report = rounds.submit(recovery::report);
    while (!report.isDone() && database.up()) {
      LockSupport.parkNanos(MILLISECONDS.toNanos(5));
    }
  }

  private void saveLastRefusals() {
    campaigns.all().forEach(CampaignDispatcher::passRefusalsOn);
    saves.execute(campaigns.services().refusals()::save);
    saves.shutdown();
  }

  /** Lets a query finish, so that its connection is back in the pool when the close returns. */
  private static void stop(ExecutorService threads) {
    try {
      if (!threads.awaitTermination(1, SECONDS)) {
        threads.shutdownNow();
      }
    } catch (InterruptedException e) {
      threads.shutdownNow();
      Thread.currentThread().interrupt();
    }
  }
}
