package dev.doorbuster.internal.gate;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.doorbuster.DoorbusterException;
import dev.doorbuster.internal.call.Call;
import dev.doorbuster.internal.call.Stage;
import dev.doorbuster.internal.ledger.CampaignQueue;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.model.TimedSnapshot;
import dev.doorbuster.internal.redis.RedisLink;
import dev.doorbuster.internal.view.Verdict;
import dev.doorbuster.internal.view.View;
import dev.doorbuster.limit.Rule;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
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
  private static final int LINES_MAX = 512;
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
  private final UserRates rates;
  private final Tickets tickets;
  private final ParkedRequests parked = new ParkedRequests();
  private final long node = ThreadLocalRandom.current().nextLong(1L << 52);
  private final Queue<GateRequest> arrivals = new ConcurrentLinkedQueue<>();
  private final AtomicBoolean busy = new AtomicBoolean();
  private final AtomicBoolean armed = new AtomicBoolean();
  private volatile boolean tickDue;
  private volatile @Nullable Flight flight;
  private long calls;

  public Gate(
      GateServices shared, View view, long campaignNo, Runnable refresh, CampaignQueue queue) {
    this.shared = shared;
    this.view = view;
    this.refresh = refresh;
    this.queue = queue;
    this.prefix = "doorbuster:{" + shared.ledgerId() + "." + campaignNo + "}:";
    this.rates = new UserRates(shared, prefix);
    this.tickets = new Tickets(prefix, this::arm);
  }

  /** Takes a purchase on towards the ledger. The view must have a snapshot. */
  public void enter(Call<?> call, long nanos, boolean wantsUnits) {
    GateRequest request = new GateRequest(call, nanos);
    Rule rule = snapshot().settings().rateLimit();
    RedisLink link = shared.link();
    if (rule != null && request.purchase.cost() > rule.burst()) {
      call.fail(
          DoorbusterException.invalid(
              "count",
              "%s is more than the rate limit ever allows at once, which is %s",
              request.purchase.cost(),
              rule.burst()));
    } else if (link == null || !link.up() || (rule == null && !wantsUnits)) {
      if (rates.payLocally(request, rule)) {
        queue.add(List.of(call));
      }
    } else if (rule == null || rates.mayAsk(request)) {
      arrivals.add(request);
      run();
    }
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
    if (!parked.isEmpty() || !tickets.settled()) {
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
    long nanos = shared.ticker().nanos();
    Rule rule = snapshot().settings().rateLimit();
    List<GateRequest> asking = new ArrayList<>();
    List<Call<?>> onward = new ArrayList<>();
    if (tickDue) {
      tickDue = false;
      asking.addAll(parked.take(LINES_MAX / 2, request -> asksAgain(request, nanos, up, onward)));
    }
    int retries = asking.size();
    for (int lines = asking.stream().mapToInt(GateRequest::lines).sum(); lines < LINES_MAX; ) {
      GateRequest request = arrivals.poll();
      if (request == null) {
        break;
      }
      if (asks(request, nanos, up, rule, onward)) {
        asking.add(request);
      }
      lines += request.lines();
    }
    queue.add(onward);
    List<ItemShare> settling = tickets.takeUnsettled();
    if (!up || (asking.isEmpty() && settling.isEmpty())) {
      return false;
    }
    CompletableFuture<byte[]> reply = send(link, rule, asking, settling, nanos);
    flight = new Flight(reply, nanos);
    var unused = reply.whenComplete((bytes, failure) -> land(asking, retries, rule, bytes));
    return true;
  }

  /** Tells whether Redis is to hear of a parked request again. If not, it has been dealt with. */
  private boolean asksAgain(GateRequest request, long nanos, boolean up, List<Call<?>> onward) {
    boolean ledgerBusy = queue.size() + onward.size() >= CampaignQueue.BUSY_CALLS;
    Verdict verdict = Verdict.of(view, request.purchase, nanos, ledgerBusy);
    if (verdict.refusal() != null) {
      request.call.refuse(verdict.refusal());
      return false;
    }
    if (!up
        || verdict.next() == Verdict.Next.ASK_LEDGER
        || nanos - request.arrivedNanos >= PARKED_NANOS_MAX) {
      onward.add(request.call);
      return false;
    }
    return true;
  }

  /** The same, for a request that has just arrived. */
  private boolean asks(
      GateRequest request, long nanos, boolean up, @Nullable Rule rule, List<Call<?>> onward) {
    Verdict verdict = Verdict.of(view, request.purchase, nanos, queue.busy());
    if (verdict.refusal() != null) {
      request.call.refuse(verdict.refusal());
      return false;
    }
    if (!up || nanos - request.arrivedNanos > PATIENCE_NANOS) {
      if (rates.payLocally(request, rule)) {
        onward.add(request.call);
      }
      return false;
    }
    request.call.reach(Stage.GATE);
    request.paid = rule == null;
    if (verdict.next() != Verdict.Next.ASK_LEDGER) {
      request.shares = tickets.sharesOf(request.purchase, snapshot());
    }
    for (ItemShare share : request.shares) {
      request.behind = share.parked.isEmpty() ? request.behind : share;
    }
    if (request.behind == null && Tickets.plenty(request, requireNonNull(view.seen()), nanos)) {
      tickets.admit(request);
    }
    if (request.paid && request.shares.isEmpty()) {
      onward.add(request.call);
      return false;
    }
    if (request.paid && request.behind != null) {
      parked.parkLast(request, request.behind);
      return false;
    }
    return true;
  }

  private CompletableFuture<byte[]> send(
      RedisLink link,
      @Nullable Rule rule,
      List<GateRequest> asking,
      List<ItemShare> settling,
      long nanos) {
    calls++;
    int lines = asking.stream().mapToInt(GateRequest::lines).sum();
    GateScriptCall script = new GateScriptCall(lines + settling.size(), lines);
    settling.forEach(share -> place(share, script, nanos));
    for (GateRequest request : asking) {
      boolean reserves = request.behind == null && !request.shares.isEmpty();
      script.request(
          reserves ? place(request.shares.get(0), script, nanos) : 0,
          reserves ? request.quantity(0) : 0,
          request.paid ? null : rates.key(request),
          request.purchase.cost());
      for (int line = 1; line < request.lines(); line++) {
        script.furtherLine(place(request.shares.get(line), script, nanos), request.quantity(line));
      }
    }
    if (!asking.isEmpty()) {
      shared.batchSizes().record(asking.size());
    }
    return script.send(link, prefix, node, calls, rule);
  }

  private int place(ItemShare share, GateScriptCall script, long nanos) {
    if (share.lastCall != calls) {
      share.inRedis = true;
      // The ticket is read first: a commit between the two reads is then counted twice, not never.
      long ticket = share.ticket.get();
      TimedSnapshot seen = requireNonNull(view.seen());
      long available = seen.snapshot().onSale(share.itemNo, seen.now(nanos));
      share.lastCall = calls;
      share.place = script.item(share.key, seen.snapshot().version(), available, ticket);
    }
    return share.place;
  }

  /** Acts on a reply, or on the lack of one. The first requests asked were parked before. */
  private void land(
      List<GateRequest> asked, int retries, @Nullable Rule rule, byte @Nullable [] reply) {
    flight = null;
    List<Call<?>> onward = new ArrayList<>(asked.size());
    try {
      if (reply == null
          || GateScriptCall.answers(reply) != asked.stream().mapToInt(GateRequest::lines).sum()) {
        asked.stream()
            .filter(request -> rates.payLocally(request, rule))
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

  private void follow(List<GateRequest> asked, int retries, byte[] reply, List<Call<?>> onward) {
    Deque<Runnable> parkAgain = new ArrayDeque<>();
    boolean gone = false;
    for (int i = 0, at = 0; i < asked.size(); i++) {
      GateRequest request = asked.get(i);
      long answer = GateScriptCall.ADMIT;
      int line = -1;
      while (answer == GateScriptCall.ADMIT && line + 1 < request.lines()) {
        answer = GateScriptCall.answer(reply, at + ++line);
      }
      at += request.lines();
      gone |= answer == GateScriptCall.GONE;
      if (answer > 0) {
        rates.refuse(request, answer);
      } else if (request.behind != null) {
        parked.parkLast(request, request.behind);
      } else if (answer == GateScriptCall.ADMIT) {
        tickets.admit(request);
        onward.add(request.call);
      } else if (i < retries) {
        ItemShare lacking = request.shares.get(line);
        parkAgain.addFirst(() -> parked.parkFirst(request, lacking));
      } else {
        parked.parkLast(request, request.shares.get(line));
      }
    }
    parkAgain.forEach(Runnable::run);
    if (retries > 0 && parkAgain.isEmpty() && !parked.isEmpty()) {
      tickDue = true;
    }
    if (gone) {
      refresh.run();
    }
  }

  private Snapshot snapshot() {
    return requireNonNull(view.snapshot());
  }
}
