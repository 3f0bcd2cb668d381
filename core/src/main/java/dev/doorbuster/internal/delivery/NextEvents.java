package dev.doorbuster.internal.delivery;

import dev.doorbuster.Campaign;
import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Event;
import dev.doorbuster.EventFilter;
import dev.doorbuster.internal.delivery.Cursors.Behind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A campaign's next wanted events. There may be none, and then the cursor only has to move.
 *
 * @param after the event before the first of them
 * @param upTo the last event that is among them or was passed over
 */
record NextEvents(long after, List<Event> events, long upTo) {
  private static final int EVENTS_MAX = 100;

  /** A filter may want few of the events that are read. */
  private static final int FILTERED_PAGE = 500;

  /**
   * Returns null if the campaign has no more events.
   *
   * @param repeatUpTo the end of a batch that is to come again unchanged, or 0
   */
  static @Nullable NextEvents read(Feed feed, EventFilter filter, Behind from, long repeatUpTo) {
    List<Event> page;
    try {
      page =
          feed.events(
              from.campaign(), from.seq(), filter.types() == null ? EVENTS_MAX : FILTERED_PAGE);
    } catch (DoorbusterException e) {
      if (e.code() == Code.GONE || e.code() == Code.NOT_FOUND) {
        return null;
      }
      throw e;
    }
    List<Event> wanted = new ArrayList<>();
    long after = from.seq();
    long upTo = from.seq();
    int weight = 0;
    for (Event event : page) {
      if (repeatUpTo != 0 && event.seq() > repeatUpTo) {
        break;
      }
      if (filter.wants(event.type())) {
        // An event of a campaign carries all its items.
        weight += event.data() instanceof Campaign campaign ? 1 + campaign.items().size() / 2 : 1;
        if (!wanted.isEmpty() && weight > EVENTS_MAX) {
          break;
        }
        wanted.add(event);
      } else if (wanted.isEmpty()) {
        after = event.seq();
      }
      upTo = event.seq();
    }
    return upTo == from.seq() ? null : new NextEvents(after, List.copyOf(wanted), upTo);
  }
}
