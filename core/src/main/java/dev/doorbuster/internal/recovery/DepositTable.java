package dev.doorbuster.internal.recovery;

import dev.doorbuster.internal.model.CommitPosition;
import dev.doorbuster.internal.sql.Session;
import java.io.ByteArrayOutputStream;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;

/** One campaign's deposits, under its lock. */
record DepositTable(Session session, long no) {
  /** A statement stays under a max_allowed_packet of 1 MiB, also when it is sent in hex. */
  private static final int PART_BYTES = 256 << 10;

  private static final List<Deposit.Kind> KINDS = List.of(Deposit.Kind.values());

  /** Lists those from an epoch on, by the version that they start from. */
  List<Deposit> list(CommitPosition of, long epoch) throws SQLException {
    return session.list(
        "SELECT kind, parent_id, from_version, epoch, to_version, set_id, mark_seq, mark_id"
            + (" FROM doorbuster_deposit" + rows() + " AND epoch >= " + epoch)
            + " AND part <= 1 ORDER BY from_version, to_version",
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

  void add(Deposit position) throws SQLException {
    insert(position, 0, "");
  }

  void add(Deposit set, byte[] packed) throws SQLException {
    for (int from = 0; from < packed.length; from += PART_BYTES) {
      byte[] part = Arrays.copyOfRange(packed, from, Math.min(packed.length, from + PART_BYTES));
      insert(set, 1 + from / PART_BYTES, Base64.getEncoder().encodeToString(part));
    }
  }

  private void insert(Deposit deposit, int part, String data) throws SQLException {
    CommitPosition to = deposit.to();
    session.update(
        "INSERT INTO doorbuster_deposit (campaign_no, epoch, set_id, part, kind, parent_id,"
            + (" from_version, to_version, mark_seq, mark_id, data) VALUES (" + no)
            + ", ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        to.epoch(),
        to.setId(),
        part,
        KINDS.indexOf(deposit.kind()),
        deposit.parentId(),
        deposit.fromVersion(),
        to.version(),
        to.markSeq(),
        to.markId(),
        data);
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

  /** Bars all writes to the campaign but those of its repair. */
  void bar() throws SQLException {
    session.update("UPDATE doorbuster_campaign SET recovery = 1 WHERE campaign_no = " + no);
  }

  /** Ends the repair. Earlier epochs' deposits stay, to show late nodes what has been logged. */
  void unbar(long epoch) throws SQLException {
    session.update("UPDATE doorbuster_campaign SET recovery = 0 WHERE campaign_no = " + no);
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
