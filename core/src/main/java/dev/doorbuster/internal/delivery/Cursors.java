package dev.doorbuster.internal.delivery;

import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.internal.delivery.SubscriptionTable.Stored;
import dev.doorbuster.internal.model.Recipient;
import dev.doorbuster.internal.sql.Database;
import dev.doorbuster.internal.sql.Row;
import dev.doorbuster.internal.sql.Session;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Each subscription's place in each campaign, with the batch that was last pulled from it. */
final class Cursors {
  private static final String ROW = " WHERE campaign_no = ? AND name = ?";

  /**
   * A campaign with events that a subscription has not had or passed over.
   *
   * @param seq the last one that it has
   * @param pulledSeq the end of a batch that was pulled and not acknowledged in time, or 0
   */
  record Behind(long campaignNo, String campaign, long seq, long pulledSeq) {
    Behind at(long later) {
      return new Behind(campaignNo, campaign, later, 0);
    }
  }

  private record Cursor(long seq, long pulledSeq, long pulledId, long pulledUntil) {
    static final Cursor NONE = new Cursor(0, 0, 0, 0);
  }

  private final Database database;

  Cursors(Database database) {
    this.database = database;
  }

  /**
   * Runs a query over the campaigns {@code c} in which a subscription's cursor {@code k} is behind.
   * It picks those that {@link Recipient#follows} does, other than erased ones.
   */
  static <T> List<T> selectBehind(
      Session session, Recipient recipient, String columns, String rest, Row.Mapper<T> mapper)
      throws SQLException {
    List<String> named = requireNonNullElse(recipient.filter().campaigns(), List.of());
    return session.listReachable(
        ("SELECT " + columns + " FROM doorbuster_campaign c LEFT JOIN doorbuster_cursor k")
            + " ON k.campaign_no = c.campaign_no AND k.name = ?"
            + " WHERE c.phase < 3 AND c.version > COALESCE(k.seq, 0) AND "
            + (named.isEmpty() ? "c.test = 0" : "c.id IN (?" + ", ?".repeat(named.size() - 1) + ")")
            + rest,
        mapper,
        Stream.concat(Stream.of(recipient.name()), named.stream()).toArray());
  }

  /**
   * Lists the campaigns that are behind by number, from after the given one. It leaves out those
   * whose pulled batch may be acknowledged for longer than {@code now}.
   */
  static List<Behind> behind(
      Session session, Recipient recipient, long now, long afterCampaignNo, int limit)
      throws SQLException {
    return selectBehind(
            session,
            recipient,
            "c.campaign_no, c.id, k.seq, k.pulled_seq",
            (" AND COALESCE(k.pulled_until, 0) <= " + now)
                + (" AND c.campaign_no > " + afterCampaignNo)
                + (" ORDER BY c.campaign_no LIMIT " + limit),
            row ->
                new Behind(
                    row.number("campaign_no"),
                    row.text("id"),
                    row.number("seq"),
                    row.number("pulled_seq")))
        .stream()
        .sorted(Comparator.comparingLong(Behind::campaignNo))
        .limit(limit)
        .toList();
  }

  List<Behind> behind(Recipient recipient, long afterCampaignNo, int limit) {
    return database.read(
        session -> behind(session, recipient, Long.MAX_VALUE, afterCampaignNo, limit));
  }

  /**
   * Moves a cursor forward if the subscription still meets the condition, and tells whether it did.
   * So a late acknowledgement cannot bring a removed subscription's cursor back.
   */
  boolean advance(String name, Predicate<Stored> ours, Behind from, long seq) {
    return database.write(
        session -> {
          Stored row = SubscriptionTable.lock(session, name);
          if (row == null || !ours.test(row)) {
            return false;
          }
          SubscriptionTable.succeeded(session, row, from.campaignNo);
          if (unmoved(session, name, from, seq) == null) {
            return false;
          }
          write(session, name, from.campaignNo, new Cursor(seq, 0, 0, 0));
          return true;
        });
  }

