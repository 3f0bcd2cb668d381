package dev.doorbuster.internal.rules.waitlist;

import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.CampaignState;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Entry;
import dev.doorbuster.EntryResult;
import dev.doorbuster.EntryState;
import dev.doorbuster.Inputs;
import dev.doorbuster.Kind;
import dev.doorbuster.internal.model.EntryRecord;
import dev.doorbuster.internal.model.EventType;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.RaffleProgress;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.Refusal;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.Account;
import dev.doorbuster.internal.rules.Charge;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.EntryRow;
import dev.doorbuster.internal.rules.Holder;
import dev.doorbuster.internal.rules.LedgerRow;
import dev.doorbuster.internal.rules.Lookup;
import dev.doorbuster.internal.rules.Needs;
import dev.doorbuster.internal.rules.Purchase;
import dev.doorbuster.internal.rules.stock.Allowance;
import dev.doorbuster.internal.rules.stock.Allowances;
import dev.doorbuster.internal.rules.stock.Grants;
import java.time.Instant;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Joins the waiting list for an item. */
public record EnterCommand(ClaimRequest request, int weight) implements Purchase<EntryResult> {
  private static final int QUANTITY_MAX = 10;
  private static final int WEIGHT_MAX = 100;

  /**
   * The sequence numbers of the entries with which a user waits: for one item, or for {@link #ANY}.
   */
  public record Waiting(String user, int itemNo) implements Lookup<List<Long>> {
    public static final int ANY = 0;
  }

  /** A stored entry's position, if its line has an order. */
  public record Position(EntryRecord entry) implements Lookup<Long> {}

  public static EnterCommand of(ClaimRequest request, long weight) {
    Inputs.range("quantity", request.quantity(), 1, QUANTITY_MAX);
    return new EnterCommand(request, (int) Inputs.range("weight", weight, 1, WEIGHT_MAX));
  }

  @Override
  public String user() {
    return request.user();
  }

  @Override
  public void declare(Needs needs, Draft draft) {
    needs.key(user(), request.key());
    ItemState item = draft.before().items().find(request.item());
    if (item != null) {
      needs.addFor(user(), waiting(user(), draft, item));
      if (needs.users().contains(user())) {
        needs.then(more -> declarePosition(more, draft));
      }
      Holder holder = Allowances.holder(draft, user(), request.identities());
      Allowances.declare(needs, draft, holder, item);
      Allowances.onWaiting(draft, holder, item)
          .forEach(allowance -> allowance.declare(needs, draft));
    }
  }

  static Waiting waiting(String user, Draft draft, ItemState item) {
    return new Waiting(user, draft.settings().entriesPerUser() == null ? item.no() : Waiting.ANY);
  }

  /** Only a repeat has to count the line. */
  private void declarePosition(Needs needs, Draft draft) {
    if (draft.rows().find(user(), request.key()) instanceof EntryRow row && row.entry().waiting()) {
      needs.add(new Position(row.entry()));
    }
  }

  @Override
  public @Nullable Refusal refusalForNewcomer(Snapshot campaign, long now) {
    return Waitlist.exists(campaign.settings()) && campaign.items().find(request.item()) != null
        ? closed(campaign.state(now), campaign.raffle(), campaign.raffleClosesAt() <= now)
        : null;
  }

  /** Entries are taken before a start too. */
  private static @Nullable Refusal closed(
      CampaignState state, @Nullable RaffleProgress raffle, boolean closeDue) {
    if (state == CampaignState.PAUSED || state == CampaignState.ENDED) {
      return Refusal.of(state);
    }
    return raffle != null && (closeDue || raffle.closed()) && !raffle.drawn()
        ? Refusal.NOT_DRAWN
        : null;
  }

  @Override
  public EntryResult refused(Refusal refusal) {
    return refusal;
  }

