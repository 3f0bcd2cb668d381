package dev.doorbuster.internal.rules.draw;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Draw;
import dev.doorbuster.DrawBatchResult;
import dev.doorbuster.DrawRequest;
import dev.doorbuster.DrawResult;
import dev.doorbuster.Inputs;
import dev.doorbuster.Kind;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.model.ClaimRecord;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.Refusal;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.Account;
import dev.doorbuster.internal.rules.ClaimRow;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.DrawRow;
import dev.doorbuster.internal.rules.LedgerRow;
import dev.doorbuster.internal.rules.Needs;
import dev.doorbuster.internal.rules.Outcome;
import dev.doorbuster.internal.rules.Purchase;
import dev.doorbuster.internal.rules.Totals;
import dev.doorbuster.internal.rules.stock.Allowances;
import dev.doorbuster.internal.rules.stock.Grants;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Spends chances, all or none.
 *
 * @param cost how many draws it makes
 * @param batch whether they were asked for as a batch, which one draw can be too
 */
public record DrawCommand<R>(
    DrawRequest request,
    int cost,
    boolean batch,
    Outcome.Acceptance<List<Draw>, R> accepted,
    Function<Refusal, R> refused)
    implements Purchase<R> {
  private static final int DRAWS_MAX = 10;

  public static DrawCommand<DrawResult> of(DrawRequest request) {
    return new DrawCommand<>(
        requireNonNull(request),
        1,
        false,
        (draws, repeated) -> new Records.DrawnRecord(draws.get(0), repeated),
        refusal -> refusal);
  }

  public static DrawCommand<DrawBatchResult> batch(DrawRequest request, long count) {
    return new DrawCommand<>(
        requireNonNull(request),
        (int) Inputs.range("count", count, 1, DRAWS_MAX),
        true,
        Records.DrawnBatchRecord::new,
        refusal -> refusal);
  }

  @Override
  public String user() {
    return request.user();
  }

  @Override
  public void declare(Needs needs, Draft draft) {
    needs.key(user(), request.key());
    Allowances.declareAll(needs, draft, user());
  }

  @Override
  public @Nullable Refusal refusalForNewcomer(Snapshot campaign, long now) {
    Settings settings = campaign.settings();
    return settings.kind() == Kind.DRAW && knowsTier(settings)
        ? Refusal.of(campaign.state(now))
        : null;
  }

  @Override
  public R refused(Refusal refusal) {
    return refused.apply(refusal);
  }

  @Override
  public R decide(Draft draft) {
    return spin(draft).answer(accepted, refused);
  }

  private boolean knowsTier(Settings settings) {
    return request.tier() == null || settings.tiers().contains(request.tier());
  }

  private int groupSize() {
    return batch ? cost : 0;
  }

  private Outcome<List<Draw>> spin(Draft draft) {
    draft.expectKind(Kind.DRAW);
    if (draft.rows().find(user(), request.key()) instanceof DrawRow earlier) {
      return earlier.origin().groupSize() == groupSize()
              && Objects.equals(earlier.draw().tier(), request.tier())
          ? new Outcome.Repeated<>(
              draft.rows().group(earlier, DrawRow.class).stream().<Draw>map(DrawRow::draw).toList())
          : new Outcome.Refused<>(Refusal.KEY_REUSED);
    }
    if (!knowsTier(draft.settings())) {
      throw DoorbusterException.invalid(
          "tier",
          "%s is not one of the campaign's tiers",
          Inputs.quote(requireNonNull(request.tier())));
    }
    long today = draft.today();
    Refusal refusal = Refusal.of(draft.state());
    refusal = refusal != null ? refusal : ChanceRules.shortOf(draft, user(), cost, today);
    if (refusal != null) {
      return new Outcome.Refused<>(refusal);
    }
    long groupSeq = batch ? draft.journal().nextSeq() : 0;
    Draw[] draws = new Draw[cost];
    for (int i = 0; i < cost; i++) {
      String rowKey =
          i == 0 ? request.key() : LedgerRow.furtherKey(request.key(), Integer.toString(i));
      LedgerRow.Origin origin =
          new LedgerRow.Origin(
              draft.journal().nextSeq(),
              user(),
              request.key(),
              rowKey,
              request.role(),
              draft.now(),
              groupSeq,
              groupSize(),
              Map.of());
      draws[i] = drawOnce(draft, origin, today);
    }
    return new Outcome.Done<>(List.of(draws));
  }

  private Draw drawOnce(Draft draft, LedgerRow.Origin origin, long today) {
    Account account = draft.rows().account(user());
    Totals totals = ChanceRules.spend(draft.settings(), account.totals(), today);
    int roll = draft.seed().roll(user(), totals.draws());
    ItemState prize =
        Prizes.award(
            draft, user(), draft.before().items().ownerOf(roll, request.tier()), totals.misses());
    account.set(totals.afterResult(prize == null || draft.isFallback(prize.id())));
    ClaimRecord claim = prize == null ? null : Grants.claim(draft, origin, null, prize, 1, 0);
    Records.DrawRecord draw =
        new Records.DrawRecord(
            draft.id(),
            user(),
            origin.key(),
            totals.draws(),
            request.tier(),
            roll,
            claim,
            ChanceRules.left(draft.settings(), totals, today),
            Instant.ofEpochMilli(draft.now()));
    if (claim == null) {
      draft.rows().add(new DrawRow.Blank(origin, draw));
    } else {
      Grants.add(draft, new ClaimRow.Won(origin, Grants.charged(draft, origin, claim), draw));
    }
    return draw;
  }
}
