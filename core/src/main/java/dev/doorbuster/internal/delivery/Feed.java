package dev.doorbuster.internal.delivery;

import dev.doorbuster.Event;
import java.util.List;

/** Where delivery reads events. */
@FunctionalInterface
public interface Feed {
  List<Event> events(String campaign, long after, int limit);
}
