package dev.doorbuster.internal.delivery;

import dev.doorbuster.Backlog;
import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Inputs;
import dev.doorbuster.internal.model.Gaps;
import dev.doorbuster.internal.sql.Database;
import dev.doorbuster.internal.sql.Row;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.store.Codec;
import dev.doorbuster.internal.store.events.EventIndex;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Each subscription's lease, and its place in each campaign, as the ledger keeps them. */
final class Cursors {
  /** The campaigns, other than erased ones, with events that a subscription has not had. */
  private static final String BEHIND =
      " FROM doorbuster_campaign c LEFT JOIN doorbuster_cursor k"
          + " ON k.campaign_no = c.campaign_no AND k.name = ?"
          + " WHERE c.phase < 3 AND c.version > COALESCE(k.seq, 0)";

  /** A campaign with undelivered events, and the last one that was delivered. */
  record Behind(long campaignNo, String campaign, long seq) {}

  private record StoredLease(@Nullable String owner, boolean running, long failedCampaignNo) {}

  private record LastError(String text, Instant at) {}

  private record Oldest(String campaign, long atMillis) {}

  private record Lag(
      String subscription,
      boolean attended,
      long events,
      Duration age,
      @Nullable String campaign,
      @Nullable String lastError,
      @Nullable Instant lastErrorAt)
      implements Backlog {}

  private final Database database;

  Cursors(Database database) {
    this.database = database;
  }

  long nanos() {
    return database.ticker().nanos();
  }

  /** Makes the subscription if it is new, and takes or renews its lease unless another has it. */
  boolean lease(String name, String owner, Duration length) {
    return database.write(
        session -> {
          StoredLease lease = lock(session, name);
          if (lease == null) {
            session.update(
                "INSERT INTO doorbuster_subscription (name, lease_until) VALUES (?, 0)", name);
          } else if (lease.running && !owner.equals(lease.owner)) {
            return false;
          }
          session.update(
              "UPDATE doorbuster_subscription SET owner = ?, lease_until = ? WHERE name = ?",
              owner,
              session.now() + length.toMillis(),
              name);
          return true;
        });
  }

  void release(String name, String owner) {
    database.write(
        session ->
            session.update(
                "UPDATE doorbuster_subscription SET owner = NULL, lease_until = 0"
                    + " WHERE name = ? AND owner = ?",
                name,
                owner));
  }

  /** Lists the campaigns that are behind, by number, from after the given one. */
  List<Behind> behind(String name, long afterCampaignNo, int limit) {
    return database.read(
        session ->
            session
                .listReachable(
                    "SELECT c.campaign_no, c.id, k.seq"
                        + BEHIND
                        + " AND c.campaign_no > ? ORDER BY c.campaign_no LIMIT "
                        + limit,
                    row -> new Behind(row.number("campaign_no"), row.text("id"), row.number("seq")),
                    name,
                    afterCampaignNo)
                .stream()
                .sorted(Comparator.comparingLong(Behind::campaignNo))
                .limit(limit)
                .toList());
  }

  /**
   * Moves a cursor forward, and tells whether it did. It does not for a node that has lost the
   * lease, so a late acknowledgement cannot bring a removed subscription's cursor back.
   */
  boolean advance(String name, String owner, Behind from, long seq) {
    return database.write(
        session -> {
          StoredLease lease = lock(session, name);
          if (lease == null || !owner.equals(lease.owner)) {
            return false;
          }
          String row = " WHERE campaign_no = ? AND name = ?";
          long no = from.campaignNo;
          if (lease.failedCampaignNo == no) {
            session.update(
                "UPDATE doorbuster_subscription SET last_error = NULL, last_error_at = NULL,"
                    + " last_error_campaign_no = NULL WHERE name = ?",
                name);
          }
          session.enter(no);
          // After a failover the number may be another campaign's, or the events may be gone.
          if (session.number(
                      "SELECT version FROM doorbuster_campaign WHERE campaign_no = ? AND id = ?",
                      no,
                      from.campaign)
                  < seq
              || session.number("SELECT seq FROM doorbuster_cursor" + row, no, name) != from.seq) {
            return false;
          }
          session.update(
              from.seq == 0
                  ? "INSERT INTO doorbuster_cursor (seq, campaign_no, name) VALUES (?, ?, ?)"
                  : "UPDATE doorbuster_cursor SET seq = ?" + row,
              seq,
              no,
              name);
          return true;
        });
  }

