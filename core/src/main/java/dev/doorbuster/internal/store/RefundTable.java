package dev.doorbuster.internal.store;

import dev.doorbuster.Refund;
import dev.doorbuster.internal.rules.Diff;
import dev.doorbuster.internal.rules.stock.RefundCommand;
import dev.doorbuster.internal.sql.RowFilter;
import dev.doorbuster.internal.sql.Rows;
import dev.doorbuster.internal.sql.Writes;
import java.sql.SQLException;

/** The keys of refunds. */
public final class RefundTable {
  private RefundTable() {}

  /** A refund is stored as its units, which are negative if they were written off. */
  public static long units(Refund refund) {
    return refund.restock() ? refund.units() : -refund.units();
  }

  public static Refund refund(long units) {
    return new Refund(Math.abs(units), units > 0);
  }

  static void read(Reading reading) throws SQLException {
    RowFilter keys = RowFilter.pairs("claim_seq", "idem_key");
    reading.take(RefundCommand.Key.class).forEach(key -> keys.add(key.claimSeq(), key.key()));
    reading.query(
        "SELECT claim_seq, idem_key, units FROM doorbuster_refund",
        keys,
        row ->
            reading
                .loaded()
                .put(
                    new RefundCommand.Key(row.number("claim_seq"), row.text("idem_key")),
                    refund(row.number("units"))));
  }

  static void write(Writes writes, Diff diff, long id) {
    Rows rows = new Rows("doorbuster_refund");
    diff.forEach(
        RefundCommand.Key.class,
        (key, refund) ->
            rows.add(diff.before().no())
                .set("claim_seq", key.claimSeq())
                .set("idem_key", key.key())
                .set("units", units(refund)));
    writes.insert(rows);
  }
}
