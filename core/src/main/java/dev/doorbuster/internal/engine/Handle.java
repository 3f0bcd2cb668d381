package dev.doorbuster.internal.engine;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.doorbuster.Adjustment;
import dev.doorbuster.AdjustmentRequest;
import dev.doorbuster.Availability;
import dev.doorbuster.BasketChange;
import dev.doorbuster.BasketRequest;
import dev.doorbuster.BasketResult;
import dev.doorbuster.Campaign;
import dev.doorbuster.CancelRequest;
import dev.doorbuster.CancelResult;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.ClaimResult;
import dev.doorbuster.Code;
import dev.doorbuster.CodeCounts;
import dev.doorbuster.ConfirmRequest;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.DrawBatchResult;
import dev.doorbuster.DrawRequest;
import dev.doorbuster.DrawResult;
import dev.doorbuster.EditRequest;
import dev.doorbuster.Entry;
import dev.doorbuster.EntryResult;
import dev.doorbuster.Gift;
import dev.doorbuster.ImportCounts;
import dev.doorbuster.ImportedClaim;
import dev.doorbuster.Inputs;
import dev.doorbuster.Item;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Note;
import dev.doorbuster.Refund;
import dev.doorbuster.RefundResult;
import dev.doorbuster.Reinstated;
import dev.doorbuster.Saved;
import dev.doorbuster.StockLevel;
import dev.doorbuster.StockRequest;
import dev.doorbuster.internal.async.Deadline;
import dev.doorbuster.internal.delivery.Subscriptions;
import dev.doorbuster.internal.model.Errors;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Phase;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.model.TimedSnapshot;
import dev.doorbuster.internal.recovery.Reinstatement;
import dev.doorbuster.internal.rules.Command;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.campaign.AddItemsCommand;
import dev.doorbuster.internal.rules.campaign.Deletion;
import dev.doorbuster.internal.rules.campaign.EditCommand;
import dev.doorbuster.internal.rules.campaign.EditItemCommand;
import dev.doorbuster.internal.rules.campaign.Features;
import dev.doorbuster.internal.rules.campaign.Lifecycle;
import dev.doorbuster.internal.rules.campaign.LookCommand;
import dev.doorbuster.internal.rules.campaign.RemoveItemCommand;
import dev.doorbuster.internal.rules.campaign.ResumeCommand;
import dev.doorbuster.internal.rules.campaign.TickCommand;
import dev.doorbuster.internal.rules.codes.WithdrawCodesCommand;
import dev.doorbuster.internal.rules.draw.DrawCommand;
import dev.doorbuster.internal.rules.draw.GiveCommand;
import dev.doorbuster.internal.rules.room.WithPass;
import dev.doorbuster.internal.rules.stock.AdjustAllCommand;
import dev.doorbuster.internal.rules.stock.AdjustCommand;
import dev.doorbuster.internal.rules.stock.ChangeBasketCommand;
import dev.doorbuster.internal.rules.stock.Holds;
import dev.doorbuster.internal.rules.stock.Order;
import dev.doorbuster.internal.rules.stock.RefundCommand;
import dev.doorbuster.internal.rules.stock.StepCommand;
import dev.doorbuster.internal.rules.waitlist.DrawRaffleCommand;
import dev.doorbuster.internal.rules.waitlist.EnterCommand;
import dev.doorbuster.internal.rules.waitlist.WithdrawCommand;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** A campaign's id and the way to it. The rules, not the handle, know which kind it is. */
final class Handle extends CampaignReads {
  private static final long TICK_WAIT_MILLIS = 900;

  private final Executor callbacks;

  Handle(String id, ActiveCampaigns campaigns, Executor callbacks) {
    super(id, campaigns);
    this.callbacks = callbacks;
  }

  @Override
  public ClaimResult claim(ClaimRequest request) {
    return call(new WithPass<>(Order.of(request), request.key(), request.pass()));
  }

  @Override
  public CompletionStage<ClaimResult> claimAsync(ClaimRequest request) {
    return send(new WithPass<>(Order.of(request), request.key(), request.pass()));
  }

  @Override
  public DrawResult draw(DrawRequest request) {
    return call(new WithPass<>(DrawCommand.of(request), request.key(), request.pass()));
  }

  @Override
  public CompletionStage<DrawResult> drawAsync(DrawRequest request) {
    return send(new WithPass<>(DrawCommand.of(request), request.key(), request.pass()));
  }

  @Override
  public ClaimResult confirm(ConfirmRequest request) {
    return call(StepCommand.confirm(requireNonNull(request)));
  }

  @Override
  public CompletionStage<ClaimResult> confirmAsync(ConfirmRequest request) {
    return send(StepCommand.confirm(requireNonNull(request)));
  }

  @Override
  public CancelResult cancel(CancelRequest request) {
    return call(StepCommand.cancel(requireNonNull(request)));
  }

