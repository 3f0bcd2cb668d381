package dev.doorbuster.internal.model;

import java.util.Locale;

/** The kinds of change. Their names are stored, and are what the feed shows. */
public enum EventType {
  CAMPAIGN_CREATED(Subject.CAMPAIGN),
  CAMPAIGN_EDITED(Subject.CAMPAIGN),
  CAMPAIGN_PAUSED(Subject.CAMPAIGN),
  CAMPAIGN_RESUMED(Subject.CAMPAIGN),
  CAMPAIGN_ENDED(Subject.CAMPAIGN),
  RAFFLE_CLOSED(Subject.CAMPAIGN),
  RAFFLE_DRAWN(Subject.CAMPAIGN),
  ITEM_ADDED(Subject.ITEM),
  ITEM_EDITED(Subject.ITEM),
  ITEM_REMOVED(Subject.ITEM),
  ITEM_ADJUSTED(Subject.ADJUSTMENT),
  CLAIM_HELD(Subject.ROW),
  CLAIM_CONFIRMED(Subject.ROW),
  CLAIM_CONFIRMED_LATE(Subject.ROW),
  CLAIM_EXTENDED(Subject.ROW),
  CLAIM_CANCELLED(Subject.ROW),
  CLAIM_PARTLY_REFUNDED(Subject.ROW),
  CLAIM_REFUNDED(Subject.ROW),
  CLAIM_EXPIRED(Subject.ROW),
  CLAIM_IMPORTED(Subject.ROW),
  ENTRY_MADE(Subject.ROW),
  ENTRY_WITHDRAWN(Subject.ROW),
  ENTRY_SKIPPED(Subject.ROW),
  DRAW_MADE(Subject.ROW),
  CHANCES_GIVEN(Subject.GIFT),
  /** Stands in the sequence for an event that the database lost. */
  LOST(Subject.NOTHING);

  /** What an event's data is. A row is a claim, a draw or an entry. */
  public enum Subject {
    CAMPAIGN,
    ITEM,
    ADJUSTMENT,
    GIFT,
    ROW,
    NOTHING
  }

  private final String wireName = name().toLowerCase(Locale.ROOT).replaceFirst("_", ".");
  private final Subject subject;

  EventType(Subject subject) {
    this.subject = subject;
  }

  public static EventType named(String wireName) {
    return valueOf(wireName.replace('.', '_').toUpperCase(Locale.ROOT));
  }

  public String wireName() {
    return wireName;
  }

  public Subject subject() {
    return subject;
  }
}
