package dev.doorbuster.internal.engine;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.doorbuster.Campaign;
import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Traffic;
import dev.doorbuster.internal.call.Call;
import dev.doorbuster.internal.call.Stage;
import dev.doorbuster.internal.gate.Gate;
import dev.doorbuster.internal.ledger.CampaignQueue;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.model.TimedSnapshot;
import dev.doorbuster.internal.room.Lobby;
import dev.doorbuster.internal.rules.Command;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.Purchase;
import dev.doorbuster.internal.rules.campaign.Features;
import dev.doorbuster.internal.rules.campaign.TickCommand;
import dev.doorbuster.internal.sql.SqlErrors;
import dev.doorbuster.internal.view.Loader;
import dev.doorbuster.internal.view.Verdict;
import dev.doorbuster.internal.view.View;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Where one campaign's calls arrive on this node. It sends each on: a purchase past the view and
 * through the gate, all else straight to the ledger.
 */
final class CampaignDispatcher implements Call.Listener, Loader.Listener {
  /** The timer comes by every 50 ms, which keeps a wait for the view under half a second. */
  private static final long VIEW_WAIT_NANOS = MILLISECONDS.toNanos(450);

  /** This long after the last call, every answer has been counted. */
  private static final long ANSWERED_NANOS = SECONDS.toNanos(15);

  /** The count of waiting calls, once the dispatcher takes no more. */
  private static final int RETIRED = Integer.MIN_VALUE;

  private final ActiveCampaigns campaigns;
  private final NodeServices services;
  private final View view;
  private final Loader loader;
  private final CampaignQueue queue;
  private final TrafficCounts traffic = new TrafficCounts();
  private final Queue<Call<?>> waitingForView = new ConcurrentLinkedQueue<>();
  private final AtomicInteger waiting = new AtomicInteger();
  private final AtomicBoolean sweeping = new AtomicBoolean();
  private volatile @Nullable Gate gate;
  private volatile @Nullable Lobby lobby;
  private volatile long usedNanos;

  CampaignDispatcher(String id, ActiveCampaigns campaigns, NodeServices services) {
    this.campaigns = campaigns;
    this.services = services;
    this.view = new View(id, services.filterBudgetBytes(), services.recovery()::isComplete);
    this.loader =
        new Loader(view, services.database(), services.recovery(), services.loaders(), this);
    this.queue = new CampaignQueue(view, services.scheduler(), services.recovery(), this::handOver);
    this.usedNanos = services.nanos();
  }

  View view() {
    return view;
  }

  ActiveCampaigns campaigns() {
    return campaigns;
  }

  Traffic traffic() {
    return traffic.read();
  }

  int queued() {
    return queue.size();
  }

  long usedNanos() {
    return usedNanos;
  }

  void used(long nanos) {
    if (nanos - usedNanos > VIEW_WAIT_NANOS) {
      usedNanos = nanos;
    }
  }

  Lobby lobby() {
    Lobby made = lobby;
    if (made != null) {
      return made;
    }
    synchronized (this) {
      made = lobby;
      if (made == null) {
        made =
            new Lobby(
                new ViewLedger(view, campaigns), services.admissions(), ThreadLocalRandom::current);
        lobby = made;
      }
      return made;
    }
  }

  void refresh() {
    loader.refresh();
  }

  /**
   * Accepts a command whose time counts from then, or returns null if this dispatcher has retired.
   * With no executor, no callback may block.
   */
  <R> @Nullable CompletableFuture<R> submit(
      Command<R> command, long nanos, @Nullable Executor callbacks) {
    used(nanos);
    Verdict verdict = Verdict.of(view, command, nanos, queue.busy());
    if (verdict.next() == Verdict.Next.ANSWER) {
      try {
        R answer = answer(command, verdict, nanos);
        count(command, Stage.VIEW, answer);
        return CompletableFuture.completedFuture(answer);
      } catch (DoorbusterException e) {
        return CompletableFuture.failedFuture(e);
      }
    }
    int here = waiting.incrementAndGet();
    if (here < 0) {
      return null;
    }
    DoorbusterException full =
        services.capacity().enter(command.priority(), view.id(), here, queue.behind());
    if (full != null) {
      waiting.decrementAndGet();
      count(command, Stage.VIEW, full);
      return CompletableFuture.failedFuture(full);
    }
    Call<R> call = new Call<>(command, nanos, callbacks, this);
    services.openCalls().add(call);
    route(call, verdict, nanos);
    return call.future();
  }

  private <R> R answer(Command<R> command, Verdict verdict, long nanos) {
    Purchase<R> purchase = command.purchase();
    if (purchase != null) {
      return purchase.refused(requireNonNull(verdict.refusal()));
    }
    TimedSnapshot seen = requireNonNull(view.seen());
    return new Draft(seen.snapshot(), seen.now(nanos)).decide(command);
  }

  private void route(Call<?> call) {
    long nanos = services.nanos();
    if (!call.answered()) {
      route(call, Verdict.of(view, call.command(), nanos, queue.busy()), nanos);
    }
  }

