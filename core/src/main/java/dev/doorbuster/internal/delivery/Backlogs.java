package dev.doorbuster.internal.delivery;

import dev.doorbuster.Backlog;
import dev.doorbuster.internal.delivery.Cursors.Behind;
import dev.doorbuster.internal.delivery.SubscriptionTable.Failure;
import dev.doorbuster.internal.delivery.SubscriptionTable.Stored;
import dev.doorbuster.internal.model.Gaps;
import dev.doorbuster.internal.model.Recipient;
import dev.doorbuster.internal.sql.Row;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.store.Codec;
import dev.doorbuster.internal.store.events.EventIndex;
import dev.doorbuster.internal.store.events.EventOutline;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Measures how far subscriptions are behind. Events of unwanted types are told apart by reading
 * them, so that is bounded, and those beyond the bound count as wanted.
 */
final class Backlogs {
  private static final int READ_EVENTS_MAX = 20_000;
  private static final int READ_CAMPAIGNS_MAX = 200;

  private record Oldest(String campaign, long atMillis) {}

  private record Waiting(long events, @Nullable Oldest oldest) {}

  private record Lag(
      String subscription,
      @Nullable String receiver,
      @Nullable String otherReceiver,
      @Nullable List<String> types,
      @Nullable List<String> campaigns,
      boolean attended,
      long events,
      Duration age,
      @Nullable String campaign,
      @Nullable String lastError,
      @Nullable Instant lastErrorAt)
      implements Backlog {}

  private Backlogs() {}

  static List<Backlog> of(Session session, List<Stored> rows) throws SQLException {
    List<Long> totals = new ArrayList<>();
    int sharers = 0;
    for (Stored row : rows) {
      long total = total(session, row.recipient());
      totals.add(total);
      sharers += total > 0 && row.filter().types() != null ? 1 : 0;
    }
    List<Backlog> backlogs = new ArrayList<>();
    for (int i = 0; i < rows.size(); i++) {
      Recipient recipient = rows.get(i).recipient();
      long total = totals.get(i);
      Waiting waiting =
          total == 0
              ? new Waiting(0, null)
              : recipient.filter().types() == null
                  ? new Waiting(total, oldest(session, recipient))
                  : wanted(session, recipient, total, sharers);
      backlogs.add(lag(rows.get(i), waiting));
    }
    return List.copyOf(backlogs);
  }

  private static long total(Session session, Recipient recipient) throws SQLException {
    List<Long> numbers =
        Cursors.selectBehind(
            session, recipient, "SUM(c.version - COALESCE(k.seq, 0))", "", Row::number);
    // After a loss the sequence jumps, and the numbers between are no events.
    List<Long> jumped =
        Cursors.selectBehind(
            session,
            recipient,
            "c.extras, k.seq",
            " AND c.epoch > 0",
            row ->
                Codec.states(row.textOrNull("extras"))
                    .get(Gaps.NONE)
                    .skippedAfter(row.number("seq")));
    return sum(numbers) - sum(jumped);
  }

  private static long sum(List<Long> parts) {
    return parts.stream().mapToLong(Long::longValue).sum();
  }

  private static @Nullable Oldest oldest(Session session, Recipient recipient) throws SQLException {
    return earliest(
        Cursors.selectBehind(
            session,
            recipient,
            "c.id, " + EventIndex.NEXT_EVENT_AT + " AS next_at",
            " ORDER BY 2 LIMIT 1",
            row -> new Oldest(row.text("id"), row.number("next_at"))));
  }

  private static Waiting wanted(Session session, Recipient recipient, long total, int sharers)
      throws SQLException {
    int budget = READ_EVENTS_MAX / sharers;
    int read = 0;
    long unwanted = 0;
    List<Oldest> firsts = new ArrayList<>();
    for (Behind from :
        Cursors.behind(session, recipient, Long.MAX_VALUE, 0, 1 + READ_CAMPAIGNS_MAX / sharers)) {
      if (read == budget) {
        break;
      }
      List<EventOutline.Line> lines =
          EventOutline.after(session, from.campaignNo(), from.seq(), budget - read);
      List<EventOutline.Line> wanted =
          lines.stream().filter(line -> recipient.filter().wants(line.type().wireName())).toList();
      read += lines.size();
      unwanted += lines.size() - wanted.size();
      if (!wanted.isEmpty()) {
        firsts.add(new Oldest(from.campaign(), wanted.get(0).at()));
      }
    }
    return new Waiting(
        Math.max(0, total - unwanted),
        read < total ? oldest(session, recipient) : earliest(firsts));
  }

  private static @Nullable Oldest earliest(List<Oldest> candidates) {
    return candidates.stream().min(Comparator.comparingLong(Oldest::atMillis)).orElse(null);
  }

  private static Backlog lag(Stored row, Waiting waiting) {
    Oldest oldest = waiting.oldest;
    Failure failure = waiting.events == 0 ? null : row.failure();
    return new Lag(
        row.name(),
        row.receiver(),
        row.otherReceiver(),
        row.filter().types(),
        row.filter().campaigns(),
        row.attended(),
        waiting.events,
        Duration.ofMillis(oldest == null ? 0 : Math.max(0, row.now() - oldest.atMillis)),
        oldest == null ? null : oldest.campaign,
        failure == null ? null : failure.text(),
        failure == null ? null : failure.at());
  }
}
