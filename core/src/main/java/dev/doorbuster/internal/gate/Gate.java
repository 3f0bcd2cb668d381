package dev.doorbuster.internal.gate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.doorbuster.internal.call.Call;
import dev.doorbuster.internal.call.Stage;
import dev.doorbuster.internal.ledger.CampaignQueue;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Refusal;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.redis.RedisLink;
import dev.doorbuster.internal.rules.Command;
import dev.doorbuster.internal.view.Verdict;
import dev.doorbuster.internal.view.View;
import dev.doorbuster.limit.Rule;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * One campaign's gate on this node. One script call is in flight at a time and takes all that has
 * arrived, so a lone request goes at once and batches grow under load.
 *
 * <p>It has no thread. Whoever sets {@code busy} runs it and owns its plain fields: a caller, the
 * timer, or the I/O thread that brings a reply.
 */
public final class Gate {
  private static final int REQUESTS_MAX = 512;
  private static final int SETTLEMENTS_MAX = 512;
  private static final int RETRIES_PER_ITEM_MIN = 8;
  private static final long TICK_MILLIS = 10;
  private static final long PARKED_NANOS_MAX = MILLISECONDS.toNanos(500);

  /** A Redis that is slow, or given a long time-out, is gone around before the deadline is near. */
  private static final long PATIENCE_NANOS = MILLISECONDS.toNanos(2000);

  private record Flight(CompletableFuture<byte[]> reply, long sentNanos) {}

  private final GateServices shared;
  private final View view;
  private final Runnable refresh;
  private final CampaignQueue queue;
  private final String prefix;
  private final long node = ThreadLocalRandom.current().nextLong(1L << 52);
  private final Queue<GateRequest> arrivals = new ConcurrentLinkedQueue<>();
  private final Queue<ItemShare> unsettled = new ConcurrentLinkedQueue<>();
  private final AtomicBoolean busy = new AtomicBoolean();
  private final AtomicBoolean armed = new AtomicBoolean();
  private volatile boolean tickDue;
  private volatile @Nullable Flight flight;

  private final Map<Integer, ItemShare> slots = new HashMap<>();
  private final Deque<ItemShare> withParked = new ArrayDeque<>();
  private long calls;

  public Gate(
      GateServices shared, View view, long campaignNo, Runnable refresh, CampaignQueue queue) {
    this.shared = shared;
    this.view = view;
    this.refresh = refresh;
    this.queue = queue;
    this.prefix = "doorbuster:{" + shared.ledgerId() + "." + campaignNo + "}:";
  }

  /** Takes a purchase on towards the ledger. The view must have a picture. */
  public void enter(Call call, long nanos, boolean wantsUnits) {
    GateRequest request = new GateRequest(call, nanos);
    Rule rule = snapshot().settings().rateLimit();
    RedisLink link = shared.link();
    if (link == null || !link.up() || (rule == null && !wantsUnits)) {
      if (payLocally(request, rule)) {
        queue.add(List.of(call));
      }
      return;
    }
    long wait = rule == null ? 0 : shared.refusedKeys().waitMillis(rateKey(request));
    if (wait > 0) {
      refuse(request, wait);
      return;
    }
    arrivals.add(request);
    run();
  }

  /** Gives up on a script call that has taken too long. */
  public void watch(long nanos) {
    Flight current = flight;
    if (current != null && nanos - current.sentNanos > PATIENCE_NANOS) {
      current.reply.cancel(false);
    }
  }

  private void run() {
    while ((tickDue || !arrivals.isEmpty()) && !busy.get() && busy.compareAndSet(false, true)) {
      boolean sent = false;
      try {
        sent = step();
      } finally {
        if (!sent) {
          rest();
        }
      }
    }
  }

  private void rest() {
    if (!withParked.isEmpty() || !unsettled.isEmpty()) {
      arm();
    }
    busy.set(false);
  }

  private void arm() {
    if (!armed.get() && armed.compareAndSet(false, true)) {
      var unused = shared.timer().schedule(this::tick, TICK_MILLIS, MILLISECONDS);
    }
  }

