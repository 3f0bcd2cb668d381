package dev.doorbuster.internal.rules.room;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.CampaignState;
import dev.doorbuster.Room;
import dev.doorbuster.RoomKey;
import dev.doorbuster.RoomStatus;
import dev.doorbuster.RoomVisit;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Phase;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.model.TimedSnapshot;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What one snapshot of a room means to its visitors. It is worked out once, for a whole crowd. */
public final class Prospect {
  /** How soon those at the front come again. */
  public static final long RETRY_MILLIS_MIN = 1000;

  private static final long RETRY_MILLIS_MAX = 30_000;

  /** A visitor comes again after this part of the least time that the cursor needs to get there. */
  private static final double RETRY_PART = 0.5;

  private final Snapshot campaign;
  private final long at;
  private final Room room;
  private final RoomKeys keys;
  private final Passes passes;
  private final Line line;
  private final Cursor cursor;
  private final Stock stock;
  private final long ready;
  private final double secondsEach;

  /** The units of all items together. It costs by the item, so a large campaign's is used again. */
  public record Stock(long available, long nextReleaseAt) {
    public static Stock of(Snapshot campaign, long now) {
      Settings settings = campaign.settings();
      long available = 0;
      long next = Snapshot.NEVER;
      for (ItemState item : campaign.items().present().toList()) {
        available += Places.onSale(item, settings, campaign.phase(), now);
        long startsAt = item.startsAt(settings);
        next =
            Math.min(
                next,
                startsAt > now && item.untaken() > 0
                    ? startsAt
                    : item.nextReleaseAt(settings, now));
      }
      return new Stock(available, next);
    }
  }

  private record Status(
      long joined,
      long waiting,
      long admitted,
      long used,
      long active,
      long perMinute,
      RoomStatus.Bound boundBy)
      implements RoomStatus {}

  /** The campaign must have a room. */
  public Prospect(Snapshot campaign, Stock stock, long now) {
    this.campaign = campaign;
    this.at = now;
    this.stock = stock;
    this.room = requireNonNull(campaign.settings().room());
    this.keys = requireNonNull(RoomKeys.of(campaign));
    this.passes = campaign.states().get(Passes.NONE);
    this.line = campaign.states().get(Line.NONE);
    this.cursor = campaign.states().get(Cursor.START);
    this.ready = line.ready(now);
    this.secondsEach = 60 / likelyPerMinute();
  }

  public static Prospect of(TimedSnapshot seen) {
    return new Prospect(seen.snapshot(), Stock.of(seen.snapshot(), seen.clock()), seen.clock());
  }

  /** Tells whether an edge lets a request by. Before the start, it must for what needs no pass. */
  public static boolean admits(Snapshot campaign, @Nullable String pass, long now) {
    RoomKeys keys = RoomKeys.of(campaign);
    return keys == null
        || (campaign.state(now) == CampaignState.SCHEDULED
            && (Places.takesEntries(campaign.settings())
                || !campaign.settings().earlyAccess().isEmpty()))
        || keys.passKey().check(campaign.id(), pass, Instant.ofEpochMilli(now)).isPresent();
  }

  @SuppressWarnings("ReferenceEquality") // To compare the contents would cost more than it saves.
  public boolean isOf(Snapshot other) {
    return campaign == other;
  }

  public long at() {
    return at;
  }

  public RoomKeys keys() {
    return keys;
  }

  public boolean called(long rank) {
    return rank < cursor.rank();
  }

  public long free(long now) {
    return places(now).free();
  }

  /** Returns the places that would be left if everyone in line went in. */
  public long spare(long now) {
    return free(now) - AdmitCommand.everyoneAhead(line, cursor, now);
  }

  private Places places(long now) {
    return Places.of(campaign.settings(), campaign.state(now), passes, stock.available, now, 0);
  }

  public RoomStatus status() {
    return new Status(
        line.joined() + passes.walkedIn(),
        waiting(),
        passes.admitted(),
        passes.used(),
        passes.open(),
        passes.lastMinute(at),
        boundBy());
  }

  private long waiting() {
    return line.uncalled().total() + ready;
  }

  /** While people wait, the few places that were only just freed do not count as free. */
  private RoomStatus.Bound boundBy() {
    Places places = places(at);
    long few = Math.min(waiting(), Passes.burst(room) * 2);
    if (!places.open()) {
      return RoomStatus.Bound.STATE;
    }
    if (Math.min(places.byStock(), places.byActive()) < Math.max(1, few)) {
      return places.byStock() <= Math.max(0, places.byActive())
          ? RoomStatus.Bound.STOCK
          : RoomStatus.Bound.ACTIVE;
    }
    return waiting() > 0 ? RoomStatus.Bound.PACE : RoomStatus.Bound.NOTHING;
  }

  /** Below the pace, places come free as they did lately, and at the least as passes run out. */
  private double likelyPerMinute() {
    RoomStatus.Bound bound = boundBy();
    if (bound != RoomStatus.Bound.ACTIVE && bound != RoomStatus.Bound.STOCK) {
      return room.perMinute();
    }
    double byExpiry = Math.max(1, passes.open()) * 60_000.0 / room.pass().toMillis();
    return Math.min((double) room.perMinute(), Math.max(byExpiry, (double) passes.lastMinute(at)));
  }