  @Override
  public CompletionStage<CancelResult> cancelAsync(CancelRequest request) {
    return send(StepCommand.cancel(requireNonNull(request)));
  }

  @Override
  public BasketResult claimBasket(BasketRequest request) {
    return call(new WithPass<>(Order.of(request), request.key(), request.pass()));
  }

  @Override
  public CompletionStage<BasketResult> claimBasketAsync(BasketRequest request) {
    return send(new WithPass<>(Order.of(request), request.key(), request.pass()));
  }

  @Override
  public BasketResult changeBasket(BasketChange change) {
    return call(new ChangeBasketCommand(requireNonNull(change)));
  }

  @Override
  public CompletionStage<BasketResult> changeBasketAsync(BasketChange change) {
    return send(new ChangeBasketCommand(requireNonNull(change)));
  }

  @Override
  public BasketResult confirmBasket(ConfirmRequest request) {
    return call(StepCommand.onBasket(request.claim(), new Holds.Confirm(request)));
  }

  @Override
  public CompletionStage<BasketResult> confirmBasketAsync(ConfirmRequest request) {
    return send(StepCommand.onBasket(request.claim(), new Holds.Confirm(request)));
  }

  @Override
  public BasketResult cancelBasket(CancelRequest request) {
    return call(StepCommand.onBasket(request.claim(), new Holds.Cancel(request)));
  }

  @Override
  public CompletionStage<BasketResult> cancelBasketAsync(CancelRequest request) {
    return send(StepCommand.onBasket(request.claim(), new Holds.Cancel(request)));
  }

  @Override
  public BasketResult extendBasket(String basket, Duration hold, Note note) {
    return call(StepCommand.onBasket(requireNonNull(basket), new Holds.Extend(hold, note)));
  }

  @Override
  public CompletionStage<BasketResult> extendBasketAsync(String basket, Duration hold, Note note) {
    return send(StepCommand.onBasket(requireNonNull(basket), new Holds.Extend(hold, note)));
  }

  @Override
  public ClaimResult extend(String claim, Duration hold, Note note) {
    return call(StepCommand.onClaim(requireNonNull(claim), new Holds.Extend(hold, note)));
  }

  @Override
  public CompletionStage<ClaimResult> extendAsync(String claim, Duration hold, Note note) {
    return send(StepCommand.onClaim(requireNonNull(claim), new Holds.Extend(hold, note)));
  }

  @Override
  public RefundResult refund(String claim, Refund refund, String key, Note note) {
    return call(new RefundCommand(claim, refund, key, note));
  }

  @Override
  public CompletionStage<RefundResult> refundAsync(
      String claim, Refund refund, String key, Note note) {
    return send(new RefundCommand(claim, refund, key, note));
  }

  @Override
  public EntryResult enter(ClaimRequest request, long weight) {
    return call(new WithPass<>(EnterCommand.of(request, weight), request.key(), request.pass()));
  }

  @Override
  public CompletionStage<EntryResult> enterAsync(ClaimRequest request, long weight) {
    return send(new WithPass<>(EnterCommand.of(request, weight), request.key(), request.pass()));
  }

  @Override
  public DrawBatchResult drawBatch(DrawRequest request, long count) {
    return call(new WithPass<>(DrawCommand.batch(request, count), request.key(), request.pass()));
  }

  @Override
  public CompletionStage<DrawBatchResult> drawBatchAsync(DrawRequest request, long count) {
    return send(new WithPass<>(DrawCommand.batch(request, count), request.key(), request.pass()));
  }

  @Override
  public Saved<Entry> withdraw(String entry, Note note) {
    return call(new WithdrawCommand(requireNonNull(entry), requireNonNull(note)));
  }

  @Override
  public Saved<Campaign> drawRaffle(String randomness, Note note) {
    String checked = requireNonNullElse(Inputs.line("randomness", requireNonNull(randomness)), "");
    return call(new DrawRaffleCommand(checked, requireNonNull(note)));
  }

  @Override
  public ImportCounts importClaims(Iterable<ImportedClaim> rows, Note note) {
    return new ImportRun(this, rows).write(requireNonNull(note));
  }

  @Override
  public ImportCounts checkClaims(Iterable<ImportedClaim> rows) {
    return new ImportRun(this, rows).check();
  }

  @Override
  public void removeItem(String item, Note note) {
    call(new RemoveItemCommand(Inputs.item("item", item), requireNonNull(note)));
  }

  @Override
  public Saved<Gift> giveChances(String user, int count, String key, Note note) {
    return call(
        new GiveCommand(
            Inputs.text("user", user),
            Inputs.quantity("count", count),
            Inputs.key(key),
            requireNonNull(note)));
  }

  @Override
  public Campaign get() {
    TimedSnapshot seen = read((session, found) -> found);
    Campaign stored = seen.snapshot().campaign(seen.clock());
    if (Features.dueAt(seen.snapshot()) > seen.clock()) {
      return stored;
    }
    // What is due is written first, unless the campaign's lock is slow to come.
    return campaigns
        .submit(id, new TickCommand(null), nanos(), null)
        .exceptionally(failure -> stored)
        .completeOnTimeout(stored, TICK_WAIT_MILLIS, MILLISECONDS)
        .join();
  }

