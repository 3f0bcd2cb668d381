package dev.doorbuster.internal.proof;

import java.io.IOException;
import java.time.Instant;

/** A campaign rebuilt from its events, each of which must follow from those before it. */
sealed interface Replay permits WheelReplay, RaffleReplay {
  /** Takes the next event, or throws {@link Wrong}. */
  void apply(LineFields line, String type, Instant at) throws IOException;

  /** Tells whether the last event that belongs in the proof has come. */
  boolean ended();
}
