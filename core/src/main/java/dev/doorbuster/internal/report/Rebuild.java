package dev.doorbuster.internal.report;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.doorbuster.Adjustment;
import dev.doorbuster.Campaign;
import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Event;
import dev.doorbuster.Item;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.async.Deadline;
import dev.doorbuster.internal.model.ClaimRecord;
import dev.doorbuster.internal.model.EventType;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Items;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.model.TimedSnapshot;
import dev.doorbuster.internal.sql.Database;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.store.ItemReports;
import dev.doorbuster.internal.store.PulseTable;
import dev.doorbuster.internal.store.PulseTable.Beat;
import dev.doorbuster.internal.store.Spans;
import dev.doorbuster.internal.store.events.EventFeed;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/**
 * Works out the timeline and the times of selling out of a campaign that began under format 1 or 2,
 * from its events. The beat of its creation is written last, and says that it has been done. Until
 * then any node can start again, since every write is safe to repeat.
 */
public final class Rebuild {
  private static final int PAGE_EVENTS = 1000;
  private static final int WAIT_SECONDS_MAX = 3;

  private final Snapshot campaign;

  /** From this second on, the campaign has kept its own beats. */
  private final long endSecond;

  private final List<Beat> beats = new ArrayList<>();
  private final Map<Integer, Long> newlySoldOut = new TreeMap<>();
  private final Set<Integer> soldOut = new HashSet<>();
  private Items items = Items.NONE;
  private Settings settings;
  private long second;

  private Rebuild(Snapshot campaign, long endSecond) {
    this.campaign = campaign;
    this.endSecond = endSecond;
    this.settings = campaign.settings();
    this.second = campaign.createdAt() / 1000;
  }

  /** Runs what a look at the ledger finds needed. A node runs one at a time, in its turn. */
  public static void ifNeeded(Database database, Semaphore turn, Supplier<Optional<Rebuild>> look) {
    if (look.get().isEmpty()) {
      return;
    }
    try {
      if (!turn.tryAcquire(WAIT_SECONDS_MAX, SECONDS)) {
        throw DoorbusterException.of(
            Code.UNAVAILABLE, "this node is still working out the report of an older campaign");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Deadline.late();
    }
    try {
      look.get().ifPresent(rebuild -> rebuild.run(database));
    } finally {
      turn.release();
    }
  }

  public static Optional<Rebuild> needed(Session session, TimedSnapshot seen) throws SQLException {
    Snapshot campaign = seen.snapshot();
    Beat first = PulseTable.firstFrom(session, campaign.no(), 0);
    if (first != null && first.second() <= campaign.createdAt() / 1000) {
      return Optional.empty();
    }
    Beat own = PulseTable.firstNotRebuilt(session, campaign.no());
    return Optional.of(new Rebuild(campaign, own == null ? Long.MAX_VALUE : own.second()));
  }

  /** Takes as long as the campaign is large, in short transactions. */
  private void run(Database database) {
    for (long seq = 0; ; ) {
      long after = seq;
      List<Event> events =
          database
              .read(
                  session -> {
                    session.enter(campaign.no());
                    return EventFeed.after(session, campaign, after, PAGE_EVENTS);
                  })
              .stream()
              .takeWhile(event -> event.at().getEpochSecond() < endSecond)
              .toList();
      if (events.isEmpty()) {
        break;
      }
      events.forEach(this::apply);
      save(database);
      seq = events.get(events.size() - 1).seq();
    }
    beats.add(new Beat(campaign.createdAt() / 1000, Spans.LONGEST, 0, 0, true));
    save(database);
  }

  private void save(Database database) {
    if (!beats.isEmpty() || !newlySoldOut.isEmpty()) {
      database.writeIdempotently(
          session -> {
            session.enter(campaign.no());
            ItemReports.soldOut(session, campaign.no(), newlySoldOut);
            PulseTable.addRebuilt(session, campaign.no(), beats);
            return true;
          });
      beats.clear();
      newlySoldOut.clear();
    }
  }

  private void apply(Event event) {
    long at = event.at().getEpochSecond();
    if (at > second) {
      long available = items.available(settings, at * 1000 - 1);
      beats.add(new Beat(at, Spans.begun(second, at), items.claims(), available, true));
      second = at;
    }
    Object data = event.data();
    if (data instanceof Campaign changed) {
      settings = changed.settings();
      items = items.with(changed.items().stream().map(Rebuild::state).toList());
    } else if (data instanceof Item item) {
      ItemState state = state(item);
      set(
          event.type().equals(EventType.ITEM_REMOVED.wireName()) ? state.asRemoved() : state,
          event);
    } else if (data instanceof Adjustment adjustment) {
      set(state(adjustment.item()), event);
    } else if (data instanceof ClaimRecord claim) {
      set(moved(items.get(claim.itemNo()), claim, event), event);
    }
  }

  /** Held units are counted as sold here, since only those that are neither matter. */
  private static ItemState moved(ItemState item, ClaimRecord claim, Event event) {
    return switch (EventType.named(event.type())) {
      case CLAIM_HELD, CLAIM_IMPORTED -> item.plus(0, claim.units(), 1);
      case CLAIM_CONFIRMED -> claim.expiresMillis() == 0 ? item.plus(0, claim.units(), 1) : item;
      case CLAIM_CONFIRMED_LATE -> item.plus(0, claim.quantity(), 0);
      case CLAIM_EXPIRED -> item.plus(0, -claim.quantity(), 0);
      case CLAIM_CANCELLED ->
          claim.cancelledMillis() < claim.expiresMillis()
              ? item.plus(0, -claim.quantity(), 0)
              : item;
      case CLAIM_REFUNDED, CLAIM_PARTLY_REFUNDED ->
          item.plus(0, -requireNonNull(event.refund()).units(), 0);
      default -> item;
    };
  }

  private void set(ItemState item, Event event) {
    items = items.with(List.of(item));
    if (item.soldOut() && soldOut.add(item.no())) {
      newlySoldOut.put(item.no(), event.at().toEpochMilli());
    }
  }

  private static ItemState state(Item item) {
    return ((Records.ItemRecord) item).state();
  }
}