  /** Notes that a batch is out, and returns its receipt. Null if another node was quicker. */
  @Nullable Receipt hand(Stored seen, Behind from, NextEvents batch, Duration toAcknowledge) {
    return database
        .write(
            session -> {
              Stored row = SubscriptionTable.lock(session, seen.name());
              if (row == null || !row.pulled() || !row.filter().equals(seen.filter())) {
                return Optional.<Receipt>empty();
              }
              Cursor cursor = unmoved(session, row.name(), from, batch.upTo());
              if (cursor == null || cursor.pulledUntil > row.now()) {
                return Optional.<Receipt>empty();
              }
              // The same batch keeps its receipt, so that a late acknowledgement still counts.
              long id =
                  cursor.pulledSeq == batch.upTo()
                      ? cursor.pulledId
                      : ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE);
              long until = row.now() + toAcknowledge.toMillis();
              write(
                  session,
                  row.name(),
                  from.campaignNo,
                  new Cursor(batch.after(), batch.upTo(), id, until));
              return Optional.of(new Receipt(from.campaignNo, batch.upTo(), id));
            })
        .orElse(null);
  }

  /** Lets a batch that reached nobody come again at once. */
  void takeBack(String name, Receipt receipt) {
    database.write(
        session -> {
          session.enter(receipt.campaignNo());
          return session.update(
              "UPDATE doorbuster_cursor SET pulled_seq = 0, pulled_id = 0, pulled_until = 0"
                  + ROW
                  + " AND pulled_id = ?",
              receipt.campaignNo(),
              name,
              receipt.id());
        });
  }

  /** Tells whether the cursor moved, which it does not for a repeat. */
  boolean acknowledge(String name, Receipt receipt) {
    long no = receipt.campaignNo();
    return database.writeIdempotently(
        session -> {
          Stored row =
              SubscriptionTable.existing(SubscriptionTable.lock(session, name), name)
                  .requirePulled(Code.IN_USE);
          SubscriptionTable.succeeded(session, row, no);
          session.enter(no);
          Cursor cursor = read(session, name, no);
          if (cursor.pulledId == receipt.id() && cursor.pulledSeq == receipt.seq()) {
            write(session, name, no, new Cursor(receipt.seq(), 0, 0, 0));
            return true;
          }
          if (cursor.seq < receipt.seq()
              && session.number("SELECT phase FROM doorbuster_campaign WHERE campaign_no = ?", no)
                  < 3) {
            throw DoorbusterException.of(
                Code.STALE, "the subscription has no batch with this receipt: pull again");
          }
          return false;
        });
  }

  /** Returns the cursor, or null if it is no longer where a batch was read from. */
  private static @Nullable Cursor unmoved(Session session, String name, Behind from, long upTo)
      throws SQLException {
    session.enter(from.campaignNo);
    // After a failover the number may be another campaign's, or the events may be gone.
    long version =
        session.number(
            "SELECT version FROM doorbuster_campaign WHERE campaign_no = ? AND id = ? AND phase < 3",
            from.campaignNo,
            from.campaign);
    Cursor cursor = read(session, name, from.campaignNo);
    return version >= upTo && cursor.seq == from.seq ? cursor : null;
  }

  private static Cursor read(Session session, String name, long campaignNo) throws SQLException {
    return requireNonNullElse(
        session.one(
            "SELECT seq, pulled_seq, pulled_id, pulled_until FROM doorbuster_cursor" + ROW,
            row ->
                new Cursor(
                    row.number("seq"),
                    row.number("pulled_seq"),
                    row.number("pulled_id"),
                    row.number("pulled_until")),
            campaignNo,
            name),
        Cursor.NONE);
  }

  private static void write(Session session, String name, long campaignNo, Cursor to)
      throws SQLException {
    Object[] values = {to.seq, to.pulledSeq, to.pulledId, to.pulledUntil, campaignNo, name};
    String set = "seq = ?, pulled_seq = ?, pulled_id = ?, pulled_until = ?";
    if (session.update("UPDATE doorbuster_cursor SET " + set + ROW, values) == 0) {
      session.update(
          "INSERT INTO doorbuster_cursor (seq, pulled_seq, pulled_id, pulled_until, campaign_no,"
              + " name) VALUES (?, ?, ?, ?, ?, ?)",
          values);
    }
  }
}
