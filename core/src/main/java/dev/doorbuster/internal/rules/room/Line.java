package dev.doorbuster.internal.rules.room;

import dev.doorbuster.FieldMap;
import dev.doorbuster.FieldSource;
import dev.doorbuster.internal.model.FeatureState;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.FollowUp;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the nodes have counted of those who wait. These are estimates, and decide nothing that is
 * promised.
 *
 * @param uncalled the visitors whom the cursor has not reached
 * @param reports the last from each node, newest first
 */
public record Line(long joined, Histogram uncalled, List<Report> reports) implements FeatureState {
  public static final Line NONE = new Line(0, Histogram.EMPTY, List.of());

  /** How often a node that has visitors reports. */
  public static final long REPORT_MILLIS = 1000;

  private static final int REPORTS_MAX = 64;

  /** How many called visitors were waiting for a place at one node. */
  record Report(long node, long at, long ready) {
    boolean current(long now) {
      return Math.abs(now - at) < 3 * REPORT_MILLIS;
    }
  }

  /** A node's report: who has joined since its last, and how many are ready to go in. */
  public record CountCommand(long node, Histogram joins, long ready) implements FollowUp<Boolean> {
    @Override
    public Boolean decide(Draft draft) {
      Line line = draft.state(NONE);
      Stream<Report> others =
          line.reports.stream()
              .filter(report -> report.node != node && report.current(draft.now()));
      draft.set(
          new Line(
              line.joined + joins.total(),
              line.uncalled.plus(joins).from(draft.state(Cursor.START).rank()),
              Stream.concat(Stream.of(new Report(node, draft.now(), ready)), others)
                  .limit(REPORTS_MAX)
                  .toList()));
      if (RoomKeys.open(draft)) {
        Calling.wake(draft);
      }
      return true;
    }
  }

  /** Returns how many were called, have come, and found no place. */
  long ready(long now) {
    return reports.stream().filter(report -> report.current(now)).mapToLong(Report::ready).sum();
  }

  long reportedAt() {
    return reports.isEmpty() ? 0 : reports.get(0).at;
  }

  public static @Nullable Line read(FieldSource stored) {
    return stored.object(
        "roomLine",
        line ->
            new Line(
                Passes.whole(line, "joined"),
                new Histogram(Tally.parse(line.text("uncalled"))),
                line.objects(
                    "reports",
                    report ->
                        new Report(
                            Passes.whole(report, "node"),
                            Passes.whole(report, "at"),
                            Passes.whole(report, "ready")))));
  }

  @Override
  public Map<String, Object> fields() {
    return reports.isEmpty()
        ? Map.of()
        : Map.of(
            "roomLine",
            new FieldMap()
                .put("joined", joined)
                .put("uncalled", uncalled.text())
                .put(
                    "reports",
                    reports.stream()
                        .map(
                            report ->
                                new FieldMap()
                                    .put("node", report.node)
                                    .put("at", report.at)
                                    .put("ready", report.ready)
                                    .build())
                        .toList())
                .build());
  }
}
