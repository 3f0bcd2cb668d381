package dev.doorbuster.internal.store;

import dev.doorbuster.internal.rules.Diff;
import dev.doorbuster.internal.sql.Writes;
import dev.doorbuster.internal.store.events.AdmissionTable;
import dev.doorbuster.internal.store.events.ChangeTable;
import dev.doorbuster.internal.store.events.PastItemTable;
import dev.doorbuster.internal.store.events.RowChangeTable;
import java.sql.SQLException;
import java.util.List;

/** The tables that a transaction reads and writes. A new table class adds its lines here. */
final class Tables {
  /** Reads what a table has of the reading's needs. It may add needs for the tables after it. */
  interface Reader {
    void read(Reading reading) throws SQLException;
  }

  /** Adds a table's share of a diff. The id goes on the first change, to know the commit by. */
  interface Writer {
    void write(Writes writes, Diff diff, long id);
  }

  static final List<Reader> READERS =
      List.of(
          HoldTable::read,
          WaitlistTable::read,
          UserRows::read,
          UserTable::readItemUnits,
          CounterTable::read,
          AdmissionTable::read,
          RefundTable::read,
          ReceiptTable::read,
          CodeTable::read,
          ChangeTable::read,
          CursorTable::read);

  static final List<Writer> WRITERS =
      List.of(
          ClaimWriter::write,
          HoldTable::write,
          WaitlistTable::write,
          RowChangeTable::write,
          ChangeTable::write,
          PastItemTable::write,
          RefundTable::write,
          ReceiptTable::write,
          CodeTable::write,
          UserTable::write,
          UserRowTable::write,
          CounterTable::write,
          AdmissionTable::write,
          ItemTable::write,
          PulseTable::write);

  private Tables() {}
}
