package dev.doorbuster.internal.recovery;

import dev.doorbuster.internal.model.CommitPosition;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.store.CampaignTable;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** All that the nodes have handed in for one campaign, as the history that it tells of. */
final class Deposits {
  private record Parent(long setId, long version) {}

  private final List<Deposit> all;
  private final List<Deposit> committed = new ArrayList<>();
  private final Map<Parent, List<Deposit>> children = new HashMap<>();

  Deposits(List<Deposit> all) {
    this.all = all;
    // A set was committed if a node saw its result, or wrote a set that counts on top of it.
    Set<Long> proven = new HashSet<>();
    Map<Long, Deposit> sets = new HashMap<>();
    all.stream().filter(Deposit::isSet).forEach(set -> sets.put(set.to().setId(), set));
    for (Deposit deposit : all) {
      if (deposit.kind() == Deposit.Kind.CERTAIN || deposit.kind() == Deposit.Kind.SEEN) {
        Deposit set = sets.get(deposit.to().setId());
        while (set != null && proven.add(set.to().setId())) {
          set = sets.get(set.parentId());
        }
      }
    }
    for (Deposit set : all) {
      if (set.isSet() && proven.contains(set.to().setId())) {
        committed.add(set);
        children
            .computeIfAbsent(
                new Parent(set.parentId(), set.fromVersion()), first -> new ArrayList<>())
            .add(set);
      }
    }
  }

  /** Returns the sets that were committed once, and that the ledger lacks, oldest first. */
  List<Deposit> unheld(Session session, CampaignTable.Head head) throws SQLException {
    List<Deposit> unheld = new ArrayList<>();
    for (Deposit set : committed) {
      if (!HistoryCheck.holds(session, head, set.to())) {
        unheld.add(set);
      }
    }
    return unheld;
  }

  /** Returns the set that came after a position. Null if nobody has it, or if two did. */
  @Nullable Deposit after(CommitPosition position) {
    List<Deposit> next =
        children.getOrDefault(new Parent(position.setId(), position.version()), List.of());
    return next.size() == 1 ? next.get(0) : null;
  }

  /** Tells whether the ledger holds every position that a node has seen. */
  boolean reachedBy(Session session, CampaignTable.Head head) throws SQLException {
    for (Deposit deposit : all) {
      if (deposit.kind() == Deposit.Kind.SEEN && !HistoryCheck.holds(session, head, deposit.to())) {
        return false;
      }
    }
    return true;
  }

  /** Returns the highest version that anybody is known to have seen. */
  long highestVersion() {
    return all.stream()
        .filter(deposit -> deposit.kind() != Deposit.Kind.POSSIBLE)
        .mapToLong(deposit -> deposit.to().version())
        .max()
        .orElse(0);
  }

  long highestEpoch() {
    return all.stream().mapToLong(deposit -> deposit.to().epoch()).max().orElse(0);
  }
}
