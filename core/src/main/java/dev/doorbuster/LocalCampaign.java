package dev.doorbuster;

import java.util.List;

/** A campaign, with what only a node can tell of it. */
public interface LocalCampaign extends CampaignHandle {
  /** Lists the events of the campaign and its items, newest first: what operators did. */
  Page<Event> history(Query query);

  /**
   * Lists given chances, cancellations and refunds, newest first: of one user, if the query has
   * one.
   */
  Page<Event> userHistory(Query query);

  /** Counts the claims made in each of the last seconds (at most 300), on all nodes. */
  List<GrantCount> grantsPerSecond(int seconds);

  /** Returns what this node has answered to claims and draws while the campaign was active. */
  Traffic traffic();
}
