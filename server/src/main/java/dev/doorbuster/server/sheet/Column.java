package dev.doorbuster.server.sheet;

/** The columns of an import: an item's, and then a claim's. Their titles are in {@link Words}. */
public enum Column {
  ID("id", Holds.TEXT),
  NAME("name", Holds.TEXT),
  STOCK("stock", Holds.COUNT),
  USER_LIMIT("userLimit", Holds.COUNT),
  PROBABILITY("probability", Holds.SHARE),
  TAGS("tags", Holds.TEXT),
  STARTS_AT("startsAt", Holds.TIME),
  ENDS_AT("endsAt", Holds.TIME),
  RELEASE_UNITS("releaseUnits", Holds.COUNT),
  RELEASE_EVERY("releaseEvery", Holds.TEXT),
  RELEASE_FROM("releaseFrom", Holds.TIME),
  RELEASE_SECRET("releaseSecret", Holds.TEXT),
  USER("user", Holds.TEXT),
  ITEM("item", Holds.TEXT),
  KEY("key", Holds.TEXT),
  QUANTITY("quantity", Holds.COUNT),
  STATE("state", Holds.TEXT),
  REFUNDED("refunded", Holds.COUNT),
  REFERENCE("reference", Holds.TEXT),
  CREATED_AT("createdAt", Holds.TIME),
  EXPIRES_AT("expiresAt", Holds.TIME),
  BASKET("basket", Holds.TEXT),
  CANCELLED_AT("cancelledAt", Holds.TIME);

  enum Holds {
    TEXT,
    COUNT,
    SHARE,
    TIME
  }

  /** The field that the column fills, as the API names it. */
  public final String field;

  final Holds holds;

  Column(String field, Holds holds) {
    this.field = field;
    this.holds = holds;
  }

  /** Returns the name of the parameter that says which column this is. */
  public String option() {
    return field + "Column";
  }

  /** Returns the name of the parameter that says what its figures are multiplied by. */
  public String unitOption() {
    return field + "Unit";
  }

  boolean isNumeric() {
    return holds == Holds.COUNT || holds == Holds.SHARE;
  }
}
