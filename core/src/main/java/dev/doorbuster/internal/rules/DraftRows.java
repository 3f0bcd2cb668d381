package dev.doorbuster.internal.rules;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The claims, draws and entries of a {@link Draft}, and their users' accounts. */
public final class DraftRows {
  /** The sequence number of the row that a user has under a row key. */
  public record UserKey(String user, String key) implements Lookup<Long> {}

  private final Draft draft;
  private final Loaded loaded;
  private final Map<Long, LedgerRow> changed = new LinkedHashMap<>();
  final Map<String, Account> accounts = new HashMap<>();

  /** In the order of their sequence numbers. */
  final List<LedgerRow> made = new ArrayList<>();

  private long drawsMade;

  DraftRows(Draft draft, Loaded loaded) {
    this.draft = draft;
    this.loaded = loaded;
  }

  public Account account(String user) {
    Account account = accounts.get(user);
    if (account == null) {
      account = new Account(draft, user, loaded.user(user));
      accounts.put(user, account);
    }
    return account;
  }

  public @Nullable LedgerRow find(long seq) {
    if (seq > draft.before().version()) {
      int index = indexOfMade(seq);
      return index < 0 ? null : made.get(index);
    }
    LedgerRow row = changed.get(seq);
    return row != null ? row : loaded.row(seq);
  }

  /** Returns the row that a user has under a row key. */
  public @Nullable LedgerRow find(String user, String rowKey) {
    Account account = account(user);
    Long seq = account.seqs().get(rowKey);
    if (seq == null && account.stored()) {
      seq = loaded.get(new UserKey(user, rowKey));
    }
    return seq == null ? null : find(seq);
  }

  /** Returns the rows of a basket or a batch of draws, in order; for any other row, that alone. */
  public <T extends LedgerRow> List<T> group(T member, Class<T> type) {
    LedgerRow.Origin origin = member.origin();
    if (origin.groupSeq() == 0) {
      return List.of(member);
    }
    List<T> rows = new ArrayList<>(origin.groupSize());
    for (long seq = origin.groupSeq(); rows.size() < origin.groupSize(); ) {
      T row = type.cast(requireNonNull(find(seq)));
      rows.add(row);
      seq += row.seqs();
    }
    if (rows.get(0) instanceof ClaimRow first) {
      first.standing().addedLines().forEach(seq -> rows.add(type.cast(requireNonNull(find(seq)))));
    }
    return rows;
  }

  /** Returns all that were read, as they now stand. */
  public List<LedgerRow> read() {
    return loaded.rows().stream().map(row -> changed.getOrDefault(row.seq(), row)).toList();
  }

  /** Returns how many draws the campaign has had. */
  public long draws() {
    return draft.before().draws() + drawsMade;
  }

  /** Adds a row that has the journal's next sequence number. */
  public void add(LedgerRow row) {
    made.add(row);
    account(row.user()).index(row);
    drawsMade += row instanceof DrawRow ? 1 : 0;
    draft.journal().version += row.seqs();
  }

  public void replace(LedgerRow row) {
    if (row.seq() > draft.before().version()) {
      made.set(indexOfMade(row.seq()), row);
    } else {
      changed.put(row.seq(), row);
    }
  }

  List<Diff.Update> updates() {
    return changed.values().stream()
        .map(row -> new Diff.Update(requireNonNull(loaded.row(row.seq())), row))
        .toList();
  }

  private int indexOfMade(long seq) {
    int low = 0;
    for (int high = made.size(); low < high; ) {
      int middle = (low + high) >>> 1;
      if (made.get(middle).seq() < seq) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low < made.size() && made.get(low).seq() == seq ? low : -1;
  }
}
