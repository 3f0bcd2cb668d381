package dev.doorbuster.internal.model;

import java.util.Locale;

/** The kinds of change. Their names are stored, and are what the feed shows. */
public enum EventType {
  CAMPAIGN_CREATED,
  CAMPAIGN_EDITED,
  CAMPAIGN_PAUSED,
  CAMPAIGN_RESUMED,
  CAMPAIGN_ENDED,
  RAFFLE_CLOSED,
  RAFFLE_DRAWN,
  ITEM_ADDED,
  ITEM_EDITED,
  ITEM_REMOVED,
  ITEM_ADJUSTED,
  CLAIM_HELD,
  CLAIM_CONFIRMED,
  CLAIM_CONFIRMED_LATE,
  CLAIM_EXTENDED,
  CLAIM_CHANGED,
  CLAIM_CANCELLED,
  CLAIM_PARTLY_REFUNDED,
  CLAIM_REFUNDED,
  CLAIM_EXPIRED,
  CLAIM_IMPORTED,
  IMPORT_MADE,
  ENTRY_MADE,
  ENTRY_WITHDRAWN,
  ENTRY_SKIPPED,
  DRAW_MADE,
  CHANCES_GIVEN,
  VISITOR_ADMITTED,
  /** Stands in the sequence for an event that the database lost. */
  LOST;

  private final String wireName = name().toLowerCase(Locale.ROOT).replaceFirst("_", ".");

  public static EventType named(String wireName) {
    return valueOf(wireName.replace('.', '_').toUpperCase(Locale.ROOT));
  }

  public String wireName() {
    return wireName;
  }
}
