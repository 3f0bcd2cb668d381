package dev.doorbuster.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.Audit;
import dev.doorbuster.Basket;
import dev.doorbuster.Chances;
import dev.doorbuster.Claim;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Draw;
import dev.doorbuster.Entry;
import dev.doorbuster.Event;
import dev.doorbuster.Forecast;
import dev.doorbuster.Inputs;
import dev.doorbuster.LocalCampaign;
import dev.doorbuster.Lottery;
import dev.doorbuster.Page;
import dev.doorbuster.Query;
import dev.doorbuster.Report;
import dev.doorbuster.RoomKey;
import dev.doorbuster.RoomStatus;
import dev.doorbuster.Sale;
import dev.doorbuster.Traffic;
import dev.doorbuster.internal.model.Errors;
import dev.doorbuster.internal.model.Filter;
import dev.doorbuster.internal.model.TimedSnapshot;
import dev.doorbuster.internal.proof.ProofWriter;
import dev.doorbuster.internal.report.Rebuild;
import dev.doorbuster.internal.report.Reports;
import dev.doorbuster.internal.report.Timeline;
import dev.doorbuster.internal.rules.Needs;
import dev.doorbuster.internal.rules.draw.ChanceRules;
import dev.doorbuster.internal.rules.draw.TrialRun;
import dev.doorbuster.internal.rules.room.Prospect;
import dev.doorbuster.internal.rules.room.RoomKeys;
import dev.doorbuster.internal.sql.Database;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.store.Auditor;
import dev.doorbuster.internal.store.CampaignTable;
import dev.doorbuster.internal.store.DraftReader;
import dev.doorbuster.internal.store.LineListing;
import dev.doorbuster.internal.store.Listings;
import dev.doorbuster.internal.store.events.EventFeed;
import dev.doorbuster.internal.store.events.UserHistory;
import java.io.IOException;
import java.io.OutputStream;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The part of a handle that only reads. Each call sees one moment of the ledger. */
abstract class CampaignReads implements Sale, Lottery, LocalCampaign {
  /** A read of one campaign. */
  interface Reading<T> {
    T of(Session session, TimedSnapshot seen) throws SQLException;
  }

  final String id;
  final ActiveCampaigns campaigns;
  final Database database;

  CampaignReads(String id, ActiveCampaigns campaigns) {
    this.id = Inputs.id("campaign", id);
    this.campaigns = campaigns;
    this.database = campaigns.services().database();
  }

  @Override
  public String id() {
    return id;
  }

  @Override
  public Optional<Claim> findClaim(String claim) {
    return read((session, seen) -> Listings.claim(session, seen, claim));
  }

  @Override
  public Page<Claim> claims(Query query) {
    Filter.expectOnly(
        query,
        "claims",
        Filter.USER,
        Filter.KEY,
        Filter.REFERENCE,
        Filter.ORDER,
        Filter.ITEM,
        Filter.STATE);
    return read((session, seen) -> Listings.claims(session, seen, query));
  }

  @Override
  public Page<Draw> draws(Query query) {
    Filter.expectOnly(query, "draws", Filter.USER, Filter.KEY, Filter.ITEM);
    return read((session, seen) -> Listings.draws(session, seen, query));
  }

  @Override
  public Optional<Basket> findBasket(String basket) {
    return read((session, seen) -> Listings.basket(session, seen, basket));
  }

  @Override
  public Optional<Entry> findEntry(String entry) {
    return read((session, seen) -> Listings.entry(session, seen, entry));
  }

  @Override
  public Page<Entry> entries(Query query) {
    Filter.expectOnly(
        query,
        "entries",
        Filter.USER,
        Filter.KEY,
        Filter.REFERENCE,
        Filter.ITEM,
        Filter.ENTRY_STATE);
    return read((session, seen) -> Listings.entries(session, seen, query));
  }

