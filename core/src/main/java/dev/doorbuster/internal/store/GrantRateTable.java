package dev.doorbuster.internal.store;

import dev.doorbuster.GrantCount;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.model.TimedSnapshot;
import dev.doorbuster.internal.rules.Diff;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.sql.Write;
import dev.doorbuster.internal.sql.Writes;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;

/** Claims by the second, kept so that a chart never has to count rows. */
public final class GrantRateTable {
  public static final int SECONDS_MAX = 300;

  private record Beat(long second, long claimsBefore) {}

  private GrantRateTable() {}

  static void write(Writes writes, Diff diff, long id) {
    Snapshot before = diff.before();
    long second = diff.now() / 1000;
    long previous = before.changedAt() / 1000;
    if (second == previous || diff.after().version() == before.version()) {
      return;
    }
    if (second < previous) {
      // The clock has been corrected.
      writes.update(
          Write.unguarded(
              ("DELETE FROM doorbuster_pulse WHERE " + writes.dialect().campaign(before.no()))
                  + (" AND epoch_second >= " + second)));
    }
    writes.update(
        Write.unguarded(
            "INSERT INTO doorbuster_pulse (campaign_no, epoch_second, claims_before) VALUES ("
                + (before.no() + ", " + second + ", " + before.items().claims() + ")")));
    if (previous != 0 && second / SECONDS_MAX != previous / SECONDS_MAX) {
      writes.update(
          Write.unguarded(
              ("DELETE FROM doorbuster_pulse WHERE " + writes.dialect().campaign(before.no()))
                  + (" AND epoch_second < " + (second - 2 * SECONDS_MAX))));
    }
  }

  /** Counts the last whole seconds, oldest first. */
  public static List<GrantCount> read(Session session, TimedSnapshot seen, int seconds)
      throws SQLException {
    Snapshot campaign = seen.snapshot();
    long first = seen.clock() / 1000 - seconds;
    List<Beat> beats =
        session.list(
            "SELECT epoch_second, claims_before FROM doorbuster_pulse WHERE "
                + session.dialect().campaign(campaign.no())
                + (" AND epoch_second >= " + first + " ORDER BY epoch_second DESC"),
            row -> new Beat(row.number("epoch_second"), row.number("claims_before")));
    long[] counts = new long[seconds];
    long claimsAfter = campaign.items().claims();
    for (Beat beat : beats) {
      if (beat.second - first < seconds) {
        counts[(int) (beat.second - first)] = claimsAfter - beat.claimsBefore;
      }
      claimsAfter = beat.claimsBefore;
    }
    return IntStream.range(0, seconds)
        .<GrantCount>mapToObj(
            i -> new Records.GrantCountRecord(Instant.ofEpochSecond(first + i), counts[i]))
        .toList();
  }
}
