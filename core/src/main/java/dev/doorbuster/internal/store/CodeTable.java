package dev.doorbuster.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.Inputs;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Seed;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.ClaimRow;
import dev.doorbuster.internal.rules.Diff;
import dev.doorbuster.internal.rules.LedgerRow;
import dev.doorbuster.internal.rules.codes.Codes;
import dev.doorbuster.internal.rules.codes.Handout;
import dev.doorbuster.internal.rules.codes.Loading;
import dev.doorbuster.internal.sql.Row;
import dev.doorbuster.internal.sql.RowFilter;
import dev.doorbuster.internal.sql.Rows;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.sql.Write;
import dev.doorbuster.internal.sql.Writes;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The codes of items, and which claims have them. */
final class CodeTable {
  private static final String SELECT = "SELECT item_no, place, code FROM doorbuster_code";
  private static final int FINDINGS_MAX = 100;

  private CodeTable() {}

  static void read(Reading reading) throws SQLException {
    Session session = reading.session();
    String inOrder = SELECT + session.dialect().using(null) + reading.where();
    for (Codes.Next next : reading.take(Codes.Next.class)) {
      reading
          .loaded()
          .put(
              next,
              session.list(
                  (inOrder
                          + " AND item_no = "
                          + next.itemNo()
                          + " AND place > "
                          + lastGiven(reading, next.itemNo()))
                      + (" ORDER BY place LIMIT " + next.count()),
                  CodeTable::placed));
    }
    for (Codes.Withdrawn withdrawn : reading.take(Codes.Withdrawn.class)) {
      reading
          .loaded()
          .put(
              withdrawn,
              session.list(
                  (inOrder + " AND item_no = " + withdrawn.itemNo() + " AND place < 0")
                      + (" AND withdrawn_seq = " + withdrawn.seq() + " ORDER BY place DESC"),
                  CodeTable::placed));
    }
    for (Codes.ExtentOf item : reading.take(Codes.ExtentOf.class)) {
      // For MAX and MIN, PostgreSQL may read all the item's codes.
      String places =
          "SELECT place FROM doorbuster_code" + reading.where() + " AND item_no = " + item.itemNo();
      reading
          .loaded()
          .put(
              item,
              new Codes.Extent(
                  Math.max(
                      session.number(places + " ORDER BY place DESC LIMIT 1"),
                      -session.number(places + " ORDER BY place LIMIT 1")),
                  session.number(highestGiven(reading, item.itemNo()))));
    }
    for (Codes.Matching matching : reading.take(Codes.Matching.class)) {
      List<Codes.Placed> found = new ArrayList<>();
      reading.query(
          SELECT + session.dialect().using("doorbuster_code_digest"),
          RowFilter.of(
              "digest", new TreeSet<>(matching.codes().stream().map(CodeTable::digest).toList())),
          row -> found.add(placed(row)));
      found.sort(Comparator.comparingLong(Codes.Placed::place));
      reading.loaded().put(matching, found);
    }
    List<Long> claims =
        reading.take(Codes.OfClaim.class).stream().map(Codes.OfClaim::claimSeq).toList();
    ofClaims(session, reading.campaign(), claims)
        .forEach((seq, codes) -> reading.loaded().put(new Codes.OfClaim(seq), codes));
  }

  private static String highestGiven(Reading reading, int itemNo) {
    return "SELECT place FROM doorbuster_code_given"
        + reading.where()
        + (" AND item_no = " + itemNo + " ORDER BY place DESC LIMIT 1");
  }

  private static String lastGiven(Reading reading, int itemNo) {
    return "COALESCE((" + highestGiven(reading, itemNo) + "), 0)";
  }

  /** Returns rows as callers see them, with the codes of their claims. */
  static List<LedgerRow> withCodes(Session session, Snapshot campaign, List<LedgerRow> rows)
      throws SQLException {
    Map<Long, List<Codes.Placed>> codes =
        ofClaims(
            session,
            campaign,
            rows.stream()
                .filter(
                    row -> row instanceof ClaimRow held && Handout.hasCodes(campaign, held.claim()))
                .map(LedgerRow::seq)
                .toList());
    List<LedgerRow> shown = new ArrayList<>(rows);
    shown.replaceAll(
        row -> {
          List<Codes.Placed> given = codes.get(row.seq());
          return given != null && row instanceof ClaimRow held
              ? held.with(
                  held.standing().next(held.claim().withCodes(Codes.texts(given)), held.charges()))
              : row;
        });
    return shown;
  }

  private static Map<Long, List<Codes.Placed>> ofClaims(
      Session session, Snapshot campaign, List<Long> seqs) throws SQLException {
    Map<Long, List<Codes.Placed>> codes = new HashMap<>();
    session.queryEach(
        ("SELECT claim_seq, item_no, place, (SELECT c.code"
                + codeGiven(session, campaign)
                + ") AS code")
            + (" FROM doorbuster_code_given g" + session.dialect().using("doorbuster_code_claim"))
            + (" WHERE g." + session.dialect().campaign(campaign.no()) + " AND"),
        RowFilter.of("claim_seq", seqs),
        row ->
            codes
                .computeIfAbsent(row.number("claim_seq"), seq -> new ArrayList<>())
                .add(placed(row)));
    codes.values().forEach(given -> given.sort(Comparator.comparingLong(Codes.Placed::place)));
    return codes;
  }

  /** Picks the code that the given row {@code g} names. */
  private static String codeGiven(Session session, Snapshot campaign) {
    return " FROM doorbuster_code c WHERE c."
        + session.dialect().campaign(campaign.no())
        + " AND c.item_no = g.item_no AND c.place = g.place";
  }