  private void tick() {
    armed.set(false);
    tickDue = true;
    run();
  }

  /** Sorts out what is waiting, and tells whether a script call is now in flight. */
  private boolean step() {
    RedisLink link = requireNonNull(shared.link());
    boolean up = link.up();
    long nanos = System.nanoTime();
    Rule rule = snapshot().settings().rateLimit();
    List<GateRequest> asking = new ArrayList<>();
    List<Call> onward = new ArrayList<>();
    if (tickDue) {
      tickDue = false;
      unpark(nanos, up, asking, onward);
    }
    int retries = asking.size();
    for (int taken = retries; taken < REQUESTS_MAX; taken++) {
      GateRequest request = arrivals.poll();
      if (request == null) {
        break;
      }
      sort(request, nanos, up, rule, asking, onward);
    }
    queue.add(onward);
    List<ItemShare> settling = new ArrayList<>();
    while (settling.size() < SETTLEMENTS_MAX && !unsettled.isEmpty()) {
      ItemShare slot = unsettled.remove();
      slot.unsettled.set(false);
      settling.add(slot);
    }
    if (!up || (asking.isEmpty() && settling.isEmpty())) {
      return false;
    }
    CompletableFuture<byte[]> reply = send(link, rule, asking, settling);
    flight = new Flight(reply, nanos);
    var unused = reply.whenComplete((bytes, failure) -> land(asking, retries, rule, bytes));
    return true;
  }

  private void unpark(long nanos, boolean up, List<GateRequest> asking, List<Call> onward) {
    int share = Math.max(RETRIES_PER_ITEM_MIN, REQUESTS_MAX / 2 / Math.max(1, withParked.size()));
    for (int turns = withParked.size(); turns > 0 && asking.size() < REQUESTS_MAX / 2; turns--) {
      ItemShare slot = withParked.removeFirst();
      for (int asked = 0; asked < share && !slot.parked.isEmpty(); ) {
        GateRequest request = slot.parked.removeFirst();
        Object verdict =
            view.judge(
                request.purchase, nanos, queue.size() + onward.size() >= CampaignQueue.BUSY_CALLS);
        if (verdict instanceof Refusal) {
          request.call.answer(verdict);
        } else if (!up
            || verdict == Verdict.ASK_LEDGER
            || nanos - request.arrivedNanos >= PARKED_NANOS_MAX) {
          onward.add(request.call);
        } else {
          asking.add(request);
          asked++;
        }
      }
      slot.listed = false;
      list(slot);
    }
  }

  private void sort(
      GateRequest request,
      long nanos,
      boolean up,
      @Nullable Rule rule,
      List<GateRequest> asking,
      List<Call> onward) {
    Object verdict = view.judge(request.purchase, nanos, queue.busy());
    if (verdict instanceof Refusal) {
      request.call.answer(verdict);
      return;
    }
    if (!up || nanos - request.arrivedNanos > PATIENCE_NANOS) {
      if (payLocally(request, rule)) {
        onward.add(request.call);
      }
      return;
    }
    request.call.reach(Stage.GATE);
    request.paid = rule == null;
    ItemShare slot = verdict == Verdict.ASK_LEDGER ? null : slotOf(request.purchase);
    request.slot = slot;
    request.behindOthers = slot != null && !slot.parked.isEmpty();
    if (request.paid && slot == null) {
      onward.add(request.call);
    } else if (request.paid && slot != null && request.behindOthers) {
      request.behindOthers = false;
      slot.parked.addLast(request);
    } else {
      asking.add(request);
    }
  }

  private CompletableFuture<byte[]> send(
      RedisLink link, @Nullable Rule rule, List<GateRequest> asking, List<ItemShare> settling) {
    calls++;
    GateScriptCall admission = new GateScriptCall(asking.size() + settling.size(), asking.size());
    settling.forEach(slot -> place(slot, admission));
    for (GateRequest request : asking) {
      ItemShare slot = request.behindOthers ? null : request.slot;
      admission.request(
          slot == null ? 0 : place(slot, admission),
          GateRequest.quantity(request.purchase),
          request.paid ? null : rateKey(request));
    }
    if (!asking.isEmpty()) {
      shared.batchSizes().record(asking.size());
    }
    return admission.send(link, prefix, node, calls, rule);
  }

