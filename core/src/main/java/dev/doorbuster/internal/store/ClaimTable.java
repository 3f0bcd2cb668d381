package dev.doorbuster.internal.store;

import dev.doorbuster.ClaimState;
import dev.doorbuster.Draw;
import dev.doorbuster.Role;
import dev.doorbuster.internal.model.ClaimRecord;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.ClaimRow;
import dev.doorbuster.internal.rules.WorkingSet;
import dev.doorbuster.internal.sql.Dialect;
import dev.doorbuster.internal.sql.Keys;
import dev.doorbuster.internal.sql.Row;
import dev.doorbuster.internal.sql.Rows;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.sql.Writes;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rows of claims and draws, and of the holds among them. */
final class ClaimTable {
  private static final String SELECT =
      "SELECT seq, user_id, idem_key, created_at, role, item_no, quantity, state, reference,"
          + " expires_at, confirmed_at, cancelled_at, draw_no, roll, chances_left"
          + " FROM doorbuster_claim";
  static final String KEY_INDEX = "doorbuster_claim_key";

  private static final List<Role> ROLES = List.of(Role.ADMIN, Role.APP, Role.SYSTEM);
  private static final List<ClaimState> STATES =
      List.of(ClaimState.HELD, ClaimState.CONFIRMED, ClaimState.EXPIRED, ClaimState.CANCELLED);

  private ClaimTable() {}

  static int code(Role role) {
    return ROLES.indexOf(role);
  }

  static Role role(long code) {
    return ROLES.get((int) code);
  }

  static int code(ClaimState state) {
    return STATES.indexOf(state);
  }

  /** Starts a query for a campaign's rows, through an index or the primary key, up to an AND. */
  static String select(Session session, Snapshot campaign, @Nullable String index) {
    Dialect dialect = session.dialect();
    return SELECT + dialect.using(index) + " WHERE " + dialect.campaign(campaign.no()) + " AND";
  }

  static ClaimRow entry(Snapshot campaign, Row row) throws SQLException {
    long seq = row.number(1);
    String user = row.text(2);
    String key = row.text(3);
    long createdAt = row.number(4);
    int itemNo = (int) row.number(6);
    ClaimRecord claim = null;
    if (itemNo != 0) {
      long expiresAt = row.number(10);
      claim =
          new ClaimRecord(
              campaign.id(),
              seq,
              user,
              key,
              row.textOrNull(9),
              itemNo,
              campaign.items().get(itemNo).id(),
              (int) row.number(7),
              STATES.get((int) row.number(8)),
              createdAt,
              expiresAt,
              expiresAt == 0 ? createdAt : row.number(11),
              row.number(12));
    }
    long drawNo = row.number(13);
    Records.DrawRecord draw =
        drawNo == 0
            ? null
            : new Records.DrawRecord(
                user,
                key,
                drawNo,
                (int) row.number(14),
                claim,
                row.numberOrNull(15),
                Instant.ofEpochMilli(createdAt));
    return ClaimRow.read(seq, user, key, role(row.number(5)), createdAt, draw, claim);
  }

  static List<ClaimRow> bySeq(Session session, Snapshot campaign, Collection<Long> seqs)
      throws SQLException {
    List<ClaimRow> entries = new ArrayList<>();
    session.queryEach(
        select(session, campaign, null),
        Keys.of("seq", seqs),
        row -> entries.add(entry(campaign, row)));
    return entries;
  }

  static void insert(Writes writes, WorkingSet work, long batchId) {
    if (work.made().isEmpty()) {
      return;
    }
    Long no = work.before().no();
    Long now = work.now();
    Rows rows =
        new Rows(
            "doorbuster_claim",
            "campaign_no",
            "seq",
            "user_id",
            "idem_key",
            "created_at",
            "role",
            "batch_id",
            "item_no",
            "quantity",
            "state",
            "reference",
            "expires_at",
            "confirmed_at",
            "cancelled_at",
            "draw_no",
            "roll",
            "chances_left");
    Rows holds = new Rows("doorbuster_hold", "campaign_no", "expires_at", "seq");
    for (ClaimRow entry : work.made()) {
      @Nullable Object[] row = new Object[17];
      row[0] = no;
      row[1] = entry.seq();
      row[2] = entry.user();
      row[3] = entry.key();
      row[4] = now;
      row[5] = code(entry.role());
      row[6] = WriteSet.mark(work, entry.seq(), batchId);
      ClaimRecord claim = entry.claim();
      if (claim != null) {
        row[7] = claim.itemNo();
        row[8] = claim.quantity();
        row[9] = code(claim.state());
        row[10] = claim.reference();
        row[11] = time(claim.expiresMillis());
        row[12] = claim.expiresMillis() == 0 ? null : time(claim.confirmedMillis());
        row[13] = time(claim.cancelledMillis());
        if (claim.state() == ClaimState.HELD) {
          holds.add(no, claim.expiresMillis(), entry.seq());
        }
      }
      Draw draw = entry.draw();
      if (draw != null) {
        row[14] = draw.number();
        row[15] = draw.roll();
        row[16] = draw.chancesLeft();
      }
      rows.add(row);
    }
    writes.insert(rows);
    writes.insert(holds);
  }

  private static @Nullable Long time(long millis) {
    return millis == 0 ? null : millis;
  }

  /** Moves the claims that were read to their new states, each from the state it was read in. */
  static void update(Writes writes, WorkingSet work) {
    String campaign = writes.dialect().campaign(work.before().no());
    Map<String, List<Long>> alike = new HashMap<>();
    Keys released = Keys.pairs("expires_at", "seq");
    for (ClaimRow entry : work.read()) {
      ClaimRecord from = entry.stored();
      ClaimRecord to = entry.claim();
      if (from == null || to == null || from.state() == to.state()) {
        continue;
      }
      String change =
          (" SET state = " + code(to.state()))
              + (to.confirmedMillis() == from.confirmedMillis()
                  ? ""
                  : ", confirmed_at = " + to.confirmedMillis())
              + (to.cancelledMillis() == 0 ? "" : ", cancelled_at = " + to.cancelledMillis())
              + (" WHERE " + campaign + " AND state = " + code(from.state()) + " AND");
      alike.computeIfAbsent(change, unused -> new ArrayList<>()).add(entry.seq());
      if (from.state() == ClaimState.HELD) {
        released.add(from.expiresMillis(), entry.seq());
      }
    }
    for (Map.Entry<String, List<Long>> group : alike.entrySet()) {
      writes.updateEach(
          "UPDATE doorbuster_claim" + writes.dialect().using(null) + group.getKey(),
          Keys.of("seq", group.getValue()),
          "claims");
    }
    writes.updateEach("DELETE FROM doorbuster_hold WHERE " + campaign + " AND", released, null);
  }
}
