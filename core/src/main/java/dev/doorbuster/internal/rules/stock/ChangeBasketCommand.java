package dev.doorbuster.internal.rules.stock;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.BasketChange;
import dev.doorbuster.BasketRequest;
import dev.doorbuster.BasketResult;
import dev.doorbuster.Claim;
import dev.doorbuster.ClaimState;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.internal.model.ClaimRecord;
import dev.doorbuster.internal.model.EventType;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.Refusal;
import dev.doorbuster.internal.model.RowIds;
import dev.doorbuster.internal.rules.Change;
import dev.doorbuster.internal.rules.Charge;
import dev.doorbuster.internal.rules.ClaimRow;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.FollowUp;
import dev.doorbuster.internal.rules.Holder;
import dev.doorbuster.internal.rules.LedgerRow;
import dev.doorbuster.internal.rules.Needs;
import dev.doorbuster.internal.rules.Receipt;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Makes a held basket into another cart, all or none, once for its key. */
public record ChangeBasketCommand(BasketChange request) implements FollowUp<BasketResult> {
  /** What becomes of one item: its line, if the basket has one, and the quantity that is wanted. */
  private record Move(ItemState item, @Nullable ClaimRow line, int wanted) {
    int had() {
      return line == null ? 0 : line.claim().quantity();
    }

    int more() {
      return wanted - had();
    }
  }

  private long seq() {
    return RowIds.seqOf(RowIds.BASKET, request.basket());
  }

  private Receipt.Key key() {
    return new Receipt.Key(seq(), request.key());
  }

  @Override
  public void declare(Needs needs, Draft draft) {
    needs.row(seq());
    needs.add(key());
    if (Allowances.needReading(draft)) {
      needs.then(more -> declareCounters(more, draft));
    }
  }

  /** An earlier change in the batch may give the basket any of the identities that it declared. */
  private void declareCounters(Needs needs, Draft draft) {
    if (draft.rows().find(seq()) instanceof ClaimRow first) {
      Allowances.declareLimits(needs, draft, holder(draft, first));
      for (BasketRequest.Line line : request.lines()) {
        ItemState item = draft.before().items().find(line.item());
        if (item != null) {
          Allowances.declare(needs, draft, first.holder(), item);
        }
      }
    }
  }

  private Holder holder(Draft draft, ClaimRow first) {
    Map<String, String> identities =
        new TreeMap<>(Allowances.holder(draft, first.user(), request.identities()).identities());
    identities.putAll(first.origin().identities());
    return new Holder(first.user(), identities);
  }

  @Override
  public BasketResult decide(Draft draft) {
    List<ClaimRow> lines = Baskets.find(draft, request.basket());
    String cart =
        Receipt.hash(
            "change",
            request.lines().stream()
                .map(line -> line.item() + "\n" + line.quantity())
                .sorted()
                .toList());
    Receipt earlier = draft.get(key());
    Claim leading = Holds.basket(lines).leading();
    if (earlier != null && !earlier.request().equals(cart)) {
      return Refusal.KEY_REUSED;
    }
    if (earlier != null
        && (leading.state() == ClaimState.HELD || leading.state() == ClaimState.CONFIRMED)) {
      return new Records.BasketAcceptedRecord(Holds.basket(lines), true);
    }
    if (leading.state() != ClaimState.HELD) {
      return Refusal.because(leading);
    }
    List<Move> moves = moves(draft, lines);
    Holder holder = holder(draft, lines.get(0));
    Refusal refusal = refusal(draft, holder, moves);
    if (refusal != null) {
      return refusal;
    }
    draft.put(key(), new Receipt(cart, draft.journal().nextSeq(), 0));
    if (moves.stream().anyMatch(move -> move.more() != 0)) {
      apply(draft, holder, lines, moves, requireNonNull(leading.expiresAt()).toEpochMilli());
    }
    return new Records.BasketAcceptedRecord(
        Holds.basket(Baskets.find(draft, request.basket())), false);
  }

