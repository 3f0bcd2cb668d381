package dev.doorbuster.internal.rules;

import dev.doorbuster.internal.model.Refusal;
import dev.doorbuster.internal.model.Snapshot;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A user's request for something new, which the view and the gate can turn away. */
public interface Purchase<R> extends Command<R> {
  /** So many units of an item. */
  record Units(String item, int quantity) {}

  String user();

  /** Returns the units that it would take, for the gate to reserve: all or none. */
  default List<Units> units() {
    return List.of();
  }

  /** Returns what it costs of the user's rate limit. */
  default int cost() {
    return 1;
  }

  /** Returns what a user with no rows would be told; null if only the ledger can say. */
  @Nullable Refusal refusalForNewcomer(Snapshot campaign, long now);

  /** Returns a refusal as this command's answer. */
  R refused(Refusal refusal);

  @Override
  default Priority priority() {
    return Priority.CROWD;
  }

  @Override
  default Purchase<R> purchase() {
    return this;
  }
}
