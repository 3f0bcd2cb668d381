package dev.doorbuster.internal.engine;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.internal.call.Call;
import dev.doorbuster.internal.model.Errors;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.model.TimedSnapshot;
import dev.doorbuster.internal.recovery.RecoveryPending;
import dev.doorbuster.internal.rules.Command;
import dev.doorbuster.internal.view.View;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The campaigns that are active on this node. */
final class ActiveCampaigns {
  private static final int ATTEMPTS_MAX = 8;
  private static final int UNKNOWN_IDS_MAX = 10_000;
  private static final long UNKNOWN_NANOS = MILLISECONDS.toNanos(500);
  private static final long IDLE_NANOS_MAX = MINUTES.toNanos(30);

  /** With its last attempt, a read that waits this long for a repair still ends in five seconds. */
  private static final long BARRED_READ_NANOS = MILLISECONDS.toNanos(800);

  /** Above this many, campaigns retire after a second without a call. */
  private static final int CROWDED = 10_000;

  private static final long CROWDED_IDLE_NANOS_MAX = SECONDS.toNanos(1);

  /** Above this many ids that are being looked up one by one, all ids are listed at once. */
  private static final int LOOKUPS_MAX = 32;

  private static final int AWAITING_IDS_MAX = 65_536;

  private final NodeServices services;
  private final CampaignIds ids;
  private final Set<String> lookups = ConcurrentHashMap.newKeySet();
  private final AtomicInteger awaitingIds = new AtomicInteger();
  private final Map<String, CampaignDispatcher> open = new ConcurrentHashMap<>();
  private final Cache<String, Long> unknownSince =
      Caffeine.newBuilder().executor(Runnable::run).maximumSize(UNKNOWN_IDS_MAX).build();

