package dev.doorbuster.internal.engine;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Traffic;
import dev.doorbuster.internal.call.Call;
import dev.doorbuster.internal.call.Stage;
import dev.doorbuster.internal.gate.Gate;
import dev.doorbuster.internal.ledger.CampaignQueue;
import dev.doorbuster.internal.model.Errors;
import dev.doorbuster.internal.model.Inputs;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.model.TimedSnapshot;
import dev.doorbuster.internal.rules.Command;
import dev.doorbuster.internal.sql.Database;
import dev.doorbuster.internal.view.Loader;
import dev.doorbuster.internal.view.Verdict;
import dev.doorbuster.internal.view.View;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Where one campaign's calls arrive on this node. It bounds them, and sends each on: a purchase
 * past the view and through the gate, all else straight to the ledger.
 */
final class CampaignDispatcher implements Call.Listener, Loader.Listener {
  /** The watchdog comes by every 50 ms, which keeps a wait for the view under half a second. */
  private static final long VIEW_WAIT_NANOS = MILLISECONDS.toNanos(450);

  /** Room that a full crowd leaves for confirms and cancels, and again for operators. */
  private static final int HEADROOM = 1024;

  /** Answered by the view with its picture. It is told from other ticks by its identity. */
  static final Command LOOK = new Command.Tick();

  private final ActiveCampaigns campaigns;
  private final View view;
  private final Loader loader;
  private final CampaignQueue queue;
  private final TrafficCounts traffic = new TrafficCounts();
  private final Queue<Call> waitingForView = new ConcurrentLinkedQueue<>();
  private final AtomicInteger waiting = new AtomicInteger();
  private final AtomicBoolean sweeping = new AtomicBoolean();
  private volatile @Nullable Gate gate;
  private volatile long usedNanos = System.nanoTime();
  private volatile boolean retired;

  CampaignDispatcher(String id, ActiveCampaigns campaigns, NodeServices services) {
    this.campaigns = campaigns;
    this.view = new View(id, services.filterBudgetBytes());
    this.loader = new Loader(view, services.database(), services.loaders(), this);
    this.queue = new CampaignQueue(view, services.scheduler());
  }

