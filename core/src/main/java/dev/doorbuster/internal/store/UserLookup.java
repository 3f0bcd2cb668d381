package dev.doorbuster.internal.store;

import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.Claim;
import dev.doorbuster.Draw;
import dev.doorbuster.Entry;
import dev.doorbuster.Page;
import dev.doorbuster.Query;
import dev.doorbuster.UserRecords;
import dev.doorbuster.internal.model.Phase;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.model.TimedSnapshot;
import dev.doorbuster.internal.rules.LedgerRow;
import dev.doorbuster.internal.sql.Row;
import dev.doorbuster.internal.sql.Session;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What one user has in all campaigns. Its cursor is a campaign's number, a dot, and a row's. */
public final class UserLookup {
  /** Stays under the list length at which MariaDB gives up on ranges. */
  private static final int CAMPAIGNS_MAX = 900;

  private record Named(long no, String id) {}

  private UserLookup() {}

  /** The function gives what this node knows of a campaign, to spare reading all its items. */
  public static UserRecords read(
      Session session, String user, Query query, Function<String, @Nullable Snapshot> known)
      throws SQLException {
    String cursor = requireNonNullElse(query.after(), "0.0");
    if (!cursor.matches("\\d{1,18}\\.\\d{1,18}")) {
      throw Listings.badCursor(cursor);
    }
    long fromNo = Long.parseLong(cursor.substring(0, cursor.indexOf('.')));
    String fromSeq = cursor.substring(cursor.indexOf('.') + 1);
    List<Named> campaigns = campaigns(session, query.campaigns(), fromNo);
    String next = campaigns.size() > CAMPAIGNS_MAX ? campaigns.get(CAMPAIGNS_MAX).no + ".0" : null;
    campaigns.subList(Math.min(campaigns.size(), CAMPAIGNS_MAX), campaigns.size()).clear();
    Set<Long> withRows = new HashSet<>();
    // Those with totals first, so that no long history is read just to learn that it is there.
    for (String table :
        List.of(
            "doorbuster_user",
            "doorbuster_claim" + session.dialect().using(ClaimTable.KEY_INDEX))) {
      StringJoiner numbers = new StringJoiner(",", " AND campaign_no IN (", ")").add("0");
      campaigns.stream()
          .filter(campaign -> !withRows.contains(campaign.no))
          .forEach(campaign -> numbers.add(Long.toString(campaign.no)));
      withRows.addAll(
          session.listEverywhere(
              "SELECT DISTINCT campaign_no FROM " + table + " WHERE user_id = ?" + numbers,
              Row::number,
              user));
    }
    campaigns.removeIf(campaign -> !withRows.contains(campaign.no));

    List<Claim> claims = new ArrayList<>();
    List<Draw> draws = new ArrayList<>();
    List<Entry> entries = new ArrayList<>();
    List<String> onlyChancesIn = new ArrayList<>();
    long started = session.ticker().nanos();
    int room = query.limit();
    for (Named campaign : campaigns) {
      if (room == 0
          || (room < query.limit() && session.ticker().nanos() - started > Listings.SEARCH_NANOS)) {
        next = campaign.no + ".0";
        break;
      }
      TimedSnapshot seen = CampaignTable.live(session, campaign.id, known.apply(campaign.id));
      String after = campaign.no == fromNo && !fromSeq.equals("0") ? fromSeq : null;
      Page<LedgerRow> page =
          Listings.page(
              session,
              seen.snapshot(),
              Query.all().withUser(user).withAfter(after).withLimit(room),
              "1 = 1");
      claims.addAll(Listings.claims(page.items(), seen));
      draws.addAll(Listings.draws(page.items(), seen));
      entries.addAll(Listings.entries(session, seen, page.items(), true));
      room -= page.items().size();
      // Only a gift makes totals for a user with no row.
      if (page.items().isEmpty() && after == null) {
        onlyChancesIn.add(campaign.id);
        room--;
      }
      if (page.next() != null) {
        next = campaign.no + "." + page.next();
        break;
      }
    }
    return new Records.UserRecordsRecord(
        List.copyOf(claims),
        List.copyOf(draws),
        List.copyOf(entries),
        List.copyOf(onlyChancesIn),
        next);
  }

  private static List<Named> campaigns(Session session, @Nullable Set<String> only, long fromNo)
      throws SQLException {
    String among = only == null ? "" : " AND id IN (NULL" + ", ?".repeat(only.size()) + ")";
    List<Named> campaigns =
        new ArrayList<>(
            session.listEverywhere(
                ("SELECT campaign_no, id FROM doorbuster_campaign WHERE campaign_no >= " + fromNo)
                    + (" AND phase < " + Phase.ERASING.code() + among)
                    + (" ORDER BY campaign_no LIMIT " + (CAMPAIGNS_MAX + 1)),
                row -> new Named(row.number("campaign_no"), row.text("id")),
                only == null ? new Object[0] : only.toArray()));
    campaigns.sort(Comparator.comparingLong(Named::no));
    return campaigns;
  }
}
