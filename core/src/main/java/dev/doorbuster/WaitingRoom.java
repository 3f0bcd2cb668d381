package dev.doorbuster;

import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * The visitors' side of a campaign's waiting room. It answers from this node's memory, also while
 * the ledger is down. Only an admission waits for a commit.
 */
public interface WaitingRoom {
  /**
   * Joins if there is no ticket, and tells or admits. It fails with {@code not_found} where there
   * is no room, and with {@code invalid} for a wrong ticket or join token.
   */
  CompletionStage<RoomVisit> visit(@Nullable String ticket, @Nullable String joinToken);

  /** Tells whether a request may go on to the shop: its pass is valid, or none is needed now. */
  CompletionStage<Boolean> admits(@Nullable String pass);

  /** Returns the campaign's settings, or fails with {@code not_found} where there is no room. */
  CompletionStage<Settings> settings();
}
