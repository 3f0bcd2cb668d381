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
import org.jspecify.annotations.Nullable;

/** The campaigns that are active on this node. */
final class ActiveCampaigns {
  private static final int ATTEMPTS_MAX = 8;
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

  <R> CompletableFuture<R> submit(
      String id, Command<R> command, long nanos, @Nullable Executor callbacks) {
    boolean ofCrowd = command.priority() == Command.Priority.CROWD;
    // A dispatcher can retire just as a call reaches it. Its successor is too new to do the same.
    for (int attempt = 0; attempt < ATTEMPTS_MAX && !services.capacity().closed(); attempt++) {
      CampaignDispatcher dispatcher = open.get(id);
      if (dispatcher == null) {
        Long since = unknownSince.getIfPresent(id);
        if (ofCrowd && since != null && nanos - since < UNKNOWN_NANOS) {
          return CompletableFuture.failedFuture(Errors.noCampaign(id));
        }
        if (ofCrowd && open.size() >= 2 * CROWDED) {
          break;
        }
        dispatcher = dispatcher(id);
      }
      CompletableFuture<R> answer = dispatcher.submit(command, nanos, callbacks);
      if (answer != null) {
        return answer;
      }
      retire(dispatcher);
    }
    return CompletableFuture.failedFuture(
        services.capacity().closed()
            ? Errors.closed()
            : DoorbusterException.of(
                Code.UNAVAILABLE, "this node is serving %s campaigns at once", open.size()));
  }

  /** Puts a campaign that this node has just made into its view. */
  void created(TimedSnapshot seen) {
    Snapshot campaign = seen.snapshot();
    View view = dispatcher(campaign.id()).view();
    view.users().add(0, campaign.version(), List.of());
    view.publish(seen);
    unknownSince.invalidate(campaign.id());
  }

  void unknown(String id, long sinceNanos) {
    unknownSince.put(id, sinceNanos);
  }

  void retire(CampaignDispatcher dispatcher) {
    if (dispatcher.retire() && open.remove(dispatcher.view().id(), dispatcher)) {
      dispatcher.view().users().drop();
    }
  }

  void watch() {
    long nanos = services.nanos();
    services.openCalls().watch(nanos);
    long idleMax = open.size() > CROWDED ? CROWDED_IDLE_NANOS_MAX : IDLE_NANOS_MAX;
    for (CampaignDispatcher dispatcher : open.values()) {
      dispatcher.watch(nanos);
      if (nanos - dispatcher.usedNanos() > idleMax) {
        retire(dispatcher);
      }
    }
  }
}