  /** Returns what shrinks before what grows, so that no event shows a limit as passed. */
  private List<Move> moves(Draft draft, List<ClaimRow> lines) {
    Map<String, ClaimRow> live = new LinkedHashMap<>();
    lines.stream().filter(Holds::isLive).forEach(line -> live.put(line.claim().item(), line));
    List<Move> moves = new ArrayList<>();
    for (BasketRequest.Line line : request.lines()) {
      moves.add(new Move(draft.item(line.item()), live.remove(line.item()), (int) line.quantity()));
    }
    live.values().forEach(line -> moves.add(new Move(draft.item(line.claim().itemNo()), line, 0)));
    if (lines.size() + moves.stream().filter(move -> move.line == null).count()
        > Baskets.ROWS_MAX) {
      throw DoorbusterException.invalid(
          "lines", "would number over %s with those that were removed", Baskets.ROWS_MAX);
    }
    moves.sort(Comparator.comparing(move -> move.more() > 0));
    return moves;
  }

  /** Only what grows can be refused, so a cart can shrink even while the sale is closed. */
  private static @Nullable Refusal refusal(Draft draft, Holder holder, List<Move> moves) {
    List<Move> growing = moves.stream().filter(move -> move.more() > 0).toList();
    for (Move move : growing) {
      Allowances.expectIdentities(draft, holder, move.item);
      Grants.expectQuantity(move.item, move.wanted);
    }
    // Whoever has a basket before the start was let in early.
    Refusal closed = Grants.closed(EarlyAccess.earliestState(draft), draft.raffle());
    if (closed != null && !growing.isEmpty()) {
      return closed;
    }
    List<Refusal> faults = new ArrayList<>();
    for (Move move : growing) {
      Refusal fault = Grants.closed(draft.before(), move.item, draft.now());
      fault = fault != null ? fault : overLimit(draft, holder, move, moves);
      fault =
          fault != null
              ? fault
              : move.item.shortOf(move.more(), draft.settings(), draft.phase(), draft.now());
      if (fault != null) {
        faults.add(fault);
      }
    }
    return faults.isEmpty() ? null : Grants.inOrder(faults).get(0).withLines(faults);
  }

  private static @Nullable Refusal overLimit(
      Draft draft, Holder holder, Move move, List<Move> all) {
    for (Allowance allowance : Allowances.on(draft, holder, move.item)) {
      long more =
          all.stream()
              .filter(each -> allowance.covers(draft, each.item))
              .mapToLong(each -> more(each, allowance))
              .sum();
      if (more > 0 && allowance.used(draft) + more > allowance.max()) {
        return allowance.refusal(draft, move.item);
      }
    }
    return null;
  }

  /** A line from another day, or from before a limit, joins its counter whole when it grows. */
  private static long more(Move move, Allowance allowance) {
    boolean counted =
        !(allowance instanceof Allowance.Shared shared)
            || (move.line != null && move.line.charges().contains(shared.charge()));
    return counted ? move.more() : move.more() > 0 ? move.wanted : 0;
  }

  private void apply(
      Draft draft, Holder holder, List<ClaimRow> lines, List<Move> moves, long expires) {
    // A late confirmation holds every line to the first one's identities.
    if (!holder.equals(lines.get(0).holder())) {
      lines.forEach(
          line ->
              draft
                  .rows()
                  .replace(line.with(line.origin().with(holder.identities()), line.standing())));
    }
    for (Move move : moves) {
      if (move.line == null) {
        LedgerRow.Origin origin =
            Baskets.nextLine(draft, seq(), request.note().role(), draft.now());
        ClaimRecord claim =
            Grants.claim(draft, origin, lines.get(0).claim().reference(), move.item, move.wanted, 0)
                .with(ClaimState.HELD, expires, 0, 0, 0);
        Grants.add(draft, new ClaimRow.Ordered(origin, Grants.charged(draft, origin, claim)));
      } else if (move.more() != 0) {
        resize(draft, (ClaimRow) requireNonNull(draft.rows().find(move.line.seq())), move);
      }
    }
  }

  /** A line that is taken out leaves every limit, even one that a cancellation would not refill. */
  private void resize(Draft draft, ClaimRow line, Move move) {
    ClaimRecord claim = line.claim();
    if (move.wanted == 0) {
      ClaimRecord cancelled = claim.with(ClaimState.CANCELLED, 0, draft.now());
      Grants.move(
          draft,
          line,
          List.of(),
          new Change.Moved(EventType.CLAIM_CANCELLED, cancelled),
          request.note());
      return;
    }
    List<Charge> charges =
        move.more() < 0
            ? line.charges()
            : Allowances.charges(Allowances.on(draft, line.holder(), move.item));
    Grants.move(
        draft,
        line,
        charges,
        new Change.Resized(claim.withQuantity(move.wanted), claim.quantity()),
        request.note());
  }
}