  /** Tells whether there is no order to show yet. */
  public boolean early(long now) {
    return !keys.opened() || campaign.state(now) == CampaignState.SCHEDULED;
  }

  /**
   * Answers a ticket that has no pass.
   *
   * @param alsoAhead those whom only this node knows to be ahead: ready if the ticket is called,
   *     and else unreported
   * @param random from 0 to 1, to keep visitors from coming back together
   */
  public RoomVisit tell(Ticket ticket, long alsoAhead, long now, double random) {
    if (campaign.phase() == Phase.ENDED) {
      return plain(RoomVisit.State.ENDED, ticket, RETRY_MILLIS_MAX, now);
    }
    if (early(now)) {
      return plain(RoomVisit.State.EARLY, ticket, untilStart(now, random), now);
    }
    long rank = ticket.rank(keys.cutoff());
    boolean called = called(rank);
    long uncalled = called ? 0 : line.uncalled().ahead(rank) + alsoAhead;
    long first =
        called ? alsoAhead : ready + Math.round(cursor.onTheirWay(now) * cursor.turnout().share());
    double present = uncalled * cursor.turnout().share();
    // The cursor is as fast as the pace allows, and faster if ever fewer turn up.
    double soonestMillis =
        Math.min(present, uncalled / 2.0) * 60_000 / room.perMinute() - Cursor.LAST_COME_MILLIS;
    double retryMillis =
        Math.max(
            RETRY_MILLIS_MIN,
            Math.min(RETRY_MILLIS_MAX, RETRY_PART * soonestMillis) * (1 - random / 4));
    long untilItsPlace = called ? passes.millisUntil(room, now, alsoAhead + 1) : 0;
    if (untilItsPlace > 1 && untilItsPlace < retryMillis) {
      // A slow room saves up no places, so each moment that one stands free is lost.
      retryMillis = Math.max(untilItsPlace, RETRY_MILLIS_MIN / 10);
    }
    RoomVisit.State state = state();
    boolean moving = state == RoomVisit.State.WAITING;
    return new RoomVisit(
        state,
        ticket.text(),
        Duration.ofMillis((long) retryMillis),
        Instant.ofEpochMilli(now),
        campaign.settings(),
        1 + uncalled + (called ? alsoAhead : ready),
        moving ? Long.valueOf((long) Math.ceil((1 + first + present) * secondsEach)) : null,
        moving ? Long.valueOf(stock.available) : null,
        moving || stock.nextReleaseAt == Snapshot.NEVER
            ? null
            : Instant.ofEpochMilli(stock.nextReleaseAt),
        null,
        null);
  }

  /** Answers a ticket that has earned a pass. */
  public RoomVisit tell(Ticket ticket, Admission admission, long now) {
    if (campaign.phase() == Phase.ENDED || admission.expiresAt() <= now) {
      return plain(
          campaign.phase() == Phase.ENDED ? RoomVisit.State.ENDED : RoomVisit.State.EXPIRED,
          ticket,
          RETRY_MILLIS_MAX,
          now);
    }
    RoomKey.Pass pass = admission.pass(campaign.id());
    return new RoomVisit(
        RoomVisit.State.ADMITTED,
        ticket.text(),
        Duration.ofMillis(RETRY_MILLIS_MAX),
        Instant.ofEpochMilli(now),
        campaign.settings(),
        null,
        null,
        null,
        null,
        keys.passKey().sign(pass),
        pass.expiresAt());
  }

  private RoomVisit.State state() {
    if (campaign.phase() == Phase.PAUSED) {
      return RoomVisit.State.PAUSED;
    }
    if (stock.available > 0
        || (!Places.needsUnits(campaign.settings()) && room.perUnit() == null)) {
      return RoomVisit.State.WAITING;
    }
    return campaign.items().held() > 0 ? RoomVisit.State.ALL_HELD : RoomVisit.State.SOLD_OUT;
  }

  /** It must not depend on the ticket, or it would give the place away. */
  private long untilStart(long now, double random) {
    Instant startsAt = campaign.settings().startsAt();
    long left = Math.max(keys.cutoff(), startsAt == null ? 0 : startsAt.toEpochMilli()) - now;
    if (left > RETRY_MILLIS_MAX) {
      return (long) (RETRY_MILLIS_MAX * (1 - random / 2));
    }
    return Math.max(
        RETRY_MILLIS_MIN,
        Math.max(0, left) + (long) (random * Calling.spreadMillis(line.joined())));
  }

  private RoomVisit plain(RoomVisit.State state, Ticket ticket, long retryMillis, long now) {
    return new RoomVisit(
        state,
        ticket.text(),
        Duration.ofMillis(retryMillis),
        Instant.ofEpochMilli(now),
        campaign.settings(),
        null,
        null,
        null,
        null,
        null,
        null);
  }
}