  @Override
  public Page<Entry> line(Query query) {
    Filter.expectOnly(query, "entries", Filter.USER, Filter.KEY, Filter.ITEM, Filter.ENTRY_STATE);
    return read((session, seen) -> LineListing.page(session, seen, query));
  }

  @Override
  public List<Forecast> forecast(long drawsPerDay, long drawsPerUser, @Nullable String tier) {
    TrialRun.Crowd crowd = new TrialRun.Crowd(drawsPerDay, drawsPerUser, tier);
    TimedSnapshot seen = read((session, found) -> found);
    return TrialRun.forecast(seen.snapshot(), seen.clock(), crowd);
  }

  @Override
  public Optional<Event> lastPause() {
    return read((session, seen) -> EventFeed.lastPause(session, seen.snapshot()));
  }

  @Override
  public Page<Event> userHistory(Query query) {
    Filter.expectOnly(query, "users' events", Filter.USER);
    return read((session, seen) -> UserHistory.read(session, seen.snapshot(), query));
  }

  @Override
  public List<Event> events(long after, int limit) {
    Inputs.range("after", after, 0, Long.MAX_VALUE);
    Inputs.range("limit", limit, 1, Inputs.PAGE_ROWS_MAX);
    return read((session, seen) -> EventFeed.after(session, seen.snapshot(), after, limit));
  }

  @Override
  public Page<Event> history(Query query) {
    Filter.expectOnly(query, "operators' changes");
    return read((session, seen) -> EventFeed.history(session, seen.snapshot(), query));
  }

  @Override
  public Report report(Query query) {
    Filter.expectOnly(query, "a report's items");
    // A hold that is due counts as expired only once that has been written, which this sees to.
    get();
    rebuildIfNeeded();
    return read((session, seen) -> Reports.read(session, seen, query));
  }

  @Override
  public List<Report.Point> timeline(Instant from, Instant to) {
    Inputs.time("from", requireNonNull(from));
    Inputs.time("to", requireNonNull(to));
    if (to.isBefore(from)) {
      throw DoorbusterException.invalid("to", "%s is earlier than from, %s", to, from);
    }
    rebuildIfNeeded();
    return read((session, seen) -> new Timeline(session, seen).between(from, to));
  }

  private void rebuildIfNeeded() {
    Rebuild.ifNeeded(database, campaigns.services().rebuilds(), () -> read(Rebuild::needed));
  }

  @Override
  public Chances chances(String user) {
    Inputs.text("user", user);
    return read(
        (session, seen) -> {
          DraftReader reader = new DraftReader(session, seen);
          Needs needs = new Needs();
          needs.user(user);
          reader.read(needs);
          return ChanceRules.of(reader.draft(), user);
        });
  }

  @Override
  public RoomStatus roomStatus() {
    return room().status();
  }

  @Override
  public RoomKey roomKey() {
    return room().keys().passKey();
  }

  private Prospect room() {
    TimedSnapshot seen = read((session, found) -> found);
    if (RoomKeys.of(seen.snapshot()) == null) {
      throw Errors.noRoom(id);
    }
    return Prospect.of(seen);
  }

  @Override
  public Audit audit() {
    // The audit trusts no snapshot, but must not recount a ledger that lacks commits.
    read((session, seen) -> seen);
    return database.readAtLength(
        session -> Auditor.audit(session, CampaignTable.live(session, id, null)));
  }

  @Override
  public Traffic traffic() {
    CampaignDispatcher dispatcher = campaigns.find(id);
    return dispatcher == null ? new TrafficCounts().read() : dispatcher.traffic();
  }

  <T> T read(Reading<T> reading) {
    return campaigns.read(id, reading);
  }

  @Override
  public void writeProof(OutputStream out) throws IOException {
    ProofWriter.write(this, out);
  }

  @Override
  public void writeRaffleProof(OutputStream out) throws IOException {
    ProofWriter.write(this, out);
  }
}