  View view() {
    return view;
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

  void refresh() {
    loader.refresh();
  }

  /** Accepts a command whose time counts from then. With no executor, no callback may block. */
  CompletableFuture<Object> submit(Command command, long nanos, @Nullable Executor callbacks) {
    if (nanos - usedNanos > VIEW_WAIT_NANOS) {
      usedNanos = nanos;
    }
    Object verdict = judge(command, nanos);
    if (!(verdict instanceof Verdict)) {
      count(command, Stage.VIEW, verdict);
      return CompletableFuture.completedFuture(verdict);
    }
    int here = waiting.incrementAndGet();
    if (retired) {
      waiting.decrementAndGet();
      return campaigns.submit(view.id(), command, nanos, callbacks);
    }
    DoorbusterException turnedAway = overflow(command, here, campaigns.enter());
    if (turnedAway != null) {
      waiting.decrementAndGet();
      campaigns.leave();
      count(command, Stage.VIEW, turnedAway);
      return CompletableFuture.failedFuture(turnedAway);
    }
    Call call = new Call(command, nanos, callbacks, this);
    route(call, verdict, nanos);
    return call.future();
  }

  /** Returns an answer, or the {@link Verdict} that says where the command goes next. */
  @SuppressWarnings("ReferenceEquality")
  private Object judge(Command command, long nanos) {
    if (command instanceof Command.Purchase purchase) {
      return view.judge(purchase, nanos, queue.busy());
    }
    TimedSnapshot picture = view.picture();
    if (command == LOOK) {
      return picture != null && picture.fresh(nanos) ? picture : Verdict.REFRESH;
    }
    return picture == null ? Verdict.REFRESH : Verdict.ASK_LEDGER;
  }

  private @Nullable DoorbusterException overflow(Command command, int here, int onNode) {
    if (campaigns.closed()) {
      return Errors.closed();
    }
    boolean ofCrowd = command instanceof Command.Purchase || command instanceof Command.Tick;
    int headroom = ofCrowd ? 0 : command instanceof Command.Operation ? 2 * HEADROOM : HEADROOM;
    int queueMax = campaigns.services().queueMax();
    if (here > queueMax + headroom || (ofCrowd && queue.behind())) {
      return full(
          "the queue for " + Inputs.quote(view.id()) + " is full (" + (here - 1) + " waiting)");
    }
    if (onNode > 2 * queueMax + headroom) {
      return full("this node's queues are full (" + (onNode - 1) + " waiting)");
    }
    return ofCrowd && campaigns.services().callbacks().full()
        ? full("this node's queue of callbacks is full")
        : null;
  }

  private static DoorbusterException full(String detail) {
    return new DoorbusterException(Code.UNAVAILABLE, detail);
  }

  @SuppressWarnings("ReferenceEquality")
  private void route(Call call, Object verdict, long nanos) {
    Snapshot campaign = view.snapshot();
    if (!(verdict instanceof Verdict)) {
      call.answer(verdict);
    } else if (campaign == null
        || (verdict == Verdict.REFRESH
            && (call.age(nanos) < VIEW_WAIT_NANOS || call.command() == LOOK))) {
      if (call.age(nanos) >= Database.DEADLINE_NANOS) {
        call.answer(Database.late());
      } else {
        waitingForView.add(call);
        loader.refresh();
      }
    } else if (call.command() instanceof Command.Purchase) {
      gate(campaign).enter(call, nanos, verdict == Verdict.RESERVE);
    } else {
      queue.add(List.of(call));
    }
  }

  private Gate gate(Snapshot campaign) {
    Gate made = gate;
    if (made != null) {
      return made;
    }
    synchronized (this) {
      made = gate;
      if (made == null) {
        made = new Gate(campaigns.services().gates(), view, campaign.no(), loader::refresh, queue);
        gate = made;
      }
      return made;
    }
  }

  /** Has the ledger write what is due, step after step, with no request to ask for it. */
  void sweep() {
    if (campaigns.closed() || !sweeping.compareAndSet(false, true)) {
      return;
    }
    long nanos = System.nanoTime();
    waiting.incrementAndGet();
    if (retired) {
      waiting.decrementAndGet();
      sweeping.set(false);
      return;
    }
    Call call = new Call(new Command.Tick(), nanos, null, this::swept);
    route(call, judge(call.command(), nanos), nanos);
  }

  private void swept(Call call, Object answer) {
    waiting.decrementAndGet();
    sweeping.set(false);
    TimedSnapshot picture = view.picture();
    boolean failed = answer instanceof DoorbusterException e && e.code() != Code.GONE;
    if (!failed
        && call.stage() == Stage.LEDGER
        && picture != null
        && picture.snapshot().dueAt() <= picture.clock()) {
      sweep();
    }
  }

  @Override
  public void answered(Call call, Object answer) {
    if (call.command() instanceof Command.Purchase) {
      count(call.command(), call.stage(), answer);
      long age = call.age(System.nanoTime());
      traffic.time(age);
      campaigns.services().meters().time(age);
    }
    waiting.decrementAndGet();
    campaigns.leave();
  }

  private void count(Command command, Stage stage, Object answer) {
    if (command instanceof Command.Purchase) {
      int cell = Outcomes.cell(stage, answer);
      traffic.count(cell);
      campaigns.services().meters().count(cell);
    }
  }

  @Override
  public void loaded(boolean whole) {
    if (whole) {
      campaigns.services().meters().loaded();
    }
    reconsider();
  }

  @Override
  public void failed(long sentNanos, RuntimeException failure) {
    boolean unknown = failure instanceof DoorbusterException e && e.code() == Code.NOT_FOUND;
    if (unknown) {
      campaigns.unknown(view.id(), sentNanos);
    }
    RuntimeException answer =
        failure instanceof DoorbusterException ? failure : Database.unavailable(failure);
    for (Call call : takeWaiting()) {
      long nanos = System.nanoTime();
      // The campaign may have been made between the query and a call that came after it.
      if (unknown && call.age(sentNanos) < 0) {
        route(call, judge(call.command(), nanos), nanos);
      } else {
        call.answer(answer);
      }
    }
    if (view.picture() == null) {
      campaigns.retire(this);
    }
  }

  /** Runs every 50 ms, and never blocks. */
  void watch(long nanos) {
    if (waiting.get() > 0) {
      reconsider();
      queue.watch(nanos);
    }
    Gate made = gate;
    if (made != null) {
      made.watch(nanos);
    }
  }

  private void reconsider() {
    for (Call call : takeWaiting()) {
      long nanos = System.nanoTime();
      route(call, judge(call.command(), nanos), nanos);
    }
  }

  private List<Call> takeWaiting() {
    List<Call> calls = new ArrayList<>();
    for (Call call = waitingForView.poll(); call != null; call = waitingForView.poll()) {
      calls.add(call);
    }
    return calls;
  }

  /**
   * Stops taking calls, unless one is waiting. A caller who comes too late finds a new dispatcher.
   */
  synchronized boolean retire() {
    if (!retired) {
      retired = true;
      retired = waiting.get() == 0;
    }
    return retired;
  }
}
