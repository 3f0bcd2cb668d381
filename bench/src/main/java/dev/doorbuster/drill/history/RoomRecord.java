package dev.doorbuster.drill.history;

import java.util.List;

/**
 * What happened in a round's waiting room.
 *
 * @param steps its ledger's admissions and claims, in order
 * @param handed every pass that a visitor was given
 */
public record RoomRecord(List<Step> steps, List<Handed> handed, List<String> auditFindings) {
  public static final String CAMPAIGN = "room";
  public static final int PER_MINUTE = 240;
  public static final int ACTIVE_MAX = 6;
  public static final RoomRecord NONE = new RoomRecord(List.of(), List.of(), List.of());

  /**
   * An admission, which has no user, or a claim.
   *
   * @param pass the id of a claim's pass, which its buyer gave as the reference; empty if it sent
   *     none
   */
  public record Step(long seq, long atMillis, String user, String pass, long passExpiresAtMillis) {}

  public record Handed(String ticket, String pass, long expiresAtMillis) {}
}
