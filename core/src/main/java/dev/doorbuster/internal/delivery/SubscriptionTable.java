package dev.doorbuster.internal.delivery;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.EventFilter;
import dev.doorbuster.Inputs;
import dev.doorbuster.Receivers;
import dev.doorbuster.internal.model.Recipient;
import dev.doorbuster.internal.sql.Database;
import dev.doorbuster.internal.sql.Row;
import dev.doorbuster.internal.sql.Session;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The ledger's row for each subscription: what it wants, where that goes, and who delivers. */
final class SubscriptionTable {
  private static final int PULLED_MAX = 64;
  private static final int ERROR_CHARS_MAX = 400;

  /**
   * A row, at the database's time {@code now}.
   *
   * @param receiver null if an earlier release made the row, and no node has delivered since
   * @param otherReceiver one that a node has lately asked for in vain
   * @param leaseUntil for a subscription that is pulled, until when it counts as attended
   */
  record Stored(
      String name,
      EventFilter filter,
      @Nullable String receiver,
      @Nullable String otherReceiver,
      @Nullable String owner,
      long leaseUntil,
      @Nullable Failure failure,
      long now) {
    Recipient recipient() {
      return new Recipient(name, filter);
    }

    boolean attended() {
      return leaseUntil > now;
    }

    boolean pulled() {
      return Receivers.PULL.equals(receiver);
    }

    Stored requirePulled(Code otherwise) {
      if (!pulled()) {
        throw DoorbusterException.of(
            otherwise,
            "the subscription %s is a webhook's or a handler's, and cannot be pulled unless it is moved",
            Inputs.quote(name));
      }
      return this;
    }
  }

  /** Why a campaign's batch last failed. */
  record Failure(long campaignNo, String text, Instant at) {}

  /** What a node that asks for the lease is told. */
  enum Turn {
    OURS,
    ANOTHER_NODE,
    ANOTHER_RECEIVER
  }

  private final Database database;

  SubscriptionTable(Database database) {
    this.database = database;
  }

  /** Makes the subscription if it is new, and takes or renews its lease unless another has it. */
  Turn lease(Recipient recipient, String receiver, String owner, Duration length) {
    String name = recipient.name();
    return database.write(
        session -> {
          Stored row = lock(session, name);
          long until = (row == null ? session.now() : row.now) + length.toMillis();
          if (row == null) {
            insert(session, name);
          } else if (row.receiver != null && !row.receiver.equals(receiver)) {
            update(session, name, "other_receiver = ?, other_until = ?", receiver, until);
            release(session, name, owner);
            return Turn.ANOTHER_RECEIVER;
          } else if (row.attended() && !owner.equals(row.owner)) {
            return Turn.ANOTHER_NODE;
          }
          if (row == null || row.receiver == null || !row.filter.equals(recipient.filter())) {
            describe(session, name, recipient.filter(), receiver);
          }
          update(session, name, "owner = ?, lease_until = ?", owner, until);
          return Turn.OURS;
        });
  }

  void release(String name, String owner) {
    database.write(session -> release(session, name, owner));
  }

  private static int release(Session session, String name, String owner) throws SQLException {
    return session.update(
        "UPDATE doorbuster_subscription SET owner = NULL, lease_until = 0"
            + " WHERE name = ? AND owner = ?",
        name,
        owner);
  }

  /** Makes or changes one that is pulled, and returns its earlier filter. */
  Optional<EventFilter> put(String name, EventFilter filter) {
    return database.write(
        session -> {
          Stored row = lock(session, name);
          if (row != null) {
            row.requirePulled(Code.ALREADY_EXISTS);
          } else if (all(session).stream().filter(Stored::pulled).count() >= PULLED_MAX) {
            throw DoorbusterException.invalid(
                "subscription",
                "%s is one too many: up to %s can be pulled",
                Inputs.quote(name),
                PULLED_MAX);
          } else {
            insert(session, name);
          }
          describe(session, name, filter, Receivers.PULL);
          return Optional.ofNullable(row).map(Stored::filter);
        });
  }

  /** Notes that somebody pulls. */
  void attend(String name, long until) {
    database.write(
        session ->
            session.update(
                "UPDATE doorbuster_subscription SET owner = NULL, lease_until = ?"
                    + " WHERE name = ? AND receiver = ?",
                until,
                name,
                Receivers.PULL));
  }

  /** A node's lease stays until that node gives it up, so that two never deliver at once. */
  boolean move(String name, String receiver) {
    return database.write(
        session -> {
          Stored row = existing(lock(session, name), name);
          if (receiver.equals(row.receiver)) {
            return false;
          }
          update(
              session,
              name,
              "receiver = ?, other_receiver = NULL, lease_until = ?",
              receiver,
              row.pulled() ? 0 : row.leaseUntil);
          return true;
        });
  }