  /** Notes why a batch failed, for every node to show, unless the lease has been lost. */
  void failed(String name, String owner, Behind from, String error) {
    database.write(
        session ->
            session.update(
                "UPDATE doorbuster_subscription SET last_error = ?, last_error_at = ?,"
                    + " last_error_campaign_no = ? WHERE name = ? AND owner = ?",
                error,
                session.now(),
                from.campaignNo,
                name,
                owner));
  }

  /** In two commits, cursors first, since one is not atomic across shards. */
  void remove(String name) {
    database.write(
        session -> {
          lockUnattended(session, name);
          return session.update("DELETE FROM doorbuster_cursor WHERE name = ?", name);
        });
    database.write(
        session -> {
          lockUnattended(session, name);
          return session.update("DELETE FROM doorbuster_subscription WHERE name = ?", name);
        });
  }

  private static void lockUnattended(Session session, String name) throws SQLException {
    StoredLease lease = lock(session, name);
    if (lease == null) {
      throw DoorbusterException.of(
          Code.NOT_FOUND, "there is no subscription %s", Inputs.quote(name));
    }
    if (lease.running) {
      throw DoorbusterException.of(
          Code.IN_USE,
          "a node is delivering the subscription %s: stop it on every node first",
          Inputs.quote(name));
    }
  }

  List<Backlog> backlogs() {
    return database.read(
        session -> {
          List<Backlog> all = new ArrayList<>();
          for (String name : Subscriptions.names(session)) {
            all.add(backlog(session, name));
          }
          return List.copyOf(all);
        });
  }

  Backlog backlog(String name) {
    return database.read(session -> backlog(session, name));
  }

  private static Backlog backlog(Session session, String name) throws SQLException {
    long leaseUntil =
        session.number("SELECT lease_until FROM doorbuster_subscription WHERE name = ?", name);
    long events =
        session
                .listReachable(
                    "SELECT SUM(c.version - COALESCE(k.seq, 0))" + BEHIND, Row::number, name)
                .stream()
                .mapToLong(Long::longValue)
                .sum()
            - session
                .listReachable(
                    "SELECT c.extras, k.seq" + BEHIND + " AND c.epoch > 0",
                    row ->
                        Codec.states(row.textOrNull("extras"))
                            .get(Gaps.NONE)
                            .skippedAfter(row.number("seq")),
                    name)
                .stream()
                .mapToLong(Long::longValue)
                .sum();
    Oldest oldest =
        events == 0
            ? null
            : session
                .listReachable(
                    "SELECT c.id, "
                        + EventIndex.NEXT_EVENT_AT
                        + " AS next_at"
                        + BEHIND
                        + " ORDER BY 2 LIMIT 1",
                    row -> new Oldest(row.text("id"), row.number("next_at")),
                    name)
                .stream()
                .min(Comparator.comparingLong(Oldest::atMillis))
                .orElse(null);
    long now = session.now();
    Duration age = Duration.ofMillis(oldest == null ? 0 : Math.max(0, now - oldest.atMillis));
    LastError error =
        events == 0
            ? null
            : session.one(
                "SELECT last_error, last_error_at FROM doorbuster_subscription"
                    + " WHERE name = ? AND last_error IS NOT NULL",
                row ->
                    new LastError(
                        row.text("last_error"), Instant.ofEpochMilli(row.number("last_error_at"))),
                name);
    return new Lag(
        name,
        leaseUntil > now,
        events,
        age,
        oldest == null ? null : oldest.campaign,
        error == null ? null : error.text,
        error == null ? null : error.at);
  }

  private static @Nullable StoredLease lock(Session session, String name) throws SQLException {
    return session.one(
        "SELECT owner, lease_until - ("
            + session.dialect().clock()
            + ") AS lease_left, last_error_campaign_no FROM doorbuster_subscription WHERE name = ?"
            + session.dialect().forUpdate(),
        row ->
            new StoredLease(
                row.textOrNull("owner"),
                row.number("lease_left") > 0,
                row.number("last_error_campaign_no")),
        name);
  }
}
