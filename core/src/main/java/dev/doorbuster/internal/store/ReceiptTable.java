package dev.doorbuster.internal.store;

import dev.doorbuster.internal.rules.Diff;
import dev.doorbuster.internal.rules.Receipt;
import dev.doorbuster.internal.sql.RowFilter;
import dev.doorbuster.internal.sql.Rows;
import dev.doorbuster.internal.sql.Writes;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The keys of requests that leave no row of their own. */
final class ReceiptTable {
  private ReceiptTable() {}

  static void read(Reading reading) throws SQLException {
    RowFilter keys = RowFilter.pairs("subject", "idem_key");
    reading.take(Receipt.Key.class).forEach(key -> keys.add(key.subject(), key.key()));
    reading.query(
        "SELECT subject, idem_key, request, seq, units, shortfalls FROM doorbuster_receipt",
        keys,
        row ->
            reading
                .loaded()
                .put(
                    new Receipt.Key(row.number("subject"), row.text("idem_key")),
                    new Receipt(
                        row.text("request"),
                        row.number("seq"),
                        row.number("units"),
                        numbers(row.textOrNull("shortfalls")))));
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
                .set("units", receipt.units())
                .set("shortfalls", text(receipt.shortfalls())));
    writes.insert(rows);
  }

  private static List<Long> numbers(@Nullable String text) {
    return text == null ? List.of() : Stream.of(text.split(",", -1)).map(Long::valueOf).toList();
  }

  private static @Nullable String text(List<Long> numbers) {
    return numbers.isEmpty()
        ? null
        : numbers.stream().map(String::valueOf).collect(Collectors.joining(","));
  }
}
