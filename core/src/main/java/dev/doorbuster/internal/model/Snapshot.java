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
    Extras extras,
    Items items,
    CommitPosition position) {
  public static final long NEVER = Long.MAX_VALUE;

  /** Makes a campaign that has no place in a ledger yet. */
  public Snapshot(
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
      Extras extras,
      Items items) {
    this(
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
        extras,
        items,
        CommitPosition.NONE);
  }

  public Snapshot with(CommitPosition place) {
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
        extras,
        items,
        place);
  }

  public Snapshot with(Items changed) {
    return next(settings, phase, revision, version, draws, changedAt, nextExpiry, extras, changed);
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
      Extras extras,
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
        extras,
        items,
        position);
  }

  /** Tells whether the campaign's row is the same. Some due work changes it with no event. */
  public boolean sameRow(Snapshot other) {
    return version == other.version
        && phase == other.phase
        && nextExpiry == other.nextExpiry
        && extras.equals(other.extras);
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

  /** Returns when the end is to be written; {@link #NEVER} if it has been, or none is set. */
  public long endDueAt() {
    Instant endsAt = settings.endsAt();
    return endsAt != null && (phase == Phase.RUNNING || phase == Phase.PAUSED)
        ? endsAt.toEpochMilli()
        : NEVER;
  }

  /** Returns when units next change hands with no request: until then, a refusal stands. */
  public long unitsMoveAt() {
    return Math.min(items.held() == 0 ? NEVER : nextExpiry, extras.offersAt());
  }

  /** Returns when the raffle is to be closed; {@link #NEVER} if it has been, or there is none. */
  public long raffleClosesAt() {
    RaffleProgress progress = extras.raffle();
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
    RaffleProgress raffle = extras.raffle();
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
        raffle == null ? null : raffle.randomness());
  }
}
