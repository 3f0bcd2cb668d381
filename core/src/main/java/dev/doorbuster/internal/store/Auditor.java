package dev.doorbuster.internal.store;

import dev.doorbuster.Audit;
import dev.doorbuster.Inputs;
import dev.doorbuster.Item;
import dev.doorbuster.Kind;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.RaffleProgress;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.model.TimedSnapshot;
import dev.doorbuster.internal.rules.stock.LimitScopes;
import dev.doorbuster.internal.rules.waitlist.Waitlist;
import dev.doorbuster.internal.sql.Row;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.store.events.AdmissionTable;
import dev.doorbuster.internal.store.events.EventIndex;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Recounts a campaign from its claims, in one snapshot, and holds every stored total to that. */
public final class Auditor {
  private static final int FINDINGS_MAX = 100;
  private static final String UNITS = "quantity - COALESCE(refunded, 0)";
  private static final String LIMIT = " LIMIT " + FINDINGS_MAX;

  private record Count(long held, long sold, long claims, long largest, long imported) {
    static final Count NONE = new Count(0, 0, 0, 0, 0);
  }

  private final Session session;
  private final Snapshot campaign;
  private final RecordedTerms past;
  private final String rows;
  private final Map<Integer, Count> counts = new TreeMap<>();
  private final Map<Integer, List<Long>> byState = new HashMap<>();
  private final List<String> violations = new ArrayList<>();

  private Auditor(Session session, Snapshot campaign) throws SQLException {
    this.session = session;
    this.campaign = campaign;
    this.past = RecordedTerms.of(session, campaign);
    this.rows = " WHERE " + session.dialect().campaign(campaign.no());
  }

  public static Audit audit(Session session, TimedSnapshot seen) throws SQLException {
    Snapshot campaign = seen.snapshot();
    Auditor auditor = new Auditor(session, campaign);
    auditor.recount();
    List<Item> items = auditor.checkItems(seen.clock());
    auditor.checkStateCounts();
    auditor.checkSequence();
    auditor.checkHolds();
    auditor.checkUsers();
    auditor.checkUsersItems();
    auditor.checkWaitlist();
    auditor.violations.addAll(AdmissionTable.audit(session, campaign));
    auditor.violations.addAll(CodeTable.audit(session, campaign));
    CounterAudit.check(session, campaign, auditor.past, auditor.imported() > 0, auditor.violations);
    return new Records.AuditRecord(items, List.copyOf(auditor.violations), auditor.unchecked());
  }

  private void recount() throws SQLException {
    session.query(
        "SELECT item_no, SUM(CASE WHEN state = 0 THEN quantity END) AS held,"
            + (" SUM(CASE WHEN state = 1 THEN " + UNITS + " END) AS sold, COUNT(*) AS claims,")
            + " MAX(CASE WHEN imported IS NULL THEN quantity END) AS largest,"
            + (" COUNT(imported) AS imports, " + StateCount.RECOUNTED + " FROM doorbuster_claim")
            + (session.dialect().using(null) + rows + " GROUP BY item_no"),
        row -> {
          byState.put((int) row.number("item_no"), StateCount.read(row));
          counts.put(
              (int) row.number("item_no"),
              new Count(
                  row.number("held"),
                  row.number("sold"),
                  row.number("claims"),
                  row.number("largest"),
                  row.number("imports")));
        });
  }

  private List<Item> checkItems(long now) {
    List<Item> recounted = new ArrayList<>();
    List<String> found = new ArrayList<>();
    for (ItemState state : campaign.items().present().toList()) {
      int no = state.no();
      Item stock = state.at(campaign.settings(), now);
      Count count = counts.getOrDefault(no, Count.NONE);
      recounted.add(
          state
              .plus(
                  count.held - stock.held(),
                  count.sold - stock.sold(),
                  count.claims - stock.claims())
              .at(campaign.settings(), now));
      String item = item(no);
      differ(found, item + ": held", stock.held(), "its claims", count.held);
      differ(found, item + ": sold", stock.sold(), "its claims", count.sold);
      differ(found, item + ": the number of claims", stock.claims(), "its rows", count.claims);
      differ(found, item + ": stock", stock.stock(), "its adjustments", past.stock(stock.id()));
      if (count.held + count.sold > stock.stock()) {
        found.add(item + " is oversold: " + (count.held + count.sold) + " of " + stock.stock());
      }
      long limit =
          Math.min(
              past.userLimit(stock.id()), no == fallbackNo() ? Long.MAX_VALUE : past.userLimit());
      if (count.largest > limit) {
        found.add(item + " has a claim for " + count.largest + ", over the limit of " + limit);
      }
    }
    counts.keySet().stream()
        .filter(
            no -> no > campaign.items().size() || (no > 0 && campaign.items().get(no).removed()))
        .forEach(no -> found.add(item(no) + " has claims, and no row"));
    violations.addAll(found.subList(0, Math.min(found.size(), FINDINGS_MAX)));
    return List.copyOf(recounted);
  }

