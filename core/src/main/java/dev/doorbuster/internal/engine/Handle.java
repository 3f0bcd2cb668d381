package dev.doorbuster.internal.engine;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.doorbuster.Adjustment;
import dev.doorbuster.AdjustmentRequest;
import dev.doorbuster.Audit;
import dev.doorbuster.Availability;
import dev.doorbuster.Campaign;
import dev.doorbuster.CancelRequest;
import dev.doorbuster.CancelResult;
import dev.doorbuster.Chances;
import dev.doorbuster.Claim;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.ClaimResult;
import dev.doorbuster.Code;
import dev.doorbuster.ConfirmRequest;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Draw;
import dev.doorbuster.DrawRequest;
import dev.doorbuster.DrawResult;
import dev.doorbuster.Event;
import dev.doorbuster.Gift;
import dev.doorbuster.GrantCount;
import dev.doorbuster.Item;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Lottery;
import dev.doorbuster.Note;
import dev.doorbuster.Page;
import dev.doorbuster.Query;
import dev.doorbuster.Sale;
import dev.doorbuster.Saved;
import dev.doorbuster.Settings;
import dev.doorbuster.Traffic;
import dev.doorbuster.internal.model.Errors;
import dev.doorbuster.internal.model.Inputs;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.model.TimedSnapshot;
import dev.doorbuster.internal.rules.Command;
import dev.doorbuster.internal.rules.DrawRules;
import dev.doorbuster.internal.rules.WorkingSet;
import dev.doorbuster.internal.sql.Database;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.store.Auditor;
import dev.doorbuster.internal.store.CampaignTable;
import dev.doorbuster.internal.store.Events;
import dev.doorbuster.internal.store.GrantRateTable;
import dev.doorbuster.internal.store.Listings;
import dev.doorbuster.internal.store.WorkingSetReader;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** A campaign's id and the way to it. The rules, not the handle, know which kind it is. */
final class Handle implements Sale, Lottery {
  private static final long TICK_WAIT_MILLIS = 900;

  /** A read of one campaign, from one snapshot of the ledger. */
  private interface Reading<T> {
    T of(Session session, TimedSnapshot picture) throws SQLException;
  }

  private final String id;
  private final ActiveCampaigns campaigns;
  private final Database database;
  private final Executor callbacks;

  Handle(String id, ActiveCampaigns campaigns, Executor callbacks) {
    this.id = Inputs.id("campaign", id);
    this.campaigns = campaigns;
    this.database = campaigns.services().database();
    this.callbacks = callbacks;
  }

  @Override
  public String id() {
    return id;
  }

  @Override
  public ClaimResult claim(ClaimRequest request) {
    return call(new Command.Buy(requireNonNull(request)));
  }

  @Override
  public CompletionStage<ClaimResult> claimAsync(ClaimRequest request) {
    return send(new Command.Buy(requireNonNull(request)));
  }

  @Override
  public DrawResult draw(DrawRequest request) {
    return call(new Command.Spin(requireNonNull(request)));
  }

  @Override
  public CompletionStage<DrawResult> drawAsync(DrawRequest request) {
    return send(new Command.Spin(requireNonNull(request)));
  }

  @Override
  public ClaimResult confirm(ConfirmRequest request) {
    return call(new Command.Confirm(requireNonNull(request)));
  }

  @Override
  public CompletionStage<ClaimResult> confirmAsync(ConfirmRequest request) {
    return send(new Command.Confirm(requireNonNull(request)));
  }

  @Override
  public CancelResult cancel(CancelRequest request) {
    return call(new Command.Cancel(requireNonNull(request)));
  }

  @Override
  public CompletionStage<CancelResult> cancelAsync(CancelRequest request) {
    return send(new Command.Cancel(requireNonNull(request)));
  }

  @Override
  public Saved<Gift> giveChances(String user, int count, String key, Note note) {
    return call(
        new Command.Give(
            Inputs.text("user", user),
            Inputs.quantity("count", count),
            Inputs.key(key),
            requireNonNull(note)));
  }

  @Override
  public Campaign get() {
    TimedSnapshot picture = current();
    if (picture.snapshot().dueAt() <= picture.clock()) {
      // What is due is written first, unless the campaign's lock is slow to come.
      CompletableFuture<Object> tick =
          campaigns.submit(id, new Command.Tick(), System.nanoTime(), null);
      Object written =
          tick.exceptionally(failure -> picture)
              .completeOnTimeout(picture, TICK_WAIT_MILLIS, MILLISECONDS)
              .join();
      if (written instanceof Campaign campaign) {
        return campaign;
      }
    }
    return picture.snapshot().campaign(picture.clock());
  }

  private TimedSnapshot current() {
    return database.read(session -> CampaignTable.live(session, id, null));
  }

  @Override
  public Availability availability() {
    return availability(call(CampaignDispatcher.LOOK));
  }

  @Override
  public CompletionStage<Availability> availabilityAsync() {
    return this.<TimedSnapshot>send(CampaignDispatcher.LOOK).thenApply(Handle::availability);
  }

  private static Availability availability(TimedSnapshot picture) {
    Snapshot campaign = picture.snapshot().live();
    long now = picture.now(System.nanoTime());
    return new Records.AvailabilityRecord(
        campaign.state(now),
        campaign.settings().startsAt(),
        campaign.settings().endsAt(),
        Instant.ofEpochMilli(now),
        campaign.items().list());
  }

