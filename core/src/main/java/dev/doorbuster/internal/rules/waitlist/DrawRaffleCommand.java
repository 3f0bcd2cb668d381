package dev.doorbuster.internal.rules.waitlist;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.Campaign;
import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Inputs;
import dev.doorbuster.Note;
import dev.doorbuster.Saved;
import dev.doorbuster.internal.model.RaffleProgress;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.Operation;
import java.time.Instant;

/** Draws a raffle with its public value. */
public record DrawRaffleCommand(String randomness, Note note)
    implements Operation<Saved<Campaign>> {
  @Override
  public Saved<Campaign> decide(Draft draft) {
    RaffleProgress raffle = draft.raffle();
    if (raffle == null) {
      throw DoorbusterException.invalid("campaign", "%s has no raffle", Inputs.quote(draft.id()));
    }
    if (raffle.drawn() && !randomness.equals(raffle.randomness())) {
      throw DoorbusterException.of(
          Code.ALREADY_EXISTS, "the raffle has been drawn, with other randomness");
    }
    if (!raffle.drawn()) {
      draft.expectNotEnded();
      if (!raffle.closed()) {
        throw DoorbusterException.of(
            Code.NOT_CLOSED,
            "the raffle takes entries until %s",
            requireNonNull(draft.settings().raffle()).closesAt());
      }
      Instant endsAt = draft.settings().endsAt();
      if (endsAt != null && endsAt.toEpochMilli() <= draft.now()) {
        throw DoorbusterException.of(
            Code.ENDED,
            "the sale was to end at %s, so no winner could be served: move endsAt first",
            endsAt);
      }
      boolean sourced = requireNonNull(draft.settings().raffle()).source() != null;
      if (randomness.isEmpty() == sourced) {
        throw DoorbusterException.invalid(
            "randomness", sourced ? "is empty" : "must be empty, as the raffle has no source");
      }
      Raffles.draw(draft, randomness, note);
    }
    return new Records.SavedRecord<>(draft.campaign(), raffle.drawn());
  }
}