  ActiveCampaigns(NodeServices services) {
    this.services = services;
    this.ids = new CampaignIds(services.database(), services.loaders());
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

  /** Returns a snapshot for a query to start from, if the ledger was just seen to hold it. */
  @Nullable Snapshot known(String id) {
    CampaignDispatcher dispatcher = open.get(id);
    TimedSnapshot seen = dispatcher == null ? null : dispatcher.view().seen();
    return seen != null
            && seen.fresh(services.nanos())
            && !services.recovery().bars(seen.snapshot())
        ? seen.snapshot()
        : null;
  }

  /** Reads from one moment of the ledger, starting from what this node knows of the campaign. */
  <T> T read(String id, CampaignReads.Reading<T> reading) {
    long started = services.nanos();
    while (true) {
      CampaignDispatcher dispatcher = open.get(id);
      Snapshot base = dispatcher == null ? null : dispatcher.view().snapshot();
      try {
        return services
            .database()
            .read(
                session -> {
                  TimedSnapshot seen = services.recovery().readWhole(session, id, base);
                  return reading.of(session, seen.with(seen.snapshot().live()));
                });
      } catch (RecoveryPending e) {
        if (services.nanos() - started > BARRED_READ_NANOS) {
          throw RecoveryPending.answer();
        }
        LockSupport.parkNanos(BARRED_READ_NANOS / 10);
      }
    }
  }

  <R> CompletableFuture<R> submit(
      String id, Command<R> command, long nanos, @Nullable Executor callbacks) {
    if (open.containsKey(id) || command.priority() == Command.Priority.OPERATOR) {
      return dispatch(id, command, nanos, callbacks);
    }
    // What follows a grant must find a campaign however new it is.
    boolean ofCrowd = command.priority() == Command.Priority.CROWD;
    Long since = unknownSince.getIfPresent(id);
    if (ofCrowd && since != null && nanos - since < UNKNOWN_NANOS) {
      return CompletableFuture.failedFuture(Errors.noCampaign(id));
    }
    CampaignIds.Listing listing = ids.since(nanos - UNKNOWN_NANOS);
    if (listing != null && listing.mayHave(id)) {
      return dispatch(id, command, nanos, callbacks);
    }
    if (listing != null && ofCrowd) {
      ids.used(listing, nanos);
      return CompletableFuture.failedFuture(Errors.noCampaign(id));
    }
    if (listing == null && lookups.size() < LOOKUPS_MAX) {
      lookups.add(id);
      return dispatch(id, command, nanos, callbacks);
    }
    return afterListing(id, command, nanos, callbacks);
  }

  private <R> CompletableFuture<R> afterListing(
      String id, Command<R> command, long nanos, @Nullable Executor callbacks) {
    if (awaitingIds.incrementAndGet() > AWAITING_IDS_MAX) {
      awaitingIds.decrementAndGet();
      return CompletableFuture.failedFuture(
          DoorbusterException.of(
              Code.UNAVAILABLE, "this node's queues are full (%s waiting)", AWAITING_IDS_MAX));
    }
    // This call only waits. Once the campaign is found, the one that is dispatched has the
    // deadline.
    Call<R> waiting =
        new Call<>(command, nanos, callbacks, (call, answer) -> awaitingIds.decrementAndGet());
    services.openCalls().add(waiting);
    var unused =
        ids.next()
            .thenAccept(
                listing -> {
                  if (!listing.mayHave(id)) {
                    waiting.fail(Errors.noCampaign(id));
                  } else if (waiting.startCommit(services.nanos())) {
                    var unusedAnswer =
                        dispatch(id, command, nanos, null)
                            .whenComplete(
                                (answer, failure) -> {
                                  if (failure == null) {
                                    waiting.answer(answer);
                                  } else {
                                    waiting.fail((RuntimeException) failure);
                                  }
                                });
                  }
                });
    return waiting.future();
  }

  private <R> CompletableFuture<R> dispatch(
      String id, Command<R> command, long nanos, @Nullable Executor callbacks) {
    boolean ofCrowd = command.priority() == Command.Priority.CROWD;
    // A dispatcher can retire just as a call reaches it. Its successor is too new to do the same.
    for (int attempt = 0; attempt < ATTEMPTS_MAX && !services.capacity().closed(); attempt++) {
      CampaignDispatcher dispatcher = open.get(id);
      if (dispatcher == null) {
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

    Snapshot known = dispatcher(campaign.id()).view().snapshot();
    if (known != null && known.position().birth() != campaign.position().birth()) {
      discard(campaign.id());
    }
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
      dispatcher.passRefusalsOn();
    }
  }

  /** Forgets a campaign's view. Its waiting calls go on to a new one. */
  void discard(String id) {
    CampaignDispatcher dispatcher = open.remove(id);
    if (dispatcher != null) {
      dispatcher.discard();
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
    lookups.removeIf(
        id -> {
          CampaignDispatcher dispatcher = open.get(id);
          return dispatcher == null || dispatcher.view().seen() != null;
        });
    ids.forgetBefore(nanos - UNKNOWN_NANOS);
    evict(nanos);
  }

  /**
   * Retires the campaigns that were used longest ago, until the views fit their share of the heap.
   */
  private void evict(long nanos) {
    long excess = viewBytes() - services.viewBytesMax();
    if (excess <= 0) {
      return;
    }
    // Sorting by a copy, since calls move the times while the sort runs.
    List<Map.Entry<Long, CampaignDispatcher>> idlestFirst =
        open.values().stream()
            .map(dispatcher -> Map.entry(dispatcher.usedNanos() - nanos, dispatcher))
            .sorted(Map.Entry.comparingByKey())
            .toList();
    for (int i = 0; i < idlestFirst.size() - 1 && excess > 0; i++) {
      CampaignDispatcher dispatcher = idlestFirst.get(i).getValue();
      retire(dispatcher);
      excess -= open.get(dispatcher.view().id()) == dispatcher ? 0 : dispatcher.view().bytes();
    }
  }

  private long viewBytes() {
    return open.values().stream().mapToLong(dispatcher -> dispatcher.view().bytes()).sum();
  }
}