  @Override
  public EntryResult decide(Draft draft) {
    draft.expectKind(Kind.SALE);
    ItemState item = draft.item(request.item());
    LedgerRow earlier = draft.rows().find(user(), request.key());
    if (earlier != null) {
      return earlier instanceof EntryRow row && same(row.entry())
          ? new Records.EnteredRecord(shown(draft, row.entry()), true)
          : Refusal.KEY_REUSED;
    }
    if (!Waitlist.exists(draft.settings())) {
      throw DoorbusterException.invalid(
          "campaign", "%s has no waiting list or raffle", Inputs.quote(draft.id()));
    }
    RaffleProgress raffle = draft.raffle();
    Refusal refusal = closed(draft.state(), raffle, draft.before().raffleClosesAt() <= draft.now());
    Refusal itemClosed = Grants.closed(draft.before(), item, draft.now());
    if (refusal != null) {
      return refusal;
    }
    if (Waitlist.hasLapsed(draft, item)) {
      return Refusal.ofItem(
          Code.ENDED,
          item.id(),
          "has no time left: its sale ends at "
              + Instant.ofEpochMilli(item.endsAt(draft.settings())));
    }
    if (weight != 1 && (raffle == null || raffle.closed())) {
      throw DoorbusterException.invalid("weight", "is only for a raffle that has not closed");
    }
    Holder holder = Allowances.holder(draft, user(), request.identities());
    Allowances.expectIdentities(draft, holder, item);
    Set<Integer> awaited = awaitedItems(draft, item);
    if (awaited.contains(item.no())) {
      return Refusal.of(
          Code.ALREADY_ENTERED, "the user is already waiting for item " + Inputs.quote(item.id()));
    }
    Long itemsMax = draft.settings().entriesPerUser();
    if (itemsMax != null && awaited.size() >= itemsMax) {
      return Refusal.of(
          Code.ALREADY_ENTERED,
          "the sale allows a user "
              + itemsMax
              + " waiting entries, and this user has "
              + awaited.size());
    }
    List<Allowance> waiting = Allowances.onWaiting(draft, holder, item);
    refusal = overLimit(draft, holder, item, waiting);
    if (refusal != null) {
      return refusal;
    }
    boolean itsTurn =
        itemClosed == null
            && Grants.closed(draft.state(), raffle) == null
            && request.quantity() <= item.onSale(draft.settings(), draft.phase(), draft.now());
    EntryRow row = add(draft, holder, item, Allowances.charges(waiting), draft.now());
    if (itsTurn) {
      row = Waitlist.giveTurn(draft, row);
    }
    return new Records.EnteredRecord(shown(draft, row.entry()), false);
  }

  private boolean same(EntryRecord entry) {
    return entry.item().equals(request.item())
        && entry.quantity() == request.quantity()
        && entry.weight() == weight
        && Objects.equals(entry.reference(), request.reference());
  }

  /** Returns the items that the user waits for, as far as they were read. */
  Set<Integer> awaitedItems(Draft draft, ItemState item) {
    Account account = draft.rows().account(user());
    List<Long> stored = account.stored() ? draft.get(waiting(user(), draft, item)) : null;
    Set<Integer> items = new HashSet<>();
    for (Collection<Long> seqs :
        List.of(requireNonNullElse(stored, List.<Long>of()), account.seqs().values())) {
      for (long seq : seqs) {
        if (draft.rows().find(seq) instanceof EntryRow row
            && row.entry().waiting()
            && !Waitlist.hasLapsed(draft, draft.item(row.entry().itemNo()))) {
          items.add(row.entry().itemNo());
        }
      }
    }
    return items;
  }

  /** A new entry is the last of its line, unless a raffle is still to shuffle it. */
  private static Entry shown(Draft draft, EntryRecord entry) {
    EntryRecord shown = Waitlist.shown(draft, entry);
    RaffleProgress raffle = draft.raffle();
    if (!shown.waiting() || (raffle != null && !raffle.closed())) {
      return shown;
    }
    Long position =
        entry.seq() > draft.before().version()
            ? Long.valueOf(draft.item(entry.itemNo()).waiting().total())
            : draft.get(new Position(entry));
    return shown.shown(false, null, position, null);
  }

  /** What the user already has is left for the entry's turn, by when it may have come back. */
  private @Nullable Refusal overLimit(
      Draft draft, Holder holder, ItemState item, List<Allowance> waiting) {
    return Stream.concat(
            Allowances.on(draft, holder, item).stream()
                .filter(each -> request.quantity() > each.max()),
            waiting.stream().filter(each -> each.used(draft) + request.quantity() > each.max()))
        .findFirst()
        .map(passed -> passed.refusal(draft, item))
        .orElse(null);
  }

  EntryRow add(Draft draft, Holder holder, ItemState item, List<Charge> charges, long at) {
    long seq = draft.journal().nextSeq();
    EntryRecord entry =
        new EntryRecord(
            draft.id(),
            seq,
            user(),
            request.key(),
            request.reference(),
            item.no(),
            item.id(),
            request.quantity(),
            weight,
            Instant.ofEpochMilli(at),
            EntryState.WAITING,
            0,
            null,
            null,
            null);
    LedgerRow.Origin origin =
        new LedgerRow.Origin(
            seq,
            user(),
            request.key(),
            request.key(),
            request.role(),
            at,
            0,
            0,
            holder.identities());
    EntryRow row = new EntryRow(origin, entry, charges);
    draft.set(item.plusWaiting(request.quantity(), 1));
    Allowances.count(draft, row, 1);
    draft.rows().add(row);
    Waitlist.place(draft, entry);
    Raffles.note(draft, EventType.ENTRY_MADE, entry);
    return row;
  }
}
