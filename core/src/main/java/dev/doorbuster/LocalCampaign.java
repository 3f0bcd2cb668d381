package dev.doorbuster;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A campaign, with what only a node can tell of it. */
public interface LocalCampaign extends CampaignHandle {
  /** Lists the events of the campaign and its items, newest first: what operators did. */
  Page<Event> history(Query query);

  /**
   * Lists given chances, cancellations and refunds, newest first: of one user, if the query has
   * one.
   */
  Page<Event> userHistory(Query query);

  /** Returns what this node has answered to claims and draws while the campaign was active. */
  Traffic traffic();

  /** Returns the campaign as an edit would leave it, or throws as it would. It changes nothing. */
  Campaign preview(EditRequest edit);

  /** The same for giving the item with that id these details. */
  Campaign preview(ItemSpec edited);

  /** Returns the event of the newest pause, whether or not it has been undone. */
  Optional<Event> lastPause();

  /** Undoes the pause whose event has that {@code seq}, or throws {@code stale} for a newer one. */
  Campaign resume(long pauseSeq, Note note);

  /**
   * Lists a sale's entries: first those that wait, by item and with their positions, and then the
   * others, oldest first. While there is no order, and for one user, it is {@link Sale#entries}.
   */
  Page<Entry> line(Query query);

  /**
   * Tries a draw's rules on made-up users, from now to its end, and changes nothing. Each user
   * draws that often in all (1 to 1,000), as fast as the chances allow. It takes up to a few
   * seconds.
   */
  List<Forecast> forecast(long drawsPerDay, long drawsPerUser, @Nullable String tier);
}
