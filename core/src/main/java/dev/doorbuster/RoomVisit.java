package dev.doorbuster;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What a visitor to a waiting room is told. What does not apply to the state is null.
 *
 * @param ticket the visitor's place, to be sent with the next visit
 * @param retryAfter when to come again; coming sooner gains nothing
 * @param now by the ledger's clock
 * @param settings the campaign's, for its name, its start and how the page looks
 * @param position an estimate, from 1, that counts those who have left
 * @param available the units on sale, of all items
 */
public record RoomVisit(
    State state,
    String ticket,
    Duration retryAfter,
    Instant now,
    Settings settings,
    @Nullable Long position,
    @Nullable Long waitSeconds,
    @Nullable Long available,
    @Nullable Instant nextReleaseAt,
    @Nullable String pass,
    @Nullable Instant passExpiresAt) {
  /** Where a visitor stands. */
  public enum State {
    /** The campaign has not started, and there is no order yet. */
    EARLY,
    /** In line. */
    WAITING,
    /** Has a pass. */
    ADMITTED,
    /** In line, while the campaign is paused. */
    PAUSED,
    /** In line, while no unit is available and some are held. */
    ALL_HELD,
    /** In line, while no unit is available or held. */
    SOLD_OUT,
    /** The pass ran out. A visit with no ticket joins at the back. */
    EXPIRED,
    /** The campaign is over. */
    ENDED
  }
}
