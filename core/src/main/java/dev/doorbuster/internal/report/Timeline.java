package dev.doorbuster.internal.report;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.Report;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.model.TimedSnapshot;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.store.PulseTable;
import dev.doorbuster.internal.store.PulseTable.Beat;
import dev.doorbuster.internal.store.RefusalTable;
import dev.doorbuster.internal.store.Spans;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Reads a campaign's grants, refusals and stock over time. Times are seconds since 1970. */
public final class Timeline {
  private static final int EVEN_POINTS_MAX = 600;

  /** How far at least each length but the longest reaches before the opening, and after it. */
  private static final long[] BEFORE = {10, 600, 86_400, 30 * 86_400};

  private static final long[] AFTER = {180, 2 * 3600, 7 * 86_400, 180 * 86_400};

  private final Session session;
  private final Snapshot campaign;
  private final long nowMillis;
  private final PacedStock paced;

  public Timeline(Session session, TimedSnapshot seen) {
    this.session = session;
    this.campaign = seen.snapshot();
    this.nowMillis = Math.max(seen.clock(), campaign.changedAt());
    this.paced = new PacedStock(campaign);
  }

  /** Returns points of one length, the shortest of which so many cover the campaign's part. */
  public List<Report.Point> between(Instant from, Instant to) throws SQLException {
    long first = Math.max(from.getEpochSecond(), campaign.createdAt() / 1000);
    long end = Math.min(to.getEpochSecond() + (to.getNano() > 0 ? 1 : 0), nowMillis / 1000 + 1);
    if (end <= first) {
      return List.of();
    }
    return points(
        Spans.LENGTHS.stream()
            .map(length -> Spans.covering(length, first, end))
            .filter(spans -> spans.count() <= EVEN_POINTS_MAX || spans.seconds() == Spans.LONGEST)
            .findFirst()
            .orElseThrow());
  }

  /** Returns points with no gap between them, which grow with their distance from the opening. */
  List<Report.Point> around(long opening, long from, long to) throws SQLException {
    List<Report.Point> points = new ArrayList<>();
    for (Spans spans : layOut(Spans.LENGTHS.size() - 1, opening, from, to)) {
      points.addAll(points(spans));
    }
    return Collections.unmodifiableList(points);
  }

  /** Covers a time with one length, but for the middle, which is left to the shorter ones. */
  private static List<Spans> layOut(int level, long opening, long from, long to) {
    long length = Spans.LENGTHS.get(level);
    if (to <= from) {
      return List.of();
    }
    Spans whole = Spans.covering(length, from, to);
    if (level == 0) {
      return List.of(whole);
    }
    Spans middle = Spans.covering(length, opening - BEFORE[level - 1], opening + AFTER[level - 1]);
    List<Spans> runs = new ArrayList<>();
    runs.add(new Spans(length, whole.from(), Math.min(whole.to(), middle.from())));
    runs.addAll(
        layOut(level - 1, opening, Math.max(from, middle.from()), Math.min(to, middle.to())));
    runs.add(new Spans(length, Math.max(whole.from(), middle.to()), whole.to()));
    runs.removeIf(spans -> spans.count() <= 0);
    return runs;
  }

  private List<Report.Point> points(Spans spans) throws SQLException {
    NavigableMap<Long, Beat> beats = new TreeMap<>();
    PulseTable.read(session, campaign.no(), spans).forEach(beat -> beats.put(beat.second(), beat));
    Beat later = PulseTable.firstFrom(session, campaign.no(), spans.to());
    beats.put(Long.MAX_VALUE, later != null ? later : present());
    Map<Long, Map<String, Long>> refusals = RefusalTable.read(session, campaign.no(), spans);
    List<Report.Point> points = new ArrayList<>();
    for (long at = spans.from(); at < spans.to(); at += spans.seconds()) {
      long end = at + spans.seconds();
      // Nothing was written between a time and the first beat from it on.
      Beat atStart = requireNonNull(beats.ceilingEntry(at)).getValue();
      Beat atEnd = requireNonNull(beats.ceilingEntry(end)).getValue();
      long releasedSince = paced.released(millisBefore(end), millisBefore(atEnd.second()));
      points.add(
          new Report.Point(
              Instant.ofEpochSecond(at),
              spans.seconds(),
              Math.max(0, atEnd.claims() - atStart.claims()),
              Collections.unmodifiableMap(refusals.getOrDefault(at, Map.of())),
              Math.max(0, atEnd.available() - releasedSince)));
    }
    return Collections.unmodifiableList(points);
  }

  private Beat present() {
    long available = campaign.items().available(campaign.settings(), nowMillis);
    return new Beat(nowMillis / 1000 + 1, 1, campaign.items().claims(), available, false);
  }

  private long millisBefore(long second) {
    return Math.min(second * 1000 - 1, nowMillis);
  }
}
