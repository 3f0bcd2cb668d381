package dev.doorbuster.internal.room;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.RoomVisit;
import dev.doorbuster.internal.model.Phase;
import dev.doorbuster.internal.model.Seed;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.Command;
import dev.doorbuster.internal.rules.room.Admission;
import dev.doorbuster.internal.rules.room.AdmitCommand;
import dev.doorbuster.internal.rules.room.Histogram;
import dev.doorbuster.internal.rules.room.Line;
import dev.doorbuster.internal.rules.room.Prospect;
import dev.doorbuster.internal.rules.room.RoomKeys;
import dev.doorbuster.internal.rules.room.Ticket;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * One room on one node. It answers from a snapshot, and sends a visit to the ledger only if there
 * seems to be a place for it, or it may have a pass that this node has not seen. Both are bounded,
 * so no flood of visits can fill the queue that claims use.
 */
public final class Lobby {
  private static final long ROUND_MILLIS = 200;

  /**
   * Reports go on for this long after the last visit, since they let the cursor pass the last
   * joins.
   */
  private static final long REPORTING_MILLIS = 4000;

  private static final int KNOWN_BYTES = 256;
  private static final int LOOKUPS_MAX = 256;
  private static final int ADMISSIONS_MAX = 2048;

  /** Up to this many items, the stock is counted again for every snapshot. */
  private static final int RECOUNTED_ITEMS_MAX = 64;

  /** What a lobby needs of its node. */
  public interface Ledger {
    /** No callback of the result may block. */
    <R> CompletableFuture<R> submit(Command<R> command);

    @Nullable Snapshot snapshot();

    /**
     * Returns a test that is false only for names with no rows, or null if none covers the version.
     */
    @Nullable Predicate<String> filter(long version);
  }

  /** The key of a known admission. All of a node's lobbies share one cache. */
  public record Known(long lobby, String ticket) {}

  private record Counted(Prospect.Stock stock, long at) {}

  private final Ledger ledger;
  private final Cache<Known, Admission> admissions;
  private final Supplier<RandomGenerator> random;
  private final long node;
  private final Joins joins = new Joins();
  private final Front front = new Front();
  private final Map<String, CompletableFuture<Optional<Admission>>> asking =
      new ConcurrentHashMap<>();
  private final AtomicInteger entering = new AtomicInteger();
  private final AtomicInteger lookingUp = new AtomicInteger();
  private final AtomicBoolean reporting = new AtomicBoolean();
  private volatile @Nullable Prospect prospect;
  private volatile @Nullable Counted counted;
  private volatile long visitedAt;
  private long roundAt;
  private long reportedAt;

  public Lobby(
      Ledger ledger, Cache<Known, Admission> admissions, Supplier<RandomGenerator> random) {
    this.ledger = ledger;
    this.admissions = admissions;
    this.random = random;
    this.node = random.get().nextInt(Integer.MAX_VALUE);
  }

  /** Returns a node's cache of admissions, which spares the ledger the visits that repeat one. */
  public static Cache<Known, Admission> admissions(long bytes) {
    return Caffeine.newBuilder().executor(Runnable::run).maximumSize(bytes / KNOWN_BYTES).build();
  }

  /**
   * Answers a visit to a campaign that has a room. Unless the snapshot is fresh, nothing waits for
   * the ledger.
   */
  public CompletableFuture<RoomVisit> visit(
      Snapshot campaign,
      boolean fresh,
      long now,
      @Nullable String text,
      @Nullable String joinToken) {
    RoomKeys keys = prospect(campaign, now).keys();
    Seed.Hasher key = keys.ticketKey().threadsHasher();
    boolean needsToken = requireNonNull(campaign.settings().room()).joinToken();
    if (text == null) {
      return visit(
          campaign,
          fresh,
          now,
          needsToken
              ? Ticket.ofUser(
                  key, JoinTokens.user(keys.passKey(), campaign.id(), joinToken, now), now)
              : Ticket.anonymous(key, random.get().nextLong(), now),
          true);
    }
    Ticket ticket = Ticket.read(key, text);
    if (ticket == null) {
      throw DoorbusterException.invalid(
          "ticket", "is damaged, or is not from this room: join again without it");
    }
    // A token is judged as of the joining, since an app may go on sending it.
    if (needsToken
        && joinToken != null
        && !ticket
            .id()
            .equals(
                Ticket.ofUser(
                        key,
                        JoinTokens.user(
                            keys.passKey(), campaign.id(), joinToken, ticket.joinedAt()),
                        now)
                    .id())) {
      throw DoorbusterException.invalid("ticket", "is not that user's: join again without it");
    }
    return visit(campaign, fresh, now, ticket, false);
  }

