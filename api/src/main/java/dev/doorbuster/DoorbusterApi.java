package dev.doorbuster;

import dev.doorbuster.access.Keys;
import dev.doorbuster.limit.Policies;
import java.util.List;

/**
 * What can be done both in a node, {@code Doorbuster}, and through its servers, with {@code
 * DoorbusterClient}. Code that is written against this moves between the two. Thread-safe.
 */
public interface DoorbusterApi extends AutoCloseable {
  /** Creates a campaign. The original request again is a repeat; another is already_exists. */
  default Saved<Campaign> create(String id, Settings settings, List<ItemSpec> items) {
    return create(id, settings, items, Note.none());
  }

  /** Creates a campaign, noting who did and why. */
  Saved<Campaign> create(String id, Settings settings, List<ItemSpec> items, Note note);

  /** Returns a handle on a campaign of either kind. It costs no I/O, and can be kept. */
  CampaignHandle campaign(String id);

  /** Returns a handle on a flash sale. */
  Sale sale(String id);

  /** Returns a handle on a prize draw. */
  Lottery lottery(String id);

  /** Lists campaigns by id, fresh from the ledger. */
  Page<Campaign> campaigns(Query query);

  /** Lists what a user has in all campaigns, or in those that the query names. */
  UserRecords user(String user, Query query);

  /**
   * Delivers the events of all campaigns but tests: in order for each campaign, and at least once.
   * The ledger keeps the place under the name; a new name starts from each campaign's first event.
   * Of the nodes that subscribe under one name, one delivers at a time.
   */
  default Subscription subscribe(String name, EventHandler handler) {
    return subscribe(name, EventFilter.all(), handler);
  }

  /** Like {@link #subscribe(String, EventHandler)}, and passes over events that are not wanted. */
  Subscription subscribe(String name, EventFilter filter, EventHandler handler);

  /** Lists the ledger's subscriptions by name, with how far each is behind. */
  List<Backlog> subscriptions();

  /**
   * Forgets a subscription and its place, so that it keeps no campaign from being deleted. Throws
   * {@code not_found} if there is none, and {@code in_use} while a node is delivering it.
   */
  void removeSubscription(String name);

  /** Returns the rate limits whose policies the ledger keeps for all its nodes. */
  Policies limits();

  /** Returns the keys of people and programs, and the log. */
  Keys keys();

  /** Tells whether the ledger sells, and what failovers it has been through. */
  LedgerStatus status();

  /** Stops its subscriptions, and takes no more calls. */
  @Override
  void close();
}
