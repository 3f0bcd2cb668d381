package dev.doorbuster.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.Inputs;
import dev.doorbuster.Limit;
import dev.doorbuster.internal.model.Seed;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.CounterKey;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.stock.Allowances;
import dev.doorbuster.internal.rules.stock.LimitScopes;
import dev.doorbuster.internal.sql.Row;
import dev.doorbuster.internal.sql.Session;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/**
 * Recounts the counters of limits from the rows that are charged to them. There may be millions, so
 * both sides are added into buckets, each counter weighted by a hash of its key.
 */
final class CounterAudit {
  private static final int PAGE_ROWS = 5000;
  private static final int BUCKETS = 64;

  private final Map<Long, long[]> differences = new HashMap<>();

  private CounterAudit() {}

  /**
   * Adds a finding for each limit whose counters are wrong. With imports, a limit may be passed.
   */
  static void check(
      Session session,
      Snapshot campaign,
      RecordedTerms past,
      boolean imports,
      List<String> findings)
      throws SQLException {
    List<Limit> limits = campaign.settings().limits();
    if (limits.isEmpty()) {
      return;
    }
    CounterAudit audit = new CounterAudit();
    Draft draft = new Draft(campaign, 0);
    for (long after = 0, upTo; after < campaign.version(); after = upTo) {
      upTo = campaign.gaps().plus(after, PAGE_ROWS);
      session.query(
          ClaimTable.select(session, campaign, null)
              + (" charges IS NOT NULL AND seq > " + after + " AND seq <= " + upTo),
          row -> Allowances.forEachCharge(draft, ClaimTable.row(campaign, row), audit::add));
    }
    for (Limit limit : limits) {
      long scope = campaign.states().get(LimitScopes.NONE).of(limit);
      String where =
          " FROM doorbuster_counter WHERE "
              + session.dialect().campaign(campaign.no())
              + " AND scope_no = "
              + scope;
      for (long period : session.list("SELECT DISTINCT period_no" + where, Row::number)) {
        audit.subtractStored(session, where, scope, period);
      }
      String name = "the limit " + Inputs.quote(limit.id());
      long wrong =
          LongStream.of(audit.differences.getOrDefault(scope, new long[0]))
              .filter(difference -> difference != 0)
              .count();
      if (wrong > 0) {
        findings.add(
            name + " has at least " + wrong + " counters that its claims do not add up to");
      }
      long most = session.number("SELECT MAX(units)" + where);
      if (!imports && most > past.max(limit.id())) {
        findings.add(
            name + " has a counter at " + most + ", over its max of " + past.max(limit.id()));
      }
    }
  }

  private void subtractStored(Session session, String where, long scope, long period)
      throws SQLException {
    List<String> page = List.of("");
    do {
      page =
          session.list(
              "SELECT holder, units"
                  + where
                  + " AND period_no = "
                  + period
                  + " AND holder > ? ORDER BY holder LIMIT "
                  + PAGE_ROWS,
              row -> {
                add(new CounterKey(scope, row.text("holder"), period), -row.number("units"));
                return row.text("holder");
              },
              page.get(page.size() - 1));
    } while (page.size() == PAGE_ROWS);
  }

  private void add(CounterKey counter, long units) {
    long hash =
        HexFormat.fromHexDigitsToLong(
            Seed.sha256((counter.period() + "\n" + counter.identity()).getBytes(UTF_8)), 0, 16);
    differences
            .computeIfAbsent(counter.scope(), unused -> new long[BUCKETS])[
            (int) ((hash >>> 32) % BUCKETS)] +=
        (hash | 1) * units;
  }
}