  /** The same, for a ticket that is known to be genuine. */
  public CompletableFuture<RoomVisit> visit(
      Snapshot campaign, boolean fresh, long now, Ticket ticket, boolean isNew) {
    Prospect seen = prospect(campaign, now);
    if (Math.abs(now - visitedAt) > ROUND_MILLIS) {
      visitedAt = now;
    }
    long rank = ticket.rank(seen.keys().cutoff());
    Predicate<String> filter = ledger.filter(campaign.version());
    boolean mayHavePass =
        seen.keys().opened() && (filter == null || filter.test(Admission.filterName(ticket.id())));
    if (mayHavePass) {
      Admission known = admissions.getIfPresent(new Known(node, ticket.id()));
      if (known != null && known.belongsTo(ticket)) {
        return completedFuture(seen.tell(ticket, known, now));
      }
      // A user who is in line for a second pass has nothing new to find before being called.
      mayHavePass = known == null || seen.called(rank) || isNew;
    }
    boolean itsTurn = itsTurn(seen, rank, isNew, now);
    boolean opens = !seen.keys().opened() && now >= seen.keys().cutoff();
    CompletableFuture<Optional<Admission>> answer =
        fresh && campaign.phase() != Phase.ENDED && (itsTurn || mayHavePass || opens)
            ? ask(ticket, itsTurn)
            : null;
    if (answer == null) {
      return completedFuture(keepWaiting(seen, ticket, isNew, now));
    }
    return answer.thenApply(
        found -> {
          Snapshot latest = ledger.snapshot();
          Prospect after =
              latest == null || RoomKeys.of(latest) == null ? seen : prospect(latest, now);
          return found
              .filter(admission -> admission.belongsTo(ticket))
              .map(admission -> after.tell(ticket, admission, now))
              .orElseGet(() -> keepWaiting(after, ticket, isNew, now));
        });
  }

  private boolean itsTurn(Prospect seen, long rank, boolean isNew, long now) {
    if (seen.called(rank)) {
      return Math.max(front.ahead(rank), entering.get()) < seen.free(now);
    }
    return isNew
        && rank >= Ticket.EARLY_RANKS
        && joins.ahead(rank) + front.ahead(rank) + entering.get() < seen.spare(now);
  }

  /** Returns null if too many are being asked about. Visits with one ticket share an answer. */
  private @Nullable CompletableFuture<Optional<Admission>> ask(Ticket ticket, boolean itsTurn) {
    CompletableFuture<Optional<Admission>> shared = asking.get(ticket.id());
    AtomicInteger underWay = itsTurn ? entering : lookingUp;
    if (shared != null || underWay.get() >= (itsTurn ? ADMISSIONS_MAX : LOOKUPS_MAX)) {
      return shared;
    }
    CompletableFuture<Optional<Admission>> answer = new CompletableFuture<>();
    shared = asking.putIfAbsent(ticket.id(), answer);
    if (shared != null) {
      return shared;
    }
    underWay.incrementAndGet();
    // After a failure the visitor waits on. If the commit took place, a later visit finds its pass.
    var unused =
        ledger
            .submit(new AdmitCommand(ticket, itsTurn))
            .exceptionally(failure -> Optional.empty())
            .thenAccept(
                found -> {
                  found.ifPresent(
                      admission -> admissions.put(new Known(node, ticket.id()), admission));
                  underWay.decrementAndGet();
                  asking.remove(ticket.id());
                  answer.complete(found);
                });
    return answer;
  }

  private RoomVisit keepWaiting(Prospect seen, Ticket ticket, boolean isNew, long now) {
    long rank = ticket.rank(seen.keys().cutoff());
    boolean called = seen.called(rank);
    RoomVisit visit =
        seen.tell(
            ticket, called ? front.ahead(rank) : joins.ahead(rank), now, random.get().nextDouble());
    if (visit.state() != RoomVisit.State.ENDED) {
      if (isNew) {
        joins.add(rank);
      }
      if (called) {
        front.add(
            ticket.id(),
            rank,
            now + Math.min(visit.retryAfter().toMillis(), Prospect.RETRY_MILLIS_MIN));
      }
    }
    return visit;
  }

  /** Returns what a snapshot of a campaign that has a room means now. */
  public Prospect prospect(Snapshot campaign, long now) {
    Prospect known = prospect;
    if (known != null && known.isOf(campaign) && Math.abs(now - known.at()) < ROUND_MILLIS) {
      return known;
    }
    Counted stock = counted;
    if (stock == null
        || campaign.items().size() <= RECOUNTED_ITEMS_MAX
        || Math.abs(now - stock.at) >= ROUND_MILLIS) {
      stock = new Counted(Prospect.Stock.of(campaign, now), now);
      counted = stock;
    }
    known = new Prospect(campaign, stock.stock, now);
    prospect = known;
    return known;
  }

  /** Keeps the counts in order, and reports them when it is time. For one thread, often. */
  public void watch(Snapshot campaign, boolean fresh, long now) {
    if (Math.abs(now - roundAt) < ROUND_MILLIS) {
      return;
    }
    roundAt = now;
    Predicate<String> filter = ledger.filter(campaign.version());
    joins.round();
    front.round(now, ticket -> filter != null && filter.test(Admission.filterName(ticket)));
    boolean wanted =
        RoomKeys.of(campaign) != null
            && campaign.phase() != Phase.ENDED
            && (!joins.isEmpty() || now - visitedAt < REPORTING_MILLIS);
    if (fresh
        && wanted
        && Math.abs(now - reportedAt) >= Line.REPORT_MILLIS
        && reporting.compareAndSet(false, true)) {
      reportedAt = now;
      Histogram taken = joins.take();
      var unused =
          ledger
              .submit(new Line.CountCommand(node, taken, front.ready(now)))
              .whenComplete(
                  (done, failure) -> {
                    if (failure != null) {
                      joins.putBack(taken);
                    }
                    reporting.set(false);
                  });
    }
  }
}
