package dev.doorbuster.rig;

import dev.doorbuster.Claim;
import dev.doorbuster.Event;
import java.util.List;

/** Events in a form that can be compared. */
public final class Feeds {
  private Feeds() {}

  /** Returns each event's number, type and time, and its claim if it has one. */
  public static List<String> gist(List<Event> events) {
    return events.stream()
        .map(
            event ->
                event.seq()
                    + " "
                    + event.type()
                    + " "
                    + event.at()
                    + " "
                    + (event.data() instanceof Claim claim ? claim : ""))
        .toList();
  }
}
