package dev.doorbuster;

/** An item or a prize, with its counts. */
public interface Item {
  /** Returns its name, limit, odds and current stock. */
  ItemSpec spec();

  /** Returns the id. */
  default String id() {
    return spec().id();
  }

  /** Returns the total ever put on sale. */
  default long stock() {
    return spec().stock();
  }

  /** Returns the units neither held nor sold. */
  default long available() {
    return stock() - held() - sold();
  }

  /** Returns the units waiting to be confirmed. */
  long held();

  /** Returns the units confirmed. */
  long sold();

  /** Returns how many claims (or wins) it has had, whatever became of them. */
  long claims();
}
