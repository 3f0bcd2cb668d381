package dev.doorbuster.internal.store;

import dev.doorbuster.internal.rules.Diff;
import dev.doorbuster.internal.rules.Receipt;
import dev.doorbuster.internal.sql.RowFilter;
import dev.doorbuster.internal.sql.Rows;
import dev.doorbuster.internal.sql.Writes;
import java.sql.SQLException;

/** The keys of requests that leave no row of their own. */
final class ReceiptTable {
  private ReceiptTable() {}

  static void read(Reading reading) throws SQLException {
    RowFilter keys = RowFilter.pairs("subject", "idem_key");
    reading.take(Receipt.Key.class).forEach(key -> keys.add(key.subject(), key.key()));
    reading.query(
        "SELECT subject, idem_key, request, seq, units FROM doorbuster_receipt",
        keys,
        row ->
            reading
                .loaded()
                .put(
                    new Receipt.Key(row.number("subject"), row.text("idem_key")),
                    new Receipt(row.text("request"), row.number("seq"), row.number("units"))));
  }

  static void write(Writes writes, Diff diff, long id) {
    Rows rows = new Rows("doorbuster_receipt");
    diff.forEach(
        Receipt.Key.class,
        (key, receipt) ->
            rows.add(diff.before().no())
                .set("subject", key.subject())
                .set("idem_key", key.key())
                .set("request", receipt.request())
                .set("seq", receipt.seq())
                .set("units", receipt.units()));
    writes.insert(rows);
  }
}
