package dev.doorbuster.internal.delivery;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Receivers;
import dev.doorbuster.internal.delivery.Cursors.Behind;
import dev.doorbuster.internal.delivery.SubscriptionTable.Stored;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/**
 * The pulls of one subscription that wait on this node. One thread looks for batches while there
 * are any, so a hundred of them cost the ledger what one does. What is out is kept in the ledger
 * alone, since the next pull or the acknowledgement may reach another node.
 */
final class Pulls {
  static final Receivers.Batch NOTHING = new Receivers.Batch(List.of(), null);

  private static final int WAITING_MAX = 256;
  private static final int SCAN_ROWS = 50;

  /** How long after its wait a pull ends, even if the ledger has not been searched through. */
  private static final Duration GRACE = Duration.ofMillis(4_500);

  private static final long ATTENDED_MILLIS = 60_000;

  private record Pull(CompletableFuture<Receivers.Batch> answer, long untilNanos) {}

  private record Found(Stored subscription, List<Behind> campaigns) {}

  private final String name;
  private final Services services;
  private final Executor threads;
  private final Deque<Pull> waiting = new ArrayDeque<>();
  private boolean looking;
  private boolean woken;

  /** The campaign that was last looked at. They take turns, so that a busy one starves none. */
  private long turn;

  Pulls(String name, Services services, Executor threads) {
    this.name = name;
    this.services = services;
    this.threads = threads;
  }

  synchronized CompletableFuture<Receivers.Batch> add(Duration wait) {
    waiting.removeIf(pull -> pull.answer.isDone());
    if (waiting.size() == WAITING_MAX) {
      throw DoorbusterException.of(
          Code.UNAVAILABLE, "%s pulls of this subscription are waiting already", WAITING_MAX);
    }
    Pull pull = new Pull(new CompletableFuture<>(), services.nanos() + wait.toNanos());
    waiting.add(pull);
    wake();
    if (!looking) {
      looking = true;
      threads.execute(this::serve);
    }
    return pull.answer.completeOnTimeout(NOTHING, wait.plus(GRACE).toMillis(), MILLISECONDS);
  }

  /** Has the ledger looked at now, and not at the next poll. */
  synchronized void wake() {
    woken = true;
    notifyAll();
  }

  synchronized boolean idle() {
    return !looking;
  }

  void endWaits() {
    unanswered().forEach(pull -> pull.answer.complete(NOTHING));
    wake();
  }

  private synchronized List<Pull> unanswered() {
    waiting.removeIf(pull -> pull.answer.isDone());
    return List.copyOf(waiting);
  }

  private synchronized List<Pull> nextRound() {
    List<Pull> pulls = unanswered();
    looking = !pulls.isEmpty();
    woken = false;
    return pulls;
  }

  private void serve() {
    for (List<Pull> pulls = nextRound(); !pulls.isEmpty(); pulls = nextRound()) {
      try {
        if (!look()) {
          pulls.stream()
              .filter(pull -> services.nanos() - pull.untilNanos >= 0)
              .forEach(pull -> pull.answer.complete(NOTHING));
          rest();
        }
      } catch (RuntimeException | Error | InterruptedException e) {
        pulls.forEach(pull -> pull.answer.completeExceptionally(e));
      }
    }
  }

  private synchronized void rest() throws InterruptedException {
    long now = services.nanos();
    long untilNanos =
        now
            + unanswered().stream()
                .mapToLong(
                    pull -> Math.min(pull.untilNanos - now, services.pace().poll().toNanos()))
                .min()
                .orElse(0);
    while (!woken && untilNanos - services.nanos() > 0) {
      NANOSECONDS.timedWait(this, untilNanos - services.nanos());
    }
  }

  /** Gives each pull a batch while there are some, and tells whether there may be more. */
  private boolean look() {
    Found found =
        services
            .database()
            .read(
                session -> {
                  Stored row = SubscriptionTable.get(session, name).requirePulled(Code.IN_USE);
                  return new Found(
                      row, Cursors.behind(session, row.recipient(), row.now(), turn, SCAN_ROWS));
                });
    Stored row = found.subscription;
    if (row.owner() != null && row.attended()) {
      // It was moved here, and the node that delivered it has yet to notice.
      return false;
    }
    if (row.leaseUntil() - row.now() < ATTENDED_MILLIS / 2) {
      services.table().attend(name, row.now() + ATTENDED_MILLIS);
    }
    // A look that began past the first campaign has not seen them all.
    boolean more = turn != 0;
    for (Behind from : found.campaigns) {
      if (unanswered().isEmpty()) {
        return true;
      }
      turn = from.campaignNo();
      more |= offer(row, from);
    }
    turn = found.campaigns.size() < SCAN_ROWS ? 0 : turn;
    return more;
  }

  /** Tells whether the campaign had events. */
  private boolean offer(Stored row, Behind from) {
    NextEvents batch;
    try {
      batch = NextEvents.read(services.feed(), row.filter(), from, from.pulledSeq());
    } catch (DoorbusterException e) {
      // One campaign that cannot be read must not fail the pulls of the others.
      services.table().failed(name, Stored::pulled, from.campaignNo(), e.getMessage());
      return false;
    }
    if (batch == null) {
      return false;
    }
    if (batch.events().isEmpty()) {
      services
          .cursors()
          .advance(
              name, now -> now.pulled() && now.filter().equals(row.filter()), from, batch.upTo());
      return true;
    }
    Duration toAcknowledge = services.pace().toAcknowledge();
    Receipt receipt = services.cursors().hand(row, from, batch, toAcknowledge);
    if (receipt == null) {
      return true;
    }
    if (from.pulledSeq() != 0) {
      services.meters().count(name, false);
      services
          .table()
          .failed(
              name,
              Stored::pulled,
              from.campaignNo(),
              "a batch was pulled, and not acknowledged within "
                  + toAcknowledge.toSeconds()
                  + " s");
    }
    Receivers.Batch answer = new Receivers.Batch(batch.events(), receipt.text());
    if (unanswered().stream().noneMatch(pull -> pull.answer.complete(answer))) {
      services.cursors().takeBack(name, receipt);
    }
    return true;
  }
}
