package dev.doorbuster.example.shop;

/** The shop's own record of a purchase. Its number is also the claim's idempotency key. */
record Order(String buyer, String number, String claim, State state) {
  /** Where the money stands. Where the units stand is the claim's state. */
  enum State {
    UNPAID,
    /** The money is taken, and the claim is still to be confirmed. */
    PAID,
    COMPLETE,
    REFUNDED
  }
}
