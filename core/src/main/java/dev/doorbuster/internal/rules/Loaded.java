package dev.doorbuster.internal.rules;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a transaction has read, as the ledger has it. To ask for anything that was not declared
 * throws {@link IllegalStateException}, since to take it for absent would decide wrongly.
 */
public interface Loaded {
  /** For a rule that reads no row. */
  Loaded NOTHING = new LoadedRows();

  /** For a rule about a user who is known to have no rows. */
  Loaded FOR_NEWCOMER =
      new LoadedRows() {
        @Override
        public User user(String user) {
          return User.NEW;
        }

        @Override
        public <V> @Nullable V get(Lookup<V> lookup) {
          return null;
        }
      };

  /**
   * What says how much a user has had.
   *
   * @param rows all of the user's, if there are no totals
   */
  record User(@Nullable Totals totals, List<LedgerRow> rows) {
    public static final User NEW = new User(null, List.of());
  }

  User user(String user);

  @Nullable LedgerRow row(long seq);

  /** Returns the rows that were found, in the order in which they were read. */
  List<LedgerRow> rows();

  <V> @Nullable V get(Lookup<V> lookup);
}
