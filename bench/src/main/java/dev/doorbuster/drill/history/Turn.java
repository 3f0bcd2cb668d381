package dev.doorbuster.drill.history;

/** An entry in a line, as an answer or the ledger shows it. */
public record Turn(String id, String user, String key, String item, long quantity, String state) {
  public static final String WAITING = "waiting";
  public static final String SERVED = "served";
  public static final String SKIPPED = "skipped";
  public static final String WITHDRAWN = "withdrawn";

  public Turn in(String newState) {
    return new Turn(id, user, key, item, quantity, newState);
  }
}
