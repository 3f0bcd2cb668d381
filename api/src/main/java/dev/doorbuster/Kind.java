package dev.doorbuster;

/** What a campaign is. It never changes. */
public enum Kind {
  /** Users claim the items that they want. */
  SALE,
  /** Users draw, and the items are prizes. */
  DRAW
}
