package dev.doorbuster.internal.recovery;

import dev.doorbuster.internal.model.Phase;
import dev.doorbuster.internal.sql.Session;
import java.sql.SQLException;
import java.util.List;

/** Why a campaign takes no writes but those of its repair. The codes are stored. */
enum Bar {
  NONE(0),
  /** Commits are being put back. It gets a gap only if some are missing. */
  REPAIR(1),
  /** A node may have written what it cannot hand in, so it gets a gap in any case. */
  GIVEN_UP(2),
  /** Nothing is put back, and it gets a gap. */
  RESTORED(3);

  private static final String TABLE = " doorbuster_campaign ";

  final int code;

  Bar(int code) {
    this.code = code;
  }

  static Bar of(Session session, long no) throws SQLException {
    return values()[
        (int) session.number("SELECT recovery FROM" + TABLE + "WHERE campaign_no = " + no)];
  }

  /** Returns some of a shard's campaigns that are barred. */
  static List<SeenCommits> barred(Session session, int shard, CommitBuffer buffer)
      throws SQLException {
    session.enter(shard);
    return session.list(
        session.dialect().onShard(shard)
            + "SELECT id, campaign_no, birth FROM"
            + TABLE
            + "WHERE recovery > 0 LIMIT 1000",
        row -> buffer.commits(row.text("id"), row.number("campaign_no"), row.number("birth")));
  }

  void put(Session session, long no) throws SQLException {
    session.update("UPDATE" + TABLE + "SET recovery = " + code + " WHERE campaign_no = " + no);
  }

  /** Bars all of a shard's campaigns that are not deleted, in one statement. */
  void putOnAll(Session session, int shard) throws SQLException {
    session.enter(shard);
    // The time outbids the epoch of an earlier restore of the same backup. A count would not.
    long now = session.now();
    session.update(
        (session.dialect().onShard(shard) + "UPDATE" + TABLE + "SET recovery = " + code)
            + (this == RESTORED
                ? ", epoch = CASE WHEN epoch < " + now + " THEN " + now + " ELSE epoch + 1 END"
                : "")
            + (" WHERE campaign_no > 0 AND recovery <= "
                + code
                + " AND phase < "
                + Phase.ERASING.code()));
  }
}
