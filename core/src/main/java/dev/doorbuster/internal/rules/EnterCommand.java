package dev.doorbuster.internal.rules;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.CampaignState;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.EntryResult;
import dev.doorbuster.EntryState;
import dev.doorbuster.Kind;
import dev.doorbuster.internal.model.EntryRecord;
import dev.doorbuster.internal.model.EventType;
import dev.doorbuster.internal.model.Extras;
import dev.doorbuster.internal.model.Inputs;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.RaffleProgress;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.Refusal;
import dev.doorbuster.internal.model.Snapshot;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Joins the line for an item. */
public record EnterCommand(ClaimRequest request, int weight) implements Purchase<EntryResult> {
  private static final int QUANTITY_MAX = 10;
  private static final int WEIGHT_MAX = 100;

  public static EnterCommand of(ClaimRequest request, long weight) {
    Inputs.range("quantity", request.quantity(), 1, QUANTITY_MAX);
    return new EnterCommand(request, (int) Inputs.range("weight", weight, 1, WEIGHT_MAX));
  }

  @Override
  public String user() {
    return request.user();
  }

  @Override
  public void declare(Needs needs, Snapshot campaign) {
    ItemState item = campaign.items().find(request.item());
    boolean known = needs.key(user(), request.key());
    if (item != null && known) {
      needs.waitingEntry(user(), item);
    }
    if (known || !request.identities().isEmpty()) {
      needs.allowances(user(), request.identities(), item);
    }
  }

  @Override
  public @Nullable Refusal refusalForNewcomer(Snapshot campaign, long now) {
    return Line.exists(campaign.settings()) && campaign.items().find(request.item()) != null
        ? closed(campaign.state(now), campaign.extras())
        : null;
  }

  /** Entries are taken before a start too. */
  private static @Nullable Refusal closed(CampaignState state, Extras extras) {
    RaffleProgress raffle = extras.raffle();
    if (state == CampaignState.PAUSED || state == CampaignState.ENDED) {
      return Refusal.of(state);
    }
    return raffle != null && raffle.closed() && !raffle.drawn() ? Refusal.NOT_DRAWN : null;
  }

  @Override
  public EntryResult refused(Refusal refusal) {
    return refusal;
  }

  @Override
  public EntryResult decide(WorkingSet work) {
    work.expectKind(Kind.SALE);
    ItemState item = work.item(request.item());
    Account account = work.account(user());
    ClaimRow earlier = account.row(request.key());
    if (earlier != null) {
      return same(earlier.entry())
          ? new Records.EnteredRecord(Line.shown(work, earlier), true)
          : Refusal.KEY_REUSED;
    }
    if (!Line.exists(work.settings())) {
      throw DoorbusterException.invalid(
          "campaign", "%s has no waiting list or raffle", Inputs.quote(work.id()));
    }
    Refusal refusal = closed(work.state(), work.extras());
    Refusal itemClosed = item.closed(work.now());
    if (refusal != null || (itemClosed != null && itemClosed.code() == Code.ENDED)) {
      return refusal != null ? refusal : requireNonNull(itemClosed);
    }
    RaffleProgress raffle = work.extras().raffle();
    if (weight != 1 && (raffle == null || raffle.closed())) {
      throw DoorbusterException.invalid("weight", "is only for a raffle that has not closed");
    }
    Holder holder = work.counters().holder(user(), request.identities());
    work.counters().expectIdentities(holder, item);
    if (account.waitsFor(item.no())) {
      return Refusal.of(
          Code.ALREADY_ENTERED, "the user is already waiting for item " + Inputs.quote(item.id()));
    }
    List<Counters.Allowance> waiting = work.counters().waitingAllowances(holder, item);
    refusal = overLimit(work, holder, item, waiting);
    if (refusal != null) {
      return refusal;
    }
    boolean itsTurn =
        itemClosed == null
            && Grants.closed(work.state(), work.extras()) == null
            && request.quantity() <= item.onSale(work.settings(), work.phase(), work.now());
    ClaimRow row = add(work, holder, item, Counters.charges(waiting));
    if (itsTurn) {
      Line.giveTurn(work, row);
    }
    return new Records.EnteredRecord(Line.shown(work, row), false);
  }

  private boolean same(@Nullable EntryRecord entry) {
    return entry != null
        && entry.item().equals(request.item())
        && entry.quantity() == request.quantity()
        && entry.weight() == weight
        && Objects.equals(entry.reference(), request.reference());
  }

  /** What the user already has is left for the entry's turn, by when it may have come back. */
  private @Nullable Refusal overLimit(
      WorkingSet work, Holder holder, ItemState item, List<Counters.Allowance> waiting) {
    for (Counters.Allowance allowance : work.counters().allowances(holder, item)) {
      if (request.quantity() > allowance.max()) {
        return Counters.refusal(allowance, item, work.counters().count(allowance.counter()));
      }
    }
    return waiting.stream()
        .map(allowance -> work.counters().over(allowance, item, request.quantity()))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  private ClaimRow add(WorkingSet work, Holder holder, ItemState item, List<Charge> charges) {
    long seq = work.nextSeq();
    EntryRecord entry =
        new EntryRecord(
            work.id(),
            seq,
            user(),
            request.key(),
            request.reference(),
            item.no(),
            item.id(),
            request.quantity(),
            weight,
            Instant.ofEpochMilli(work.now()),
            EntryState.WAITING,
            0,
            null,
            null,
            null);
    ClaimRow.Origin origin =
        new ClaimRow.Origin(
            seq,
            user(),
            request.key(),
            request.key(),
            request.role(),
            work.now(),
            0,
            0,
            holder.identities(),
            null);
    ClaimRow row = ClaimRow.made(origin, null, new ClaimRow.State(null, entry, charges, 0));
    work.set(item.plusWaiting(request.quantity(), 1));
    work.counters().apply(row, 1);
    work.add(row);
    Raffles.note(work, EventType.ENTRY_MADE, entry);
    return row;
  }
}