  @Override
  public Campaign edit(UnaryOperator<Settings> change, Note note) {
    return untilNotStale(
        campaign ->
            new Command.Edit(
                campaign.revision(),
                requireNonNull(change.apply(campaign.settings())),
                requireNonNull(note)));
  }

  @Override
  public Campaign edit(long revision, UnaryOperator<Settings> change, Note note) {
    long started = System.nanoTime();
    Snapshot campaign = current().snapshot();
    // A stale edit is refused as such, before its function can fail on settings it never saw.
    Settings settings =
        campaign.revision() == revision ? change.apply(campaign.settings()) : campaign.settings();
    long against = campaign.revision() < revision ? 0 : revision;
    return call(new Command.Edit(against, requireNonNull(settings), requireNonNull(note)), started);
  }

  @Override
  public Item editItem(String item, UnaryOperator<ItemSpec> change, Note note) {
    Inputs.item("item", item);
    return untilNotStale(
        campaign -> {
          ItemState stock = campaign.items().find(item);
          if (stock == null) {
            throw Errors.noItem(id, item);
          }
          ItemSpec changed = change.apply(stock.spec());
          if (!changed.id().equals(item)) {
            throw DoorbusterException.invalid("id", "of an item never changes");
          }
          if (changed.stock() != stock.stock()) {
            throw DoorbusterException.invalid("stock", "is changed only by an adjustment");
          }
          return new Command.EditItem(stock.spec(), changed, requireNonNull(note));
        });
  }

  @SuppressWarnings("TypeParameterUnusedInFormals")
  private <T> T untilNotStale(Function<Snapshot, Command> edit) {
    long started = System.nanoTime();
    while (true) {
      Command command = edit.apply(read((session, picture) -> picture.snapshot()));
      try {
        return call(command, started);
      } catch (DoorbusterException e) {
        if (e.code() != Code.STALE) {
          throw e;
        }
      }
    }
  }

  @Override
  public Saved<List<Item>> addItems(List<ItemSpec> items, Note note) {
    return call(new Command.AddItems(List.copyOf(items), requireNonNull(note)));
  }

  @Override
  public void checkItems(List<ItemSpec> items) {
    WorkingSet work =
        read((session, picture) -> new WorkingSet(picture.snapshot(), picture.clock()));
    work.passTime();
    if (work.decide(new Command.AddItems(List.copyOf(items), Note.none()))
        instanceof DoorbusterException e) {
      throw e;
    }
  }

  @Override
  public Saved<Adjustment> adjust(AdjustmentRequest request) {
    return call(new Command.Adjust(requireNonNull(request)));
  }

  @Override
  public Campaign pause(Note note) {
    return call(new Command.Pause(requireNonNull(note)));
  }

  @Override
  public Campaign resume(Note note) {
    return call(new Command.Resume(requireNonNull(note)));
  }

  @Override
  public Campaign end(Note note) {
    return call(new Command.End(requireNonNull(note)));
  }

  @Override
  public void delete() {
    Object unused = call(new Command.Delete());
    campaigns.dispatcher(id).sweep();
  }

  @Override
  public Optional<Claim> findClaim(String claim) {
    return read((session, picture) -> Listings.claim(session, picture, claim));
  }

  @Override
  public Page<Claim> claims(Query query) {
    return read((session, picture) -> Listings.claims(session, picture, query));
  }

  @Override
  public Page<Draw> draws(Query query) {
    return read((session, picture) -> Listings.draws(session, picture, query));
  }

  @Override
  public List<Event> events(long after, int limit) {
    Inputs.range("after", after, 0, Long.MAX_VALUE);
    Inputs.range("limit", limit, 1, Inputs.PAGE_ROWS_MAX);
    return read((session, picture) -> Events.after(session, picture.snapshot(), after, limit));
  }

  @Override
  public Page<Event> history(Query query) {
    return read((session, picture) -> Events.history(session, picture.snapshot(), query));
  }

  @Override
  public List<GrantCount> grantsPerSecond(int seconds) {
    Inputs.range("seconds", seconds, 1, GrantRateTable.SECONDS_MAX);
    return read((session, picture) -> GrantRateTable.read(session, picture, seconds));
  }

  @Override
  public Chances chances(String user) {
    Inputs.text("user", user);
    return read(
        (session, picture) -> {
          WorkingSet work = new WorkingSet(picture.snapshot(), picture.clock());
          WorkingSetReader.readUser(session, work, user);
          return DrawRules.chances(work, user);
        });
  }

  @Override
  public Audit audit() {
    return database.readAtLength(
        session -> Auditor.audit(session, CampaignTable.live(session, id, null).snapshot()));
  }

  @Override
  public Traffic traffic() {
    CampaignDispatcher dispatcher = campaigns.find(id);
    return dispatcher == null ? new TrafficCounts().read() : dispatcher.traffic();
  }

  private <T> T read(Reading<T> reading) {
    Snapshot base = campaigns.known(id);
    return database.read(session -> reading.of(session, CampaignTable.live(session, id, base)));
  }

  @SuppressWarnings("unchecked")
  private <T> CompletableFuture<T> send(Command command) {
    return (CompletableFuture<T>) campaigns.submit(id, command, System.nanoTime(), callbacks);
  }

  @SuppressWarnings("TypeParameterUnusedInFormals")
  private <T> T call(Command command) {
    return call(command, System.nanoTime());
  }

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  private <T> T call(Command command, long startedNanos) {
    try {
      return (T) campaigns.submit(id, command, startedNanos, null).get();
    } catch (ExecutionException e) {
      throw (RuntimeException) requireNonNull(e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Database.outcomeUnknown("the caller was interrupted");
    }
  }
}
