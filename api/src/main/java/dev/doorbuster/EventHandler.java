package dev.doorbuster;

import java.util.List;

/** Takes the events of a subscription. Any event can come again, so know it by its number. */
@FunctionalInterface
public interface EventHandler {
  /**
   * Handles up to 100 events of one campaign, in order. Returning acknowledges them all; after an
   * exception the same events come again. Calls for different campaigns can run at once.
   */
  void handle(List<Event> events) throws Exception;
}
