package dev.doorbuster.internal.rules.campaign;

import dev.doorbuster.Campaign;
import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Note;
import dev.doorbuster.internal.model.Phase;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.Lookup;
import dev.doorbuster.internal.rules.Needs;
import dev.doorbuster.internal.rules.Operation;
import java.util.Objects;

/** Undoes the pause whose event has that sequence number, and no other. */
public record ResumeCommand(long pauseSeq, Note note) implements Operation<Campaign> {
  /** The sequence number of the newest pause. */
  public record LastPause() implements Lookup<Long> {}

  @Override
  public void declare(Needs needs, Draft draft) {
    needs.add(new LastPause());
  }

  @Override
  public Campaign decide(Draft draft) {
    if (draft.phase() == Phase.PAUSED && !Objects.equals(draft.get(new LastPause()), pauseSeq)) {
      throw DoorbusterException.of(Code.STALE, "the campaign has been paused again since then");
    }
    return draft.decide(Lifecycle.moveTo(Phase.RUNNING, note));
  }
}
