package dev.doorbuster.internal.recovery;

import dev.doorbuster.Note;
import dev.doorbuster.Reinstated;
import dev.doorbuster.internal.model.Errors;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.rules.KeptRow;
import dev.doorbuster.internal.rules.Operation;
import dev.doorbuster.internal.rules.campaign.ReinstateCommand;
import dev.doorbuster.internal.rules.codes.LostCodes;
import dev.doorbuster.internal.sql.Database;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.store.CampaignTable;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Takes the rows of a campaign's deposits that were not put back, and has them made again. */
public final class Reinstatement {
  /** More are read in further passes over the deposits. */
  private static final int PASS_ROWS_MAX = 50_000;

  private static final int COMMIT_ROWS = 200;

  /** Two lost histories may have given one number to different rows. */
  private static final Comparator<KeptRow> OLDEST_FIRST =
      Comparator.comparingLong(Reinstatement::firstSeq)
          .thenComparing(row -> row.origin().user())
          .thenComparing(row -> row.origin().key())
          .thenComparingLong(row -> row.origin().seq());

  private Reinstatement() {}

  /** It can be repeated, and goes on where it broke off. */
  public static Reinstated run(
      Database database, String id, Note note, Function<Operation<Reinstated>, Reinstated> commit) {
    long done = 0;
    long refused = 0;
    for (KeptRow last = null; ; ) {
      KeptRow after = last;
      List<KeptRow> rows = database.readAtLength(session -> read(session, id, after));
      boolean more = rows.size() == PASS_ROWS_MAX;
      for (int from = 0, to; from < rows.size(); from = to) {
        to = ReinstateCommand.endOfBasket(rows, Math.min(rows.size(), from + COMMIT_ROWS) - 1);
        if (more && to == rows.size()) {
          // The last basket may be cut short, so the next pass has these rows.
          break;
        }
        Reinstated some = commit.apply(new ReinstateCommand(rows.subList(from, to), note));
        done += some.rows();
        refused += some.refused();
        last = rows.get(to - 1);
      }
      if (!more) {
        if (refused == 0 && last != null) {
          var unused = commit.apply(new LostCodes.Open());
        }
        return new Records.ReinstatedRecord(done, refused);
      }
    }
  }

  /** Returns the next rows, each in the last state that it had. */
  private static List<KeptRow> read(Session session, String id, @Nullable KeptRow after)
      throws SQLException {
    CampaignTable.Found found = CampaignTable.find(session, id, null);
    if (found == null) {
      throw Errors.noCampaign(id);
    }
    CampaignTable.Head head = found.head();
    if (head.phase().deleted()) {
      throw Errors.gone(id);
    }
    if (head.position().recovering()) {
      throw RecoveryPending.answer();
    }
    DepositTable table = new DepositTable(session, head.no());
    TreeMap<KeptRow, KeptRow> rows = new TreeMap<>(OLDEST_FIRST);
    for (Deposit set : new Deposits(table.list(head.position(), 0)).unheld(session, head)) {
      byte[] packed = table.packed(set);
      if (BufferedCommit.Contents.readable(packed)) {
        for (KeptRow row : BufferedCommit.Contents.of(packed, session.dialect()).rows()) {
          if (after == null || OLDEST_FIRST.compare(row, after) > 0) {
            rows.put(row, row);
          }
          if (rows.size() > PASS_ROWS_MAX) {
            rows.pollLastEntry();
          }
        }
      }
    }
    return List.copyOf(rows.values());
  }

  private static long firstSeq(KeptRow row) {
    return row.origin().groupSeq() == 0 ? row.origin().seq() : row.origin().groupSeq();
  }
}
