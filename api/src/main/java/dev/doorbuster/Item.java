package dev.doorbuster;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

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

  /** Returns the units that are released, and neither held nor sold. */
  default long available() {
    return stock() - held() - sold() - unreleased();
  }

  /** Returns the units waiting to be confirmed. */
  long held();

  /** Returns the units confirmed. */
  long sold();

  /** Returns how many claims (or wins) it has had, whatever became of them. */
  long claims();

  /** Returns the units that its release has yet to put on sale. */
  long unreleased();

  /** Returns when more of them come, if any will. */
  @Nullable Instant nextReleaseAt();

  /** Returns how many entries wait for it, or did when the sale ended. */
  long waiting();
}
