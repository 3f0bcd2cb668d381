package dev.doorbuster.internal.engine;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.RoomVisit;
import dev.doorbuster.Settings;
import dev.doorbuster.WaitingRoom;
import dev.doorbuster.internal.async.Deadline;
import dev.doorbuster.internal.model.Errors;
import dev.doorbuster.internal.model.TimedSnapshot;
import dev.doorbuster.internal.rules.campaign.LookCommand;
import dev.doorbuster.internal.rules.room.Prospect;
import dev.doorbuster.internal.rules.room.RoomKeys;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes visits to a campaign's lobby, with the best snapshot that can be had without delay. */
record RoomHandle(String id, ActiveCampaigns campaigns, Executor callbacks) implements WaitingRoom {
  /**
   * A view that was used this lately is being kept fresh, so if it is stale the ledger is in
   * trouble.
   */
  private static final long POLLED_NANOS = SECONDS.toNanos(45);

  private interface Answer<T> {
    CompletableFuture<T> from(CampaignDispatcher dispatcher, TimedSnapshot seen, long nanos);
  }

  @Override
  public CompletionStage<RoomVisit> visit(@Nullable String ticket, @Nullable String joinToken) {
    CompletableFuture<RoomVisit> visit =
        inRoom(
            (dispatcher, seen, nanos) ->
                dispatcher
                    .lobby()
                    .visit(seen.snapshot(), seen.fresh(nanos), seen.now(nanos), ticket, joinToken));
    return visit.isDone()
        ? visit.thenApply(this::count)
        : visit.whenCompleteAsync((answer, failure) -> {}, callbacks).thenApply(this::count);
  }

  private RoomVisit count(RoomVisit visit) {
    campaigns.services().meters().visited(visit.state());
    return visit;
  }

  @Override
  public CompletionStage<Settings> settings() {
    return inRoom((dispatcher, seen, nanos) -> completedFuture(seen.snapshot().settings()));
  }

  @Override
  public CompletionStage<Boolean> admits(@Nullable String pass) {
    return withView(
        (dispatcher, seen, nanos) ->
            completedFuture(Prospect.admits(seen.snapshot(), pass, seen.now(nanos))),
        () -> completedFuture(true));
  }

  /** A campaign that has no room must look like one that does not exist. */
  private <T> CompletableFuture<T> inRoom(Answer<T> answer) {
    Supplier<CompletableFuture<T>> none = () -> CompletableFuture.failedFuture(Errors.noRoom(id));
    return withView(
        (dispatcher, seen, nanos) ->
            RoomKeys.of(seen.snapshot()) != null
                ? answer.from(dispatcher, seen, nanos)
                : seen.fresh(nanos) ? none.get() : unavailable(),
        none);
  }

  private <T> CompletableFuture<T> withView(
      Answer<T> answer, Supplier<CompletableFuture<T>> noCampaign) {
    long nanos = campaigns.services().nanos();
    CampaignDispatcher dispatcher = campaigns.find(id);
    CompletableFuture<T> known =
        dispatcher != null && nanos - dispatcher.usedNanos() < POLLED_NANOS
            ? fromView(answer)
            : null;
    return known != null
        ? known
        : campaigns
            .submit(id, new LookCommand(), nanos, callbacks)
            .handle(
                (looked, failure) ->
                    failure instanceof DoorbusterException e
                        && (e.code() == Code.NOT_FOUND || e.code() == Code.GONE))
            .thenCompose(
                unknown -> {
                  if (unknown) {
                    return noCampaign.get();
                  }
                  CompletableFuture<T> loaded = fromView(answer);
                  return loaded != null ? loaded : RoomHandle.<T>unavailable();
                });
  }

  /** Returns null if this node has no snapshot. */
  private <T> @Nullable CompletableFuture<T> fromView(Answer<T> answer) {
    CampaignDispatcher dispatcher = campaigns.find(id);
    TimedSnapshot seen = dispatcher == null ? null : dispatcher.view().seen();
    if (dispatcher == null || seen == null) {
      return null;
    }
    long nanos = campaigns.services().nanos();
    dispatcher.used(nanos);
    try {
      return answer.from(dispatcher, seen, nanos);
    } catch (DoorbusterException e) {
      return CompletableFuture.failedFuture(e);
    }
  }

  private static <T> CompletableFuture<T> unavailable() {
    return CompletableFuture.failedFuture(Deadline.late());
  }
}