  private void checkStateCounts() throws SQLException {
    List<String> found = new ArrayList<>();
    session.query(
        "SELECT item_no, " + StateCount.COLUMNS + " FROM doorbuster_item" + rows,
        row -> {
          int no = (int) row.number("item_no");
          List<Long> recounted = byState.get(no);
          for (int i = 0; i < StateCount.ALL.size(); i++) {
            String column = StateCount.ALL.get(i).column;
            long counted = recounted == null ? 0 : recounted.get(i);
            differ(found, item(no) + ": " + column, row.number(column), "its claims", counted);
          }
        });
    violations.addAll(found.subList(0, Math.min(found.size(), FINDINGS_MAX)));
  }

  private void checkSequence() throws SQLException {
    long made = counts.values().stream().mapToLong(Count::claims).sum();
    long events = made;
    if (campaign.settings().kind() == Kind.DRAW) {
      differ(violations, "the number of draws", campaign.draws(), "the rows", made);
      events += made - counts.getOrDefault(0, Count.NONE).claims;
    }
    events += EventIndex.countChanges(session, campaign.no());
    differ(
        violations,
        "the version",
        campaign.version(),
        "the events",
        events + campaign.gaps().skippedAfter(0));
  }

  private void checkHolds() throws SQLException {
    for (long seq : HoldTable.unlisted(session, campaign, FINDINGS_MAX)) {
      violations.add("claim " + seq + " is not set to expire at its time");
    }
  }

  private void checkUsers() throws SQLException {
    checkUsersWithoutTotals();
    differ(
        violations,
        "the number of rows that are listed under users",
        session.number("SELECT COUNT(*) FROM doorbuster_user_row" + rows),
        "their rows",
        session.number(
            ("SELECT SUM(made) FROM (SELECT (SELECT COUNT(*)" + usersClaims() + ") AS made")
                + (" FROM doorbuster_user u" + rows + ") t")));
    session.query(
        ("SELECT * FROM (SELECT user_id, units, draws, " + units("c.item_no <> " + fallbackNo()))
            + (" AS counted, (SELECT COUNT(c.draw_no)" + usersClaims() + ") AS drawn, ")
            + (units("c.imported IS NULL AND c.item_no <> " + fallbackNo()) + " AS granted")
            + (" FROM doorbuster_user u" + rows + ") t")
            + (" WHERE units <> counted OR draws <> drawn OR granted > "
                + past.userLimit()
                + LIMIT),
        row -> {
          differ(
              violations,
              user(row) + ": units",
              row.number("units"),
              "the claims",
              row.number("counted"));
          differ(
              violations,
              user(row) + ": draws",
              row.number("draws"),
              "the rows",
              row.number("drawn"));
          checkUserLimit(row, row.number("granted"));
        });
  }

  /** They may have one row, or the lines of one basket. */
  private void checkUsersWithoutTotals() throws SQLException {
    String lines =
        campaign.settings().kind() == Kind.SALE
            ? "(SELECT COALESCE(MAX(c.group_size), 1)" + usersClaims() + ")"
            : "1";
    session.query(
        ("SELECT * FROM (SELECT user_id, made - " + lines + " AS beyond, ")
            + (units("c.imported IS NULL") + " AS granted")
            + (" FROM (SELECT user_id, COUNT(*) AS made FROM doorbuster_claim" + byKey() + rows)
            + " GROUP BY user_id HAVING COUNT(*) > 1) u WHERE NOT EXISTS (SELECT 1 FROM doorbuster_user k"
            + (" WHERE k.campaign_no = " + campaign.no() + " AND k.user_id = u.user_id)) t")
            + (" WHERE beyond > 0 OR granted > " + past.userLimit() + LIMIT),
        row -> {
          if (row.number("beyond") > 0) {
            violations.add(user(row) + " has several claims, and no totals");
          } else {
            checkUserLimit(row, row.number("granted"));
          }
        });
  }

  private void checkUserLimit(Row ofUser, long granted) throws SQLException {
    if (granted > past.userLimit()) {
      violations.add(user(ofUser) + " has " + granted + ", over the limit of " + past.userLimit());
    }
  }