  /** Notes why a batch failed, for every node to show, if the row still meets the condition. */
  void failed(String name, Predicate<Stored> ours, long campaignNo, String message) {
    StringBuilder line = new StringBuilder();
    message
        .codePoints()
        .limit(ERROR_CHARS_MAX)
        .forEach(c -> line.appendCodePoint(Character.isISOControl(c) ? ' ' : c));
    try {
      database.write(
          session -> {
            Stored row = lock(session, name);
            return row != null && ours.test(row)
                ? update(
                    session,
                    name,
                    "last_error = ?, last_error_at = ?, last_error_campaign_no = ?",
                    line.toString(),
                    row.now,
                    campaignNo)
                : 0;
          });
    } catch (DoorbusterException e) {
      LoggerFactory.getLogger(SubscriptionTable.class)
          .debug("The ledger did not take a delivery's error", e);
    }
  }

  /** Forgets the failure if it was this campaign's. */
  static void succeeded(Session session, Stored row, long campaignNo) throws SQLException {
    if (row.failure != null && row.failure.campaignNo == campaignNo) {
      update(
          session,
          row.name,
          "last_error = NULL, last_error_at = NULL, last_error_campaign_no = NULL");
    }
  }

  /** In two commits, cursors first, since one is not atomic across shards. */
  void remove(String name) {
    for (String table : List.of("doorbuster_cursor", "doorbuster_subscription")) {
      database.write(
          session -> {
            Stored row = existing(lock(session, name), name);
            if (row.attended() && !row.pulled()) {
              throw DoorbusterException.of(
                  Code.IN_USE,
                  "a node is delivering the subscription %s: stop it on every node first",
                  Inputs.quote(name));
            }
            return session.update("DELETE FROM " + table + " WHERE name = ?", name);
          });
    }
  }

  static List<Stored> all(Session session) throws SQLException {
    return select(session, " ORDER BY name");
  }

  static Stored get(Session session, String name) throws SQLException {
    return existing(select(session, " WHERE name = ?", name).stream().findAny().orElse(null), name);
  }

  /** Whoever moves one of its cursors takes this lock first. */
  static @Nullable Stored lock(Session session, String name) throws SQLException {
    return select(session, " WHERE name = ?" + session.dialect().forUpdate(), name).stream()
        .findAny()
        .orElse(null);
  }

  static Stored existing(@Nullable Stored row, String name) {
    if (row == null) {
      throw DoorbusterException.of(
          Code.NOT_FOUND, "there is no subscription %s", Inputs.quote(name));
    }
    return row;
  }

  private static List<Stored> select(Session session, String rest, Object... args)
      throws SQLException {
    return session.list(
        "SELECT name, types, campaigns, receiver, other_receiver, other_until, owner, lease_until,"
            + " last_error, last_error_at, last_error_campaign_no, "
            + (session.dialect().clock() + " AS clock FROM doorbuster_subscription" + rest),
        SubscriptionTable::stored,
        args);
  }

  private static Stored stored(Row row) throws SQLException {
    long now = row.number("clock");
    String error = row.textOrNull("last_error");
    return new Stored(
        row.text("name"),
        EventFilter.all()
            .withTypes(split(row.textOrNull("types")))
            .withCampaigns(split(row.textOrNull("campaigns"))),
        row.textOrNull("receiver"),
        row.number("other_until") > now ? row.textOrNull("other_receiver") : null,
        row.textOrNull("owner"),
        row.number("lease_until"),
        error == null
            ? null
            : new Failure(
                row.number("last_error_campaign_no"),
                error,
                Instant.ofEpochMilli(row.number("last_error_at"))),
        now);
  }

  private static void insert(Session session, String name) throws SQLException {
    session.update("INSERT INTO doorbuster_subscription (name, lease_until) VALUES (?, 0)", name);
  }

  private static void describe(Session session, String name, EventFilter filter, String receiver)
      throws SQLException {
    update(
        session,
        name,
        "types = ?, campaigns = ?, receiver = ?",
        join(filter.types()),
        join(filter.campaigns()),
        receiver);
  }

  private static int update(Session session, String name, String set, @Nullable Object... values)
      throws SQLException {
    return session.update(
        "UPDATE doorbuster_subscription SET " + set + " WHERE name = ?",
        Stream.concat(Stream.of(values), Stream.of(name)).toArray());
  }

  private static @Nullable String join(@Nullable List<String> words) {
    return words == null ? null : String.join(" ", words);
  }

  private static @Nullable List<String> split(@Nullable String words) {
    return words == null ? null : List.of(words.split(" ", -1));
  }
}
