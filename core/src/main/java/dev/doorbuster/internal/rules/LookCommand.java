package dev.doorbuster.internal.rules;

import dev.doorbuster.Availability;
import dev.doorbuster.internal.model.Records;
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
  public Availability decide(WorkingSet work) {
    return new Records.AvailabilityRecord(
        work.state(), work.settings(), Instant.ofEpochMilli(work.now()), work.items());
  }
}
