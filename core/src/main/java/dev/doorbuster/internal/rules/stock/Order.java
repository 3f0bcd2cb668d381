package dev.doorbuster.internal.rules.stock;

import dev.doorbuster.BasketRequest;
import dev.doorbuster.BasketResult;
import dev.doorbuster.Claim;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.ClaimResult;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Kind;
import dev.doorbuster.Role;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.model.BasketRecord;
import dev.doorbuster.internal.model.ClaimRecord;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.Refusal;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.model.TimedSnapshot;
import dev.doorbuster.internal.rules.ClaimRow;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.Holder;
import dev.doorbuster.internal.rules.LedgerRow;
import dev.doorbuster.internal.rules.Loaded;
import dev.doorbuster.internal.rules.Needs;
import dev.doorbuster.internal.rules.Outcome;
import dev.doorbuster.internal.rules.Purchase;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Asks for units, all or none. A claim is a basket of one line. */
public record Order<R>(
    String user,
    String key,
    List<Units> units,
    @Nullable String reference,
    Map<String, String> identities,
    @Nullable String tier,
    Role role,
    boolean basket,
    Outcome.Acceptance<List<Claim>, R> accepted,
    Function<Refusal, R> refused)
    implements Purchase<R> {

  public static Order<ClaimResult> of(ClaimRequest request) {
    return new Order<>(
        request.user(),
        request.key(),
        List.of(new Units(request.item(), request.quantity())),
        request.reference(),
        request.identities(),
        request.tier(),
        request.role(),
        false,
        (claims, repeated) -> new Records.GrantedRecord(claims.get(0), repeated),
        refusal -> refusal);
  }

  public static Order<BasketResult> of(BasketRequest request) {
    return new Order<>(
        request.user(),
        request.key(),
        request.lines().stream()
            .map(line -> new Units(line.item(), (int) line.quantity()))
            .toList(),
        request.reference(),
        request.identities(),
        request.tier(),
        request.role(),
        true,
        (claims, repeated) ->
            new Records.BasketAcceptedRecord(new BasketRecord(List.copyOf(claims)), repeated),
        refusal -> refusal);
  }

  @Override
  public void declare(Needs needs, Draft draft) {
    needs.key(user, key);
    if (Allowances.needReading(draft)) {
      Holder holder = Allowances.holder(draft, user, identities);
      for (Units line : units) {
        ItemState item = draft.before().items().find(line.item());
        if (item != null) {
          Allowances.declare(needs, draft, holder, item);
        }
      }
    }
  }

  @Override
  public R refused(Refusal refusal) {
    return refused.apply(refusal);
  }

  @Override
  public R decide(Draft draft) {
    return place(draft).answer(accepted, refused);
  }

  private Outcome<List<Claim>> place(Draft draft) {
    draft.expectKind(Kind.SALE);
    List<Grants.Want> wants = wants(draft);
    LedgerRow earlier = draft.rows().find(user, key);
    if (earlier != null) {
      return repeat(draft, earlier);
    }
    Holder holder = Allowances.holder(draft, user, identities);
    Refusal refusal = refusal(draft, holder, wants);
    if (refusal != null) {
      return new Outcome.Refused<>(refusal);
    }
    long groupSeq = basket ? draft.journal().nextSeq() : 0;
    List<Claim> claims = new ArrayList<>(wants.size());
    for (Grants.Want want : wants) {
      String rowKey = claims.isEmpty() ? key : LedgerRow.furtherKey(key, want.item().id());
      LedgerRow.Origin origin =
          new LedgerRow.Origin(
              draft.journal().nextSeq(),
              user,
              key,
              rowKey,
              role,
              draft.now(),
              groupSeq,
              basket ? wants.size() : 0,
              holder.identities());
      ClaimRecord claim = Grants.claim(draft, origin, reference, want.item(), want.quantity(), 0);
      Grants.add(draft, new ClaimRow.Ordered(origin, Grants.charged(draft, origin, claim)));
      claims.add(claim);
    }
    return new Outcome.Done<>(claims);
  }

  private List<Grants.Want> wants(Draft draft) {
    List<Grants.Want> wants = new ArrayList<>(units.size());
    for (Units line : units) {
      wants.add(new Grants.Want(draft.item(line.item()), line.quantity(), null));
    }
    return wants;
  }

  private @Nullable Refusal refusal(Draft draft, Holder holder, List<Grants.Want> wants) {
    for (Grants.Want want : wants) {
      Allowances.expectIdentities(draft, holder, want.item());
      Grants.expectQuantity(want.item(), want.quantity());
    }
    Refusal closed =
        Grants.closed(
            EarlyAccess.state(draft.state(), draft.settings(), tier, draft.now()), draft.raffle());
    if (closed != null) {
      return closed;
    }
    List<Refusal> faults = Grants.obstacles(draft, holder, wants);
    return faults.isEmpty() ? null : basket ? faults.get(0).withLines(faults) : faults.get(0);
  }

  private Outcome<List<Claim>> repeat(Draft draft, LedgerRow row) {
    if (!(row instanceof ClaimRow first)
        || basket != (first.claim().basketSeq() != 0)
        || !Objects.equals(first.claim().reference(), reference)) {
      return new Outcome.Refused<>(Refusal.KEY_REUSED);
    }
    List<ClaimRow> lines = draft.rows().group(first, ClaimRow.class);
    BasketRecord earlier = Holds.basket(lines);
    Set<Units> granted =
        lines.stream()
            .filter(line -> !line.addedLater() || line instanceof ClaimRow.Imported)
            .map(ClaimRow::claimAsMade)
            .map(claim -> new Units(claim.item(), claim.quantity()))
            .collect(Collectors.toSet());
    if (!granted.equals(Set.copyOf(units))) {
      return new Outcome.Refused<>(Refusal.KEY_REUSED);
    }
    return switch (earlier.state()) {
      case HELD, CONFIRMED -> new Outcome.Repeated<>(earlier.claims());
      case EXPIRED, CANCELLED -> new Outcome.Refused<>(Refusal.because(earlier.leading()));
    };
  }

  @Override
  public @Nullable Refusal refusalForNewcomer(Snapshot campaign, long now) {
    Settings settings = campaign.settings();
    if (settings.kind() != Kind.SALE || campaign.raffleClosesAt() <= now) {
      return null;
    }
    ItemState item = null;
    for (int i = 0; i < units.size(); i++) {
      item = campaign.items().find(units.get(i).item());
      Instant endsAt = item == null ? null : item.spec().endsAt();
      // The view's clock errs late, so just after an item's end only the ledger can be sure of it.
      if (item == null
          || (endsAt != null
              && Math.abs(now - endsAt.toEpochMilli()) < TimedSnapshot.STALE_MILLIS)) {
        return null;
      }
    }
    if (item != null && !basket && units.get(0).quantity() == 1 && settings.limits().isEmpty()) {
      // The crowd's usual request. No limit can bar it, so it is spared a draft.
      Refusal refusal =
          Grants.closed(
              EarlyAccess.state(campaign.state(now), settings, tier, now), campaign.raffle());
      refusal = refusal != null ? refusal : Grants.closed(campaign, item, now);
      return refusal != null ? refusal : item.shortOf(1, settings, campaign.phase(), now);
    }
    try {
      // An identity's counter is taken as empty too, which can only leave more to the ledger.
      Draft draft = new Draft(campaign, now, Loaded.FOR_NEWCOMER);
      return refusal(draft, Allowances.holder(draft, user, identities), wants(draft));
    } catch (DoorbusterException badRequest) {
      return null;
    }
  }
}
