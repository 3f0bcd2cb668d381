package dev.doorbuster.internal.rules;

import dev.doorbuster.Limit;
import dev.doorbuster.internal.model.Records;
import java.util.List;

/** A row that holds a draw. */
public sealed interface DrawRow extends LedgerRow permits ClaimRow.Won, DrawRow.Blank {
  /** A draw that gave nothing. */
  record Blank(Origin origin, Records.DrawRecord draw) implements DrawRow {
    @Override
    public List<Charge> charges() {
      return List.of();
    }

    @Override
    public long counted(Limit limit) {
      return 0;
    }
  }

  /** Returns the draw, with its claim as that now stands. */
  Records.DrawRecord draw();
}
