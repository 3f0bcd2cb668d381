package dev.doorbuster.internal.model;

import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Query;
import java.util.List;

/**
 * The filters of a {@link Query}. A list that passed one over would show rows that were not wanted.
 */
public enum Filter {
  USER("user"),
  KEY("key"),
  REFERENCE("reference"),
  ORDER("order"),
  ITEM("item"),
  STATE("state"),
  ENTRY_STATE("entryState"),
  CAMPAIGNS("campaigns"),
  CAMPAIGN_STATE("campaignState"),
  LIVE_FIRST("liveFirst");

  private final String field;

  Filter(String field) {
    this.field = field;
  }

  /** Throws if a query has any filter but these. */
  public static void expectOnly(Query query, String list, Filter... known) {
    for (Filter filter : values()) {
      if (filter.isSet(query) && !List.of(known).contains(filter)) {
        throw DoorbusterException.invalid(filter.field, "is no filter of the list of %s", list);
      }
    }
  }

  private boolean isSet(Query query) {
    return switch (this) {
      case USER -> query.user() != null;
      case KEY -> query.key() != null;
      case REFERENCE -> query.reference() != null;
      case ORDER -> query.order() != null;
      case ITEM -> query.item() != null;
      case STATE -> query.state() != null;
      case ENTRY_STATE -> query.entryState() != null;
      case CAMPAIGNS -> query.campaigns() != null;
      case CAMPAIGN_STATE -> query.campaignState() != null;
      case LIVE_FIRST -> query.liveFirst();
    };
  }
}
