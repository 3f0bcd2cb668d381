package dev.doorbuster.drill.check;

/** A range of ledger versions, both ends included. */
record Versions(long first, long last) {
  Versions before(long seq) {
    return new Versions(first, Math.min(last, seq - 1));
  }

  boolean isEmpty() {
    return first > last;
  }

  @Override
  public String toString() {
    return "versions " + first + " to " + last;
  }
}