  private <R> void route(Call<R> call, Verdict verdict, long nanos) {
    Snapshot campaign = view.snapshot();
    Command<R> command = call.command();
    if (view.discarded()) {
      handOver(call);
    } else if (verdict.next() == Verdict.Next.ANSWER) {
      try {
        call.answer(answer(command, verdict, nanos));
      } catch (DoorbusterException e) {
        call.fail(e);
      }
    } else if (campaign == null
        || (verdict.next() == Verdict.Next.REFRESH
            && (call.age(nanos) < VIEW_WAIT_NANOS || command.onlyLooks()))) {
      waitingForView.add(call);
      loader.refresh();
      if (view.discarded()) {
        takeWaiting().forEach(this::handOver);
      }
    } else if (command.purchase() != null) {
      gate(campaign).enter(call, nanos, verdict.next() == Verdict.Next.RESERVE);
    } else {
      queue.add(List.of(call));
    }
  }

  /** Sends a call to the dispatcher that has taken this one's place. */
  private void handOver(Call<?> call) {
    CampaignDispatcher next = campaigns.dispatcher(view.id());
    while (next.waiting.incrementAndGet() < 0) {
      campaigns.retire(next);
      next = campaigns.dispatcher(view.id());
    }
    AtomicInteger count = next.waiting;
    var unused = call.future().whenComplete((answer, failure) -> count.decrementAndGet());
    next.route(call);
  }

  /** Gives the view up, once this is no longer among the active campaigns. */
  void discard() {
    view.discard();
    passRefusalsOn();
    takeWaiting().forEach(this::handOver);
    queue.schedule();
  }

  private Gate gate(Snapshot campaign) {
    Gate made = gate;
    if (made != null) {
      return made;
    }
    synchronized (this) {
      made = gate;
      if (made == null) {
        made = new Gate(services.gates(), view, campaign.no(), loader::refresh, queue);
        gate = made;
      }
      return made;
    }
  }

  /** Has the ledger write what is due, step after step, with no request to ask for it. */
  void sweep(TickCommand tick) {
    if (services.capacity().closed()
        || !sweeping.compareAndSet(false, true)
        || waiting.incrementAndGet() < 0) {
      return;
    }
    Call<Campaign> call =
        new Call<>(tick, services.nanos(), null, (done, answer) -> swept(tick, done, answer));
    services.openCalls().add(call);
    route(call);
  }

  private void swept(TickCommand tick, Call<?> call, Object answer) {
    waiting.decrementAndGet();
    sweeping.set(false);
    TimedSnapshot seen = view.seen();
    boolean failed = answer instanceof DoorbusterException e && e.code() != Code.GONE;
    if (!failed
        && call.stage() == Stage.LEDGER
        && seen != null
        && Features.dueAt(seen.snapshot()) <= seen.clock()) {
      sweep(tick);
    }
  }

  @Override
  public void answered(Call<?> call, Object answer) {
    if (call.command().purchase() != null) {
      count(call.command(), call.stage(), answer);
      long age = call.age(services.nanos());
      traffic.time(age);
      services.meters().time(age);
    }
    waiting.decrementAndGet();
    services.capacity().leave();
  }

  private void count(Command<?> command, Stage stage, Object answer) {
    if (command.purchase() != null) {
      int cell = Outcomes.cell(stage, answer);
      traffic.count(cell, answer);
      services.meters().count(cell);
    }
  }

  @Override
  public void loaded(boolean whole) {
    if (whole) {
      services.meters().loaded();
    }
    takeWaiting().forEach(this::route);
  }

  @Override
  public void failed(long sentNanos, RuntimeException failure) {
    DoorbusterException answer = SqlErrors.unavailable(failure);
    boolean unknown = answer.code() == Code.NOT_FOUND;
    if (unknown) {
      campaigns.unknown(view.id(), sentNanos);
    }
    for (Call<?> call : takeWaiting()) {
      // The campaign may have been made between the query and a call that came after it.
      if (unknown && call.age(sentNanos) < 0) {
        route(call);
      } else {
        call.fail(answer);
      }
    }
    if (view.seen() == null) {
      campaigns.retire(this);
    }
  }

  /** Runs every 50 ms, and never blocks. */
  void watch(long nanos) {
    if (waiting.get() > 0 || queue.size() > 0) {
      takeWaiting().forEach(this::route);
      queue.watch(nanos);
    }
    Gate made = gate;
    if (made != null) {
      made.watch(nanos);
    }
    Lobby visited = lobby;
    TimedSnapshot seen = view.seen();
    if (visited != null && seen != null) {
      visited.watch(seen.snapshot(), seen.fresh(nanos), seen.now(nanos));
    }
    if (seen != null && traffic.secondIsOver(seen.now(nanos))) {
      if (nanos - usedNanos < ANSWERED_NANOS) {
        passRefusalsOn();
      }
      traffic.beginSecond(seen.now(nanos));
    }
  }

  /** Gives the refusals since the last time to be saved. A refusal itself only adds to a count. */
  void passRefusalsOn() {
    TimedSnapshot seen = view.seen();
    if (seen != null) {
      long now = seen.now(services.nanos());
      services
          .refusals()
          .add(seen.snapshot(), now, traffic.takeRefusals(seen.snapshot().items(), now));
    }
  }

  private List<Call<?>> takeWaiting() {
    List<Call<?>> calls = new ArrayList<>();
    for (Call<?> call = waitingForView.poll(); call != null; call = waitingForView.poll()) {
      calls.add(call);
    }
    return calls;
  }

  /** Stops taking calls, unless one is waiting, and tells whether it has. */
  boolean retire() {
    return waiting.compareAndSet(0, RETIRED) || waiting.get() < 0;
  }
}
