package dev.doorbuster.internal.rules.stock;

import dev.doorbuster.BasketResult;
import dev.doorbuster.CancelRequest;
import dev.doorbuster.CancelResult;
import dev.doorbuster.ClaimResult;
import dev.doorbuster.Code;
import dev.doorbuster.ConfirmRequest;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.Refusal;
import dev.doorbuster.internal.model.RowIds;
import dev.doorbuster.internal.rules.ClaimRow;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.FollowUp;
import dev.doorbuster.internal.rules.Needs;
import java.util.List;
import java.util.function.Function;

/** Takes a step on the claim or the basket that an id leads to. */
public record StepCommand<R>(long seq, Holds.Step step, Function<Draft, R> rule)
    implements FollowUp<R> {

  public static StepCommand<ClaimResult> confirm(ConfirmRequest request) {
    return onClaim(request.claim(), new Holds.Confirm(request));
  }

  /** Confirms or extends a claim, and the rest of its basket unless it was cancelled. */
  public static StepCommand<ClaimResult> onClaim(String id, Holds.Step step) {
    return new StepCommand<>(
        RowIds.seqOf(RowIds.CLAIM, id),
        step,
        draft -> {
          ClaimRow row = Holds.find(draft, id);
          boolean alone = row.claim().basketSeq() == 0 || !Holds.isLive(row);
          List<ClaimRow> lines = alone ? List.of(row) : draft.rows().group(row, ClaimRow.class);
          int line = lines.indexOf(row);
          return step.take(draft, lines)
              .<ClaimResult>answer(
                  (after, repeated) -> new Records.GrantedRecord(after.get(line).claim(), repeated),
                  refusal -> refusal.about(row.claim()));
        });
  }

  /** Gives one claim's units back. The rest of its basket stays. */
  public static StepCommand<CancelResult> cancel(CancelRequest request) {
    Holds.Step step = new Holds.Cancel(request);
    return new StepCommand<>(
        RowIds.seqOf(RowIds.CLAIM, request.claim()),
        step,
        draft ->
            step.take(draft, List.of(Holds.find(draft, request.claim())))
                .<CancelResult>answer(
                    (after, repeated) ->
                        new Records.CancelledRecord(after.get(0).claim(), repeated),
                    refusal -> refusal));
  }

  public static StepCommand<BasketResult> onBasket(String id, Holds.Step step) {
    long seq = RowIds.seqOf(RowIds.BASKET, id);
    return new StepCommand<>(
        seq,
        step,
        draft ->
            step.take(draft, Baskets.find(draft, id))
                .<BasketResult>answer(
                    (after, repeated) ->
                        new Records.BasketAcceptedRecord(Holds.basket(after), repeated),
                    refusal -> refusal));
  }

  @Override
  public void declare(Needs needs, Draft draft) {
    if (step instanceof Holds.Cancel) {
      needs.row(seq);
    } else {
      needs.hold(seq);
    }
  }

  @Override
  public R decide(Draft draft) {
    return rule.apply(draft);
  }

  @Override
  public boolean wantsUnits(Refusal refusal) {
    return refusal.code() == Code.HOLD_EXPIRED
        && step instanceof Holds.Confirm confirm
        && confirm.request().ifAvailable();
  }
}
