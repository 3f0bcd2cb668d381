package dev.doorbuster.internal.store;

import dev.doorbuster.internal.rules.CounterKey;
import dev.doorbuster.internal.rules.WorkingSet;
import dev.doorbuster.internal.sql.Dialect;
import dev.doorbuster.internal.sql.RowFilter;
import dev.doorbuster.internal.sql.Rows;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.sql.Writes;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The counters of limits. They are written as differences, so giving units back needs no read. */
final class CounterTable {
  private record Period(long scope, long period) {}

  private CounterTable() {}

  static void read(Session session, WorkingSet work, Collection<CounterKey> counters)
      throws SQLException {
    Map<Period, List<String>> holders = new HashMap<>();
    for (CounterKey counter : counters) {
      holders
          .computeIfAbsent(
              new Period(counter.scope(), counter.period()), unused -> new ArrayList<>())
          .add(counter.identity());
    }
    for (Map.Entry<Period, List<String>> group : holders.entrySet()) {
      Period period = group.getKey();
      session.queryEach(
          ("SELECT holder, units FROM doorbuster_counter WHERE "
                  + session.dialect().campaign(work.before().no()))
              + (" AND scope_no = " + period.scope + " AND period_no = " + period.period + " AND"),
          RowFilter.of("holder", group.getValue()),
          row ->
              work.counters()
                  .load(new CounterKey(period.scope, row.text(1), period.period), row.number(2)));
    }
  }

  static void write(Writes writes, WorkingSet work) {
    if (work.counters().added().isEmpty()) {
      return;
    }
    Rows rows =
        new Rows("doorbuster_counter", "campaign_no", "scope_no", "period_no", "holder", "units");
    work.counters()
        .added()
        .forEach(
            (counter, units) -> {
              if (units != 0) {
                rows.add(
                    work.before().no(),
                    counter.scope(),
                    counter.period(),
                    counter.identity(),
                    units);
              }
            });
    Dialect dialect = writes.dialect();
    writes.insert(
        rows,
        dialect.onDuplicate("campaign_no, scope_no, period_no, holder")
            + ("units = doorbuster_counter.units + " + dialect.proposed("units")));
  }
}
