package dev.doorbuster;

import java.util.concurrent.CompletionStage;

/** A flash sale. */
public interface Sale extends CampaignHandle {
  /** Asks for units. A grant is durable, and the same key again gets the same claim. */
  ClaimResult claim(ClaimRequest request);

  /** Like {@link #claim}, without blocking. What that would throw fails the stage. */
  CompletionStage<ClaimResult> claimAsync(ClaimRequest request);
}
