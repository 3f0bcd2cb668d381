package dev.doorbuster.rig;

import dev.doorbuster.CampaignHandle;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Note;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** Sets times that are about to come. One that has passed is refused, so a slow machine retries. */
public final class Soon {
  private Soon() {}

  /** Has a campaign end in about so many milliseconds, and returns when. */
  public static Instant end(CampaignHandle campaign, long millis) {
    Instant end = Instant.now().plusMillis(millis).truncatedTo(ChronoUnit.MILLIS);
    try {
      campaign.edit(old -> old.toBuilder().endsAt(end).build(), Note.none());
      return end;
    } catch (DoorbusterException e) {
      if (!e.getMessage().contains("has passed")) throw e;
      return end(campaign, 2 * millis);
    }
  }
}