  @Override
  public Availability availability() {
    return call(new LookCommand());
  }

  @Override
  public CompletionStage<Availability> availabilityAsync() {
    return send(new LookCommand());
  }

  @Override
  public Campaign edit(EditRequest request) {
    Long revision = request.revision();
    if (revision == null) {
      return untilNotStale(campaign -> EditCommand.of(campaign, request));
    }
    long started = nanos();
    Snapshot campaign = read((session, seen) -> seen.snapshot());
    // A stale edit is refused as such, before its function can fail on settings it never saw.
    return call(
        campaign.revision() == revision
            ? EditCommand.of(campaign, request)
            : new EditCommand(
                campaign.revision() < revision ? 0 : revision, campaign.settings(), request.note()),
        started);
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
          if (changed.stock() != stock.spec().stock()) {
            throw DoorbusterException.invalid("stock", "is changed only by an adjustment");
          }
          return new EditItemCommand(stock.spec(), changed, requireNonNull(note));
        });
  }

  private <T> T untilNotStale(Function<Snapshot, Command<T>> edit) {
    long started = nanos();
    while (true) {
      Command<T> command = edit.apply(read((session, seen) -> seen.snapshot()));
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
    return call(new AddItemsCommand(List.copyOf(items), requireNonNull(note)));
  }

  @Override
  public void checkItems(List<ItemSpec> items) {
    preview(draft -> new AddItemsCommand(List.copyOf(items), Note.none()));
  }

  @Override
  public Campaign preview(EditRequest edit) {
    return preview(draft -> EditCommand.of(draft.before(), edit));
  }

  @Override
  public Campaign preview(ItemSpec edited) {
    return preview(
        draft -> new EditItemCommand(draft.item(edited.id()).spec(), edited, Note.none()));
  }

  /** Decides a change that reads no row, and writes nothing. */
  private Campaign preview(Function<Draft, Command<?>> change) {
    Draft draft = read((session, seen) -> new Draft(seen.snapshot(), seen.clock()));
    Lifecycle.endIfDue(draft);
    draft.decide(change.apply(draft));
    return draft.campaign();
  }

  @Override
  public Saved<Adjustment> adjust(AdjustmentRequest request) {
    return call(new AdjustCommand(requireNonNull(request)));
  }

  @Override
  public Saved<List<StockLevel>> adjustAll(StockRequest request) {
    return call(new AdjustAllCommand(requireNonNull(request)));
  }

  @Override
  public Saved<CodeCounts> addCodes(String item, Iterable<String> codes, String key, Note note) {
    return new CodeLoad(this, item, codes, key, note).run();
  }

  @Override
  public Saved<List<String>> withdrawCodes(String item, List<String> codes, String key, Note note) {
    return call(WithdrawCodesCommand.named(item, codes, key, note));
  }

  @Override
  public Saved<List<String>> withdrawCodes(String item, long count, String key, Note note) {
    return call(WithdrawCodesCommand.next(item, count, key, note));
  }

  @Override
  public Campaign pause(Note note) {
    return call(Lifecycle.moveTo(Phase.PAUSED, note));
  }

  @Override
  public Reinstated reinstate(Note note) {
    requireNonNull(note);
    // Another node may have more to hand in.
    read((session, seen) -> seen);
    return Reinstatement.run(database, id, note, this::call);
  }

  @Override
  public Campaign resume(Note note) {
    return call(Lifecycle.moveTo(Phase.RUNNING, note));
  }

  @Override
  public Campaign resume(long pauseSeq, Note note) {
    return call(new ResumeCommand(pauseSeq, requireNonNull(note)));
  }

  @Override
  public Campaign end(Note note) {
    return call(Lifecycle.end(note));
  }

  @Override
  public Campaign abandon(Note note) {
    return call(Lifecycle.moveTo(Phase.ENDED, note));
  }

  @Override
  public void delete() {
    long started = nanos();
    call(new Deletion(database.read(Subscriptions::recipients)), started);
    campaigns.dispatcher(id).sweep(new TickCommand(null));
  }

  private <R> CompletableFuture<R> send(Command<R> command) {
    return campaigns.submit(id, command, nanos(), callbacks);
  }

  <R> R call(Command<R> command) {
    return call(command, nanos());
  }

  private <R> R call(Command<R> command, long startedNanos) {
    try {
      return campaigns.submit(id, command, startedNanos, null).get();
    } catch (ExecutionException e) {
      throw (RuntimeException) requireNonNull(e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw command.onlyLooks()
          ? Deadline.late()
          : Deadline.outcomeUnknown("the caller was interrupted");
    }
  }

  private long nanos() {
    return database.ticker().nanos();
  }
}
