package dev.doorbuster.internal.model;

import dev.doorbuster.Campaign;
import dev.doorbuster.CampaignState;
import dev.doorbuster.Raffle;
import dev.doorbuster.Settings;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A campaign at one version. Times are milliseconds by the database's clock.
 *
 * @param nextExpiry no hold runs out before this; {@link #NEVER} if none is open
 */
public record Snapshot(
    long no,
    String id,
    Settings settings,
    @Nullable Seed seed,
    long createdAt,
    Phase phase,
    long revision,
    long version,
    long draws,
    long changedAt,
    long nextExpiry,
    FeatureStates states,
    Items items,
    CommitPosition position) {
  public static final long NEVER = Long.MAX_VALUE;

  /** Returns a campaign as it is before its first change. */
  public static Snapshot unborn(
      long no, String id, Settings settings, @Nullable Seed seed, long now) {
    return new Snapshot(
        no,
        id,
        settings,
        seed,
        now,
        Phase.RUNNING,
        1,
        0,
        0,
        0,
        NEVER,
        FeatureStates.NONE,
        Items.NONE,
        CommitPosition.NONE);
  }

  public Snapshot with(CommitPosition changed) {
    return new Snapshot(
        no,
        id,
        settings,
        seed,
        createdAt,
        phase,
        revision,
        version,
        draws,
        changedAt,
        nextExpiry,
        states,
        items,
        changed);
  }

  public Snapshot with(Items changed) {
    return next(settings, phase, revision, version, draws, changedAt, nextExpiry, states, changed);
  }

  /** Returns the same campaign, with all that a transaction can change. */
  public Snapshot next(
      Settings settings,
      Phase phase,
      long revision,
      long version,
      long draws,
      long changedAt,
      long nextExpiry,
      FeatureStates states,
      Items items) {
    return new Snapshot(
        no,
        id,
        settings,
        seed,
        createdAt,
        phase,
        revision,
        version,
        draws,
        changedAt,
        nextExpiry,
        states,
        items,
        position);
  }

  /** Tells whether the campaign's row is the same. Some due work changes it with no event. */
  public boolean sameRow(Snapshot other) {
    return version == other.version
        && phase == other.phase
        && nextExpiry == other.nextExpiry
        && states.equals(other.states);
  }

  /** The clock alone never ends a campaign: only the written change does. */
  public CampaignState state(long now) {
    return state(phase, settings, now);
  }

  public static CampaignState state(Phase phase, Settings settings, long now) {
    if (phase != Phase.RUNNING) {
      return phase == Phase.PAUSED ? CampaignState.PAUSED : CampaignState.ENDED;
    }
    Instant startsAt = settings.startsAt();
    return startsAt != null && now < startsAt.toEpochMilli()
        ? CampaignState.SCHEDULED
        : CampaignState.OPEN;
  }

  /**
   * Returns when the end is to be written; {@link #NEVER} if it has been, or none is set. It waits
   * for a raffle's draw, which it would rule out for good; nothing is granted meanwhile.
   */
  public long endDueAt() {
    Instant endsAt = settings.endsAt();
    return endsAt != null && (phase == Phase.RUNNING || phase == Phase.PAUSED) && !awaitsDraw()
        ? endsAt.toEpochMilli()
        : NEVER;
  }

  public Gaps gaps() {
    return states.get(Gaps.NONE);
  }

  /** Returns when a hold next expires, which is put off after a loss or a wait for the nodes. */
  public long expiryDueAt() {
    return gaps().halted() ? NEVER : Math.max(nextExpiry, states.get(HoldGrace.NONE).until());
  }

  public Snapshot with(FeatureState state) {
    return next(
        settings,
        phase,
        revision,
        version,
        draws,
        changedAt,
        nextExpiry,
        states.with(state),
        items);
  }

  public @Nullable RaffleProgress raffle() {
    return states.find(RaffleProgress.class);
  }

  /** Tells whether a raffle has closed, and is not drawn. */
  public boolean awaitsDraw() {
    RaffleProgress raffle = raffle();
    return raffle != null && raffle.closed() && !raffle.drawn();
  }

  /** Returns when the raffle is to be closed; {@link #NEVER} if it has been, or there is none. */
  public long raffleClosesAt() {
    RaffleProgress progress = raffle();
    Raffle raffle = settings.raffle();
    return raffle != null
            && progress != null
            && !progress.closed()
            && (phase == Phase.RUNNING || phase == Phase.PAUSED)
        ? raffle.closesAt().toEpochMilli()
        : NEVER;
  }

  /** Returns the units of an item that a new claim can have. */
  public long onSale(int itemNo, long now) {
    return itemNo <= items.size() ? items.get(itemNo).onSale(settings, phase, now) : 0;
  }

  /** Returns this, or throws {@code gone}. */
  public Snapshot live() {
    if (phase.deleted()) {
      throw Errors.gone(id);
    }
    return this;
  }

  public Campaign campaign(long now) {
    RaffleProgress raffle = raffle();
    boolean revealed = raffle == null ? phase == Phase.ENDED : raffle.drawn();
    return new Records.CampaignRecord(
        id,
        settings,
        revision,
        version,
        state(now),
        items.at(settings, now),
        Instant.ofEpochMilli(createdAt),
        draws,
        seed == null ? null : seed.commitment(),
        seed != null && revealed ? seed.reveal() : null,
        raffle != null && raffle.closed() ? raffle.entriesHash() : null,
        raffle == null ? null : raffle.randomness(),
        gaps().halted(),
        states.get(DoubtedCodes.NONE).ids(items));
  }
}
