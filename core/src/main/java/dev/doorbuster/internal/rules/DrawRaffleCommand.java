package dev.doorbuster.internal.rules;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.Campaign;
import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Note;
import dev.doorbuster.Saved;
import dev.doorbuster.internal.model.Inputs;
import dev.doorbuster.internal.model.RaffleProgress;
import dev.doorbuster.internal.model.Records;

/** Draws a raffle with its public value. */
public record DrawRaffleCommand(String randomness, Note note)
    implements Operation<Saved<Campaign>> {
  @Override
  public Saved<Campaign> decide(WorkingSet work) {
    RaffleProgress raffle = work.extras().raffle();
    if (raffle == null) {
      throw DoorbusterException.invalid("campaign", "%s has no raffle", Inputs.quote(work.id()));
    }
    if (raffle.drawn() && !randomness.equals(raffle.randomness())) {
      throw DoorbusterException.of(
          Code.ALREADY_EXISTS, "the raffle has been drawn, with other randomness");
    }
    if (!raffle.drawn()) {
      CampaignRules.expectNotEnded(work);
      if (!raffle.closed()) {
        throw DoorbusterException.of(
            Code.NOT_CLOSED,
            "the raffle takes entries until %s",
            requireNonNull(work.settings().raffle()).closesAt());
      }
      if (randomness.isEmpty()) {
        throw DoorbusterException.invalid("randomness", "is empty");
      }
      Raffles.draw(work, randomness, note);
    }
    return new Records.SavedRecord<>(work.campaign(), raffle.drawn());
  }
}
