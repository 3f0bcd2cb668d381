package dev.doorbuster.drill.history;

import java.util.Set;

/**
 * A failover to a replica that was behind, in which a node died too. It ends its round.
 *
 * @param fromMicros what was answered before this had reached the replica
 * @param movedMicros by when the old primary was dead
 * @param logged the claims that the other nodes logged as lost, each named by {@link #name}
 */
public record Loss(long fromMicros, long movedMicros, int killedNode, Set<String> logged) {
  /** How the reason for the pause starts. */
  public static final String REASON = "lost commits";

  public static String name(String campaign, String key, String item) {
    return campaign + " " + key + " " + item;
  }
}
