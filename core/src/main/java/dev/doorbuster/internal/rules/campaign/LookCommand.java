package dev.doorbuster.internal.rules.campaign;

import dev.doorbuster.Availability;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.rules.Command;
import dev.doorbuster.internal.rules.Draft;
import java.time.Instant;

/** Asks for what a storefront shows. */
public record LookCommand() implements Command<Availability> {
  @Override
  public Priority priority() {
    return Priority.CROWD;
  }

  @Override
  public boolean onlyLooks() {
    return true;
  }

  @Override
  public Availability decide(Draft draft) {
    return new Records.AvailabilityRecord(
        draft.state(), draft.settings(), Instant.ofEpochMilli(draft.now()), draft.items());
  }
}