  private int place(ItemShare slot, GateScriptCall admission) {
    if (slot.lastCall != calls) {
      // The ticket is read first: a commit between the two reads is then counted twice, not never.
      long ticket = slot.ticket.get();
      Snapshot campaign = snapshot();
      long available =
          slot.itemNo <= campaign.items().size()
              ? campaign.items().get(slot.itemNo).available()
              : 0;
      slot.lastCall = calls;
      slot.place = admission.item(slot.key, campaign.version(), available, ticket);
    }
    return slot.place;
  }

  /** Acts on a reply, or on the lack of one. The first requests asked were parked before. */
  private void land(
      List<GateRequest> asked, int retries, @Nullable Rule rule, byte @Nullable [] reply) {
    flight = null;
    List<Call> onward = new ArrayList<>(asked.size());
    try {
      if (reply == null || GateScriptCall.answers(reply) != asked.size()) {
        asked.stream()
            .filter(request -> payLocally(request, rule))
            .forEach(request -> onward.add(request.call));
      } else {
        follow(asked, retries, reply, onward);
      }
      queue.add(onward);
    } finally {
      rest();
    }
    run();
  }

  private void follow(List<GateRequest> asked, int retries, byte[] reply, List<Call> onward) {
    Deque<GateRequest> parkedAgain = new ArrayDeque<>();
    boolean gone = false;
    for (int i = 0; i < asked.size(); i++) {
      GateRequest request = asked.get(i);
      ItemShare slot = request.slot;
      long answer = GateScriptCall.answer(reply, i);
      gone |= answer == GateScriptCall.GONE;
      if (answer > 0) {
        shared.refusedKeys().remember(rateKey(request), answer);
        refuse(request, answer);
      } else if (slot == null) {
        onward.add(request.call);
      } else if (answer == GateScriptCall.ADMIT && !request.behindOthers) {
        slot.ticket.addAndGet(GateRequest.quantity(request.purchase));
        request.call.reserve(slot);
        onward.add(request.call);
      } else if (i < retries) {
        parkedAgain.addFirst(request);
      } else {
        request.paid = true;
        request.behindOthers = false;
        slot.parked.addLast(request);
        list(slot);
      }
    }
    for (GateRequest request : parkedAgain) {
      ItemShare slot = requireNonNull(request.slot);
      slot.parked.addFirst(request);
      list(slot);
    }
    if (retries > 0 && parkedAgain.isEmpty() && !withParked.isEmpty()) {
      tickDue = true;
    }
    if (gone) {
      refresh.run();
    }
  }

  private void list(ItemShare slot) {
    if (!slot.listed && !slot.parked.isEmpty()) {
      slot.listed = true;
      withParked.addLast(slot);
    }
  }

  private @Nullable ItemShare slotOf(Command.Purchase purchase) {
    ItemState stock =
        purchase instanceof Command.Buy buy ? snapshot().items().find(buy.request().item()) : null;
    if (stock == null) {
      return null;
    }
    return slots.computeIfAbsent(
        stock.no(),
        no -> new ItemShare(no, (prefix + "item:" + no).getBytes(UTF_8), this::settleSoon));
  }

  private void settleSoon(ItemShare slot) {
    unsettled.add(slot);
    arm();
  }

  /** Applies the rate limit in this process, and tells whether the request may go on. */
  private boolean payLocally(GateRequest request, @Nullable Rule rule) {
    long wait =
        rule == null || request.paid ? 0 : shared.localCounters().take(rateKey(request), rule, 1);
    if (wait > 0) {
      refuse(request, wait);
    }
    return wait == 0;
  }

  private static void refuse(GateRequest request, long waitMillis) {
    request.call.reach(Stage.GATE);
    request.call.answer(Refusal.rateLimited(waitMillis));
  }

  private String rateKey(GateRequest request) {
    return prefix + "user:" + request.purchase.user();
  }

  private Snapshot snapshot() {
    return requireNonNull(view.snapshot());
  }
}