  private static Codes.Placed placed(Row row) throws SQLException {
    return new Codes.Placed((int) row.number("item_no"), row.number("place"), row.text("code"));
  }

  private static RowFilter places(List<Codes.Placed> codes) {
    return RowFilter.of("place", codes.stream().map(Codes.Placed::place).toList());
  }

  private static long digest(String code) {
    return ByteBuffer.wrap(Seed.sha256().digest(code.getBytes(UTF_8))).getLong() >>> 1;
  }

  static void write(Writes writes, Diff diff, long id) {
    long no = diff.before().no();
    String ofItem = " WHERE " + writes.dialect().campaign(no) + " AND item_no = ";
    Rows added = new Rows("doorbuster_code");
    Consumer<Codes.Placed> add =
        code ->
            added
                .add(no)
                .set("item_no", code.itemNo())
                .set("place", code.place())
                .set("digest", digest(code.code()))
                .set("code", code.code());
    diff.forEach(Codes.Added.class, (unused, codes) -> codes.forEach(add));
    diff.forEach(
        Codes.Reordered.class,
        (item, codes) -> {
          writes.updateEach(
              "DELETE FROM doorbuster_code" + ofItem + item.itemNo() + " AND",
              places(codes),
              "codes");
          codes.forEach(add);
        });
    writes.insert(added);
    Rows given = new Rows("doorbuster_code_given");
    diff.forEach(
        Codes.OfClaim.class,
        (claim, codes) ->
            codes.forEach(
                code ->
                    given
                        .add(no)
                        .set("item_no", code.itemNo())
                        .set("place", code.place())
                        .set("claim_seq", claim.claimSeq())));
    writes.insert(given);
    diff.forEach(
        Codes.Withdrawn.class,
        (withdrawal, codes) ->
            writes.updateEach(
                "UPDATE doorbuster_code SET place = 0 - place, withdrawn_seq = "
                    + withdrawal.seq()
                    + ofItem
                    + withdrawal.itemNo()
                    + between(codes)
                    + " AND",
                places(codes),
                "codes"));
    diff.forEach(
        Codes.DiscardedAfter.class,
        (item, place) ->
            writes.update(
                Write.unguarded(
                    "DELETE FROM doorbuster_code"
                        + ofItem
                        + item.itemNo()
                        + " AND place > "
                        + place)));
  }

  /** Without the range, PostgreSQL may read all the item's codes to find a few. */
  private static String between(List<Codes.Placed> codes) {
    LongSummaryStatistics places =
        codes.stream().mapToLong(Codes.Placed::place).summaryStatistics();
    return " AND place BETWEEN " + places.getMin() + " AND " + places.getMax();
  }

  /** Holds the codes to the counts and the claims. No finding quotes a code. */
  static List<String> audit(Session session, Snapshot campaign) throws SQLException {
    List<String> found = new ArrayList<>();
    String rows = " WHERE " + session.dialect().campaign(campaign.no());
    for (ItemState item : campaign.items().present().filter(each -> each.spec().codes()).toList()) {
      String name = "item " + Inputs.quote(item.id());
      String ofItem = rows + " AND item_no = " + item.no();
      long lastGiven = session.number("SELECT MAX(place) FROM doorbuster_code_given" + ofItem);
      long unused =
          session.number(
                  "SELECT COUNT(*) FROM doorbuster_code" + ofItem + " AND place > " + lastGiven)
              - Loading.pending(campaign, item.no());
      long unsold = item.spec().stock() - item.counts().sold();
      if (unused != unsold) {
        found.add(name + " has " + unused + " unused codes for " + unsold + " unsold units");
      }
      long given =
          session.number(
              "SELECT COUNT(*) FROM doorbuster_code_given g"
                  + ofItem
                  + " AND EXISTS (SELECT 1"
                  + codeGiven(session, campaign)
                  + ")");
      long confirmed = item.counts().sold() + item.counts().writtenOff();
      if (given != confirmed) {
        found.add(
            name
                + " has given "
                + given
                + " codes for "
                + confirmed
                + " units that were confirmed");
      }
    }
    if (campaign.items().anyCodes()) {
      auditClaims(session, campaign, found);
      long twice =
          session.number(
              "SELECT COUNT(*) FROM (SELECT digest FROM doorbuster_code"
                  + rows
                  + " AND withdrawn_seq IS NULL GROUP BY digest, code HAVING COUNT(*) > 1) t");
      if (twice > 0) {
        found.add(twice + " codes are stored more than once");
      }
    }
    return found.subList(0, Math.min(found.size(), FINDINGS_MAX));
  }

  private static void auditClaims(Session session, Snapshot campaign, List<String> found)
      throws SQLException {
    String rows = session.dialect().campaign(campaign.no());
    String items =
        campaign
            .items()
            .present()
            .filter(item -> item.spec().codes())
            .map(item -> Integer.toString(item.no()))
            .collect(Collectors.joining(","));
    session.query(
        "SELECT * FROM (SELECT seq, CASE WHEN expires_at IS NULL OR confirmed_at > 0 THEN quantity ELSE 0 END AS owed,"
            + (" (SELECT COUNT(*) FROM doorbuster_code_given g"
                + session.dialect().using("doorbuster_code_claim"))
            + (" WHERE g." + rows + " AND g.claim_seq = c.seq) AS given_codes")
            + (" FROM doorbuster_claim c WHERE c." + rows + " AND c.item_no IN (" + items + ")) t")
            + (" WHERE owed <> given_codes LIMIT " + FINDINGS_MAX),
        row ->
            found.add(
                "claim "
                    + row.number("seq")
                    + " has "
                    + row.number("given_codes")
                    + " codes for "
                    + row.number("owed")
                    + " confirmed units"));
  }
}