  /**
   * Groups both tables as one. A look-up for each row would go through a user's claims again and
   * again, and so would MariaDB's join to a grouped table.
   */
  private void checkUsersItems() throws SQLException {
    if (session.number("SELECT item_no FROM doorbuster_user_item" + rows + " LIMIT 1") == 0) {
      return;
    }
    String live = " FROM doorbuster_claim" + rows + " AND state + 0 < 2";
    session.query(
        "SELECT user_id, item_no, SUM(kept) AS all_kept, SUM(counted) AS all_counted FROM"
            + (" (SELECT user_id, item_no, units AS kept, 0 AS counted FROM doorbuster_user_item"
                + rows)
            + (" UNION ALL SELECT user_id, item_no, NULL, " + UNITS + live + ") g")
            + (" GROUP BY user_id, item_no HAVING SUM(kept) <> SUM(counted)" + LIMIT),
        row ->
            differ(
                violations,
                user(row) + ": units of " + item(row.number("item_no")),
                row.number("all_kept"),
                "the claims",
                row.number("all_counted")));
    List<String> found = new ArrayList<>();
    session.query(
        ("SELECT item_no, MAX(granted) AS most FROM (SELECT item_no, SUM(" + UNITS + ") AS granted")
            + (live + " AND imported IS NULL GROUP BY user_id, item_no) g GROUP BY item_no"),
        row -> {
          int no = (int) row.number("item_no");
          if (no <= campaign.items().size()
              && row.number("most") > past.userLimit(campaign.items().get(no).id())) {
            found.add(item(no) + ": a user has " + row.number("most") + ", over its limit");
          }
        });
    violations.addAll(found.subList(0, Math.min(found.size(), FINDINGS_MAX)));
  }

  private void checkWaitlist() throws SQLException {
    if (!Waitlist.exists(campaign.settings())) {
      return;
    }
    Map<Integer, Long> waiting = new HashMap<>();
    session.query(
        "SELECT entry_item, COUNT(*) AS entries FROM doorbuster_claim"
            + rows
            + " AND entry_state = 0 GROUP BY entry_item",
        row -> waiting.put((int) row.number("entry_item"), row.number("entries")));
    List<String> found = new ArrayList<>();
    campaign
        .items()
        .present()
        .forEach(
            item ->
                differ(
                    found,
                    item(item.no()) + ": the number waiting",
                    item.waiting().total(),
                    "its entries",
                    waiting.getOrDefault(item.no(), 0L)));
    RaffleProgress raffle = campaign.raffle();
    if (raffle == null || raffle.ranked()) {
      long entries = waiting.values().stream().mapToLong(Long::longValue).sum();
      differ(
          found,
          "the length of the waiting list",
          session.number("SELECT COUNT(*) FROM doorbuster_line" + rows),
          "the waiting entries",
          entries);
    }
    violations.addAll(found.subList(0, Math.min(found.size(), FINDINGS_MAX)));
  }

  private long imported() {
    return counts.values().stream().mapToLong(Count::imported).sum();
  }

  private List<String> unchecked() {
    List<String> unchecked = new ArrayList<>();
    for (String id : past.limits()) {
      String limit = "the limit " + Inputs.quote(id);
      if (!campaign.states().get(LimitScopes.NONE).numbers().containsKey(id)) {
        unchecked.add(limit + " was removed, and its counters are no longer kept");
      } else if (imported() > 0) {
        unchecked.add(
            limit + " is recounted, but not held to its max: imported claims may pass it");
      }
    }
    return List.copyOf(unchecked);
  }

  private String units(String ofItems) {
    return "(SELECT COALESCE(SUM("
        + UNITS
        + "), 0)"
        + usersClaims()
        + " AND c.state + 0 < 2 AND "
        + ofItems
        + ")";
  }

  private String usersClaims() {
    return " FROM doorbuster_claim c"
        + byKey()
        + (" WHERE c." + session.dialect().campaign(campaign.no()) + " AND c.user_id = u.user_id");
  }

  private String byKey() {
    return session.dialect().using(ClaimTable.KEY_INDEX);
  }

  private int fallbackNo() {
    String fallback = campaign.settings().fallback();
    ItemState stock = fallback == null ? null : campaign.items().find(fallback);
    return stock == null ? 0 : stock.no();
  }

  private String item(long no) {
    return no <= campaign.items().size()
        ? "item " + Inputs.quote(campaign.items().get((int) no).id())
        : "item number " + no;
  }

  private static String user(Row row) throws SQLException {
    return "user " + Inputs.quote(row.text("user_id"));
  }

  private static void differ(
      List<String> found, String what, long stored, String by, long counted) {
    if (stored != counted) {
      found.add(what + " is stored as " + stored + ", and " + by + " add up to " + counted);
    }
  }
}
