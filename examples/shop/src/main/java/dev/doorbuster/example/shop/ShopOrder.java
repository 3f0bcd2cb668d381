package dev.doorbuster.example.shop;

/** The shop's own record of a purchase. Its number is also the basket's idempotency key. */
record ShopOrder(
    long id,
    String basket,
    String buyer,
    String number,
    Payment state,
    long cents,
    long refundedCents) {
  /** Where the money stands. Where the units stand is the basket's state. */
  enum Payment {
    UNPAID,
    /** The money is taken, and the basket is still to be confirmed. */
    PAID,
    COMPLETE,
    REFUNDED
  }

  /** What was ordered of one item, at the price of that moment. */
  record OrderLine(String item, int quantity, long unitCents) {}
}
