package dev.doorbuster.internal.store;

import dev.doorbuster.internal.rules.Charge;
import dev.doorbuster.internal.rules.CounterKey;
import dev.doorbuster.internal.rules.Diff;
import dev.doorbuster.internal.sql.RowFilter;
import dev.doorbuster.internal.sql.Rows;
import dev.doorbuster.internal.sql.Writes;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The counters of limits. They are written as differences, so giving units back needs no read. */
final class CounterTable {
  private CounterTable() {}

  static void read(Reading reading) throws SQLException {
    Map<Charge, List<String>> holders = new HashMap<>();
    for (CounterKey counter : reading.take(CounterKey.class)) {
      holders
          .computeIfAbsent(
              new Charge(counter.scope(), counter.period()), unused -> new ArrayList<>())
          .add(counter.identity());
    }
    for (Map.Entry<Charge, List<String>> group : holders.entrySet()) {
      Charge of = group.getKey();
      reading
          .session()
          .queryEach(
              ("SELECT holder, units FROM doorbuster_counter" + reading.where())
                  + (" AND scope_no = " + of.scope() + " AND period_no = " + of.period() + " AND"),
              RowFilter.of("holder", group.getValue()),
              row ->
                  reading
                      .loaded()
                      .put(
                          new CounterKey(of.scope(), row.text("holder"), of.period()),
                          row.number("units")));
    }
  }

  static void write(Writes writes, Diff diff, long id) {
    Rows rows = new Rows("doorbuster_counter");
    diff.counted()
        .forEach(
            (counter, units) -> {
              if (units != 0) {
                rows.add(diff.before().no())
                    .set("scope_no", counter.scope())
                    .set("period_no", counter.period())
                    .set("holder", counter.identity())
                    .set("units", units);
              }
            });
    writes.insertOrAdd(rows, "campaign_no, scope_no, period_no, holder", "units");
  }
}
