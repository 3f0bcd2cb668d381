package dev.doorbuster.internal.recovery;

import dev.doorbuster.internal.model.CommitPosition;
import dev.doorbuster.internal.sql.RowFilter;
import dev.doorbuster.internal.sql.Rows;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.sql.Writes;
import java.io.ByteArrayOutputStream;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** One campaign's deposits, under its lock. */
record DepositTable(Session session, long no) {
  /** A statement stays under a max_allowed_packet of 1 MiB, also when it is sent in hex. */
  private static final int PART_BYTES = 256 << 10;

  private static final int ROW_BYTES = 200;

  private static final List<Deposit.Kind> KINDS = List.of(Deposit.Kind.values());

  /** Lists those from an epoch on, by the version that they start from. */
  List<Deposit> list(CommitPosition of, long epoch) throws SQLException {
    return session.list(
        "SELECT kind, parent_id, from_version, epoch, to_version, set_id, mark_seq, mark_id"
            + (" FROM doorbuster_deposit" + rows() + " AND epoch >= " + epoch)
            + " AND part <= 1 AND kind < 3 ORDER BY from_version, to_version",
        row ->
            new Deposit(
                KINDS.get((int) row.number("kind")),
                row.number("parent_id"),
                row.number("from_version"),
                Deposit.position(
                    of,
                    row.number("epoch"),
                    row.number("to_version"),
                    row.number("set_id"),
                    row.number("mark_seq"),
                    row.number("mark_id"))));
  }

  /** Deposits for several campaigns, which are written together. */
  static final class Batch {
    /** Keeps a transaction short. */
    private static final long BYTES_MAX = 2 << 20;

    private record Key(long no, long setId, boolean set) {}

    private final Session session;
    private final Set<Key> there = new HashSet<>();
    private final Rows rows = new Rows("doorbuster_deposit");
    private long bytes;

    /** Bars these campaigns, and so takes their locks. */
    Batch(Session session, List<Long> barred) throws SQLException {
      this.session = session;
      Writes bar = new Writes(session.dialect());
      bar.updateEach(
          "UPDATE doorbuster_campaign SET recovery = CASE WHEN recovery = 0 THEN "
              + Bar.REPAIR.code
              + " ELSE recovery END WHERE",
          RowFilter.of("campaign_no", barred),
          null);
      bar.run(session);
      skipThoseOf(barred);
    }

    /** Finds out what has been deposited for campaigns already. */
    void skipThoseOf(List<Long> numbers) throws SQLException {
      session.queryEach(
          "SELECT campaign_no, set_id, part FROM doorbuster_deposit WHERE part <= 1 AND",
          RowFilter.of("campaign_no", numbers),
          row ->
              there.add(
                  new Key(
                      row.number("campaign_no"), row.number("set_id"), row.number("part") == 1)));
    }

    void add(long no, CommitPosition seen) {
      if (there.add(new Key(no, seen.setId(), false))) {
        add(no, Deposit.seen(seen), 0, "");
      }
    }

    /** Tells whether the set is new to the ledger. */
    boolean add(long no, BufferedCommit set) {
      if (!there.add(new Key(no, set.to.setId(), true))) {
        return false;
      }
      byte[] packed = set.packed();
      for (int from = 0; from < packed.length; from += PART_BYTES) {
        byte[] part = Arrays.copyOfRange(packed, from, Math.min(packed.length, from + PART_BYTES));
        add(no, Deposit.of(set), 1 + from / PART_BYTES, Base64.getEncoder().encodeToString(part));
      }
      return true;
    }

    private void add(long no, Deposit deposit, int part, String data) {
      CommitPosition to = deposit.to();
      bytes += ROW_BYTES + data.length();
      rows.add(no)
          .set("epoch", to.epoch())
          .set("set_id", to.setId())
          .set("part", part)
          .set("kind", KINDS.indexOf(deposit.kind()))
          .set("parent_id", deposit.parentId())
          .set("from_version", deposit.fromVersion())
          .set("to_version", to.version())
          .set("mark_seq", to.markSeq())
          .set("mark_id", to.markId())
          .set("data", data);
    }

    boolean full() {
      return bytes >= BYTES_MAX;
    }

    void write() throws SQLException {
      Writes writes = new Writes(session.dialect());
      writes.insert(rows);
      writes.run(session);
    }
  }

  byte[] packed(Deposit set) throws SQLException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    session.query(
        "SELECT data FROM doorbuster_deposit" + parts(set) + " ORDER BY part",
        row -> bytes.writeBytes(Base64.getDecoder().decode(row.text())));
    return bytes.toByteArray();
  }

  void remove(Deposit set) throws SQLException {
    session.update("DELETE FROM doorbuster_deposit" + parts(set));
  }

  /** Ends the repair. The deposits of earlier epochs stay, for a person to reinstate. */
  void unbar(long epoch) throws SQLException {
    Bar.NONE.put(session, no);
    session.update("DELETE FROM doorbuster_deposit" + rows() + " AND epoch >= " + epoch);
  }

  private String parts(Deposit set) {
    return rows()
        + " AND epoch = "
        + set.to().epoch()
        + " AND set_id = "
        + set.to().setId()
        + " AND part > 0";
  }

  private String rows() {
    return " WHERE campaign_no = " + no;
  }
}
