package dev.doorbuster.internal.engine;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.internal.model.Errors;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.model.TimedSnapshot;
import dev.doorbuster.internal.rules.Command;
import dev.doorbuster.internal.view.View;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The campaigns that are active on this node. */
final class ActiveCampaigns {
  private static final int UNKNOWN_IDS_MAX = 10_000;
  private static final long UNKNOWN_NANOS = MILLISECONDS.toNanos(500);
  private static final long IDLE_NANOS_MAX = MINUTES.toNanos(30);

  /** Above this many, campaigns retire after a second without a call. */
  private static final int CROWDED = 10_000;

  private static final long CROWDED_IDLE_NANOS_MAX = SECONDS.toNanos(1);

  private final NodeServices services;
  private final Map<String, CampaignDispatcher> open = new ConcurrentHashMap<>();
  private final Cache<String, Long> unknownSince =
      Caffeine.newBuilder().executor(Runnable::run).maximumSize(UNKNOWN_IDS_MAX).build();
  private final AtomicInteger waiting = new AtomicInteger();
  private volatile boolean closed;

  ActiveCampaigns(NodeServices services) {
    this.services = services;
  }

  NodeServices services() {
    return services;
  }

  Collection<CampaignDispatcher> all() {
    return open.values();
  }

  @Nullable CampaignDispatcher find(String id) {
    return open.get(id);
  }

  CampaignDispatcher dispatcher(String id) {
    return open.computeIfAbsent(id, absent -> new CampaignDispatcher(absent, this, services));
  }

  /** Returns what this node last knew of a campaign, for a query to start from. */
  @Nullable Snapshot known(String id) {
    CampaignDispatcher dispatcher = open.get(id);
    return dispatcher == null ? null : dispatcher.view().snapshot();
  }

  CompletableFuture<Object> submit(
      String id, Command command, long nanos, @Nullable Executor callbacks) {
    if (closed) {
      return CompletableFuture.failedFuture(Errors.closed());
    }
    CampaignDispatcher dispatcher = open.get(id);
    if (dispatcher == null) {
      Long since = unknownSince.getIfPresent(id);
      boolean ofCrowd = command instanceof Command.Purchase || command instanceof Command.Tick;
      if (ofCrowd && since != null && nanos - since < UNKNOWN_NANOS) {
        return CompletableFuture.failedFuture(Errors.noCampaign(id));
      }
      if (open.size() >= 2 * CROWDED && ofCrowd) {
        return CompletableFuture.failedFuture(
            new DoorbusterException(
                Code.UNAVAILABLE, "this node is serving " + open.size() + " campaigns at once"));
      }
      dispatcher = dispatcher(id);
    }
    return dispatcher.submit(command, nanos, callbacks);
  }

  /** Puts a campaign that this node has just made into its view. */
  void created(TimedSnapshot picture) {
    Snapshot campaign = picture.snapshot();
    View view = dispatcher(campaign.id()).view();
    view.extendFilter(0, campaign.version(), List.of());
    view.publish(picture);
    unknownSince.invalidate(campaign.id());
  }

  void unknown(String id, long sinceNanos) {
    unknownSince.put(id, sinceNanos);
  }

  void retire(CampaignDispatcher dispatcher) {
    if (dispatcher.retire() && open.remove(dispatcher.view().id(), dispatcher)) {
      dispatcher.view().close();
    }
  }

  void watch() {
    long nanos = System.nanoTime();
    long idleMax = open.size() > CROWDED ? CROWDED_IDLE_NANOS_MAX : IDLE_NANOS_MAX;
    for (CampaignDispatcher dispatcher : open.values()) {
      dispatcher.watch(nanos);
      if (nanos - dispatcher.usedNanos() > idleMax) {
        retire(dispatcher);
      }
    }
  }

  /** Counts a call in, and returns how many now wait on the node. */
  int enter() {
    return waiting.incrementAndGet();
  }

  void leave() {
    waiting.decrementAndGet();
  }

  int waiting() {
    return waiting.get();
  }

  boolean closed() {
    return closed;
  }

  /** Turns new calls away, and waits for the others, each of which has a deadline. */
  void drain() {
    closed = true;
    long started = System.nanoTime();
    while (waiting.get() > 0 && System.nanoTime() - started < SECONDS.toNanos(6)) {
      LockSupport.parkNanos(MILLISECONDS.toNanos(2));
    }
  }
}
