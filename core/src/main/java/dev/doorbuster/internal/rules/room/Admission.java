package dev.doorbuster.internal.rules.room;

import dev.doorbuster.RoomKey;
import dev.doorbuster.internal.rules.Lookup;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The row of one pass, which is also its event. It lasts as long as the campaign.
 *
 * @param number from 1; only a user whose ticket comes from a join token can earn a second
 * @param open until it is first used, or its expiry is written
 * @param owner the first user who got something with it
 */
public record Admission(
    long seq,
    String ticket,
    int number,
    long admittedAt,
    long expiresAt,
    boolean open,
    @Nullable String owner) {
  /** The last admission of a ticket's id. */
  public record Of(String ticket) implements Lookup<Admission> {}

  /** Returns what stands for a ticket in the filter of users. No user can have that name. */
  public static String filterName(String ticket) {
    return "\u0001" + ticket;
  }

  /**
   * Tells whether this is what a ticket has earned, and not the pass of an earlier time in line.
   */
  public boolean belongsTo(Ticket presented) {
    return presented.joinedAt() < expiresAt;
  }

  public RoomKey.Pass pass(String campaign) {
    return new RoomKey.Pass(campaign, ticket + "." + number, Instant.ofEpochMilli(expiresAt));
  }

  static String ticketOf(RoomKey.Pass pass) {
    return pass.id().substring(0, Math.max(0, pass.id().lastIndexOf('.')));
  }

  Admission usedBy(String user) {
    return new Admission(seq, ticket, number, admittedAt, expiresAt, false, user);
  }
}
