package dev.doorbuster.internal.rules;

import dev.doorbuster.Claim;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Kind;
import dev.doorbuster.Role;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.model.BasketRecord;
import dev.doorbuster.internal.model.ClaimRecord;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Refusal;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.model.TimedSnapshot;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a claim and a basket have in common: a claim is a basket of one line. */
record Order(
    String user,
    String key,
    List<Purchase.Units> units,
    @Nullable String reference,
    Map<String, String> identities,
    Role role,
    boolean basket) {
  /** The order's claims, or its refusal. */
  record Decided(List<Claim> claims, boolean repeated, @Nullable Refusal refusal) {
    Decided(Refusal refusal) {
      this(List.of(), false, refusal);
    }
  }

  void declare(Needs needs, Snapshot campaign) {
    boolean known = needs.key(user, key);
    if (known || !identities.isEmpty()) {
      for (Purchase.Units line : units) {
        needs.allowances(user, identities, campaign.items().find(line.item()));
      }
    }
  }

  Decided decide(WorkingSet work) {
    work.expectKind(Kind.SALE);
    List<Grants.Want> wants = wants(work);
    ClaimRow earlier = work.account(user).row(key);
    if (earlier != null) {
      return repeat(work.group(earlier));
    }
    Holder holder = work.counters().holder(user, identities);
    Refusal refusal = refusal(work, holder, wants);
    if (refusal != null) {
      return new Decided(refusal);
    }
    if (basket) {
      work.requireReader();
    }
    long groupSeq = basket ? work.nextSeq() : 0;
    List<Claim> claims = new ArrayList<>(wants.size());
    for (Grants.Want want : wants) {
      String rowKey = claims.isEmpty() ? key : ClaimRow.furtherKey(key, want.item().id());
      ClaimRow.Origin origin =
          new ClaimRow.Origin(
              work.nextSeq(),
              user,
              key,
              rowKey,
              role,
              work.now(),
              groupSeq,
              basket ? wants.size() : 0,
              holder.identities(),
              null);
      ClaimRecord claim = Grants.claim(work, origin, reference, want.item(), want.quantity(), 0);
      Grants.add(work, origin, null, claim);
      claims.add(claim);
    }
    return new Decided(claims, false, null);
  }

  private List<Grants.Want> wants(WorkingSet work) {
    List<Grants.Want> wants = new ArrayList<>(units.size());
    for (Purchase.Units line : units) {
      wants.add(new Grants.Want(work.item(line.item()), line.quantity(), null));
    }
    return wants;
  }

  private @Nullable Refusal refusal(WorkingSet work, Holder holder, List<Grants.Want> wants) {
    for (Grants.Want want : wants) {
      work.counters().expectIdentities(holder, want.item());
    }
    Refusal closed = Grants.closed(work.state(), work.extras());
    if (closed != null) {
      return closed;
    }
    List<Refusal> faults = Grants.obstacles(work, holder, wants);
    return faults.isEmpty() ? null : basket ? faults.get(0).withLines(faults) : faults.get(0);
  }

  private Decided repeat(List<ClaimRow> rows) {
    ClaimRecord first = rows.get(0).claim();
    if (first == null
        || basket != (first.basketSeq() != 0)
        || !Objects.equals(first.reference(), reference)) {
      return new Decided(Refusal.KEY_REUSED);
    }
    BasketRecord earlier = Holds.basket(rows);
    Set<Purchase.Units> granted =
        earlier.claims().stream()
            .map(claim -> new Purchase.Units(claim.item(), claim.quantity()))
            .collect(Collectors.toSet());
    if (!granted.equals(Set.copyOf(units))) {
      return new Decided(Refusal.KEY_REUSED);
    }
    return switch (earlier.state()) {
      case HELD, CONFIRMED -> new Decided(earlier.claims(), true, null);
      case EXPIRED, CANCELLED -> new Decided(Refusal.because(earlier.leading()));
    };
  }

  @Nullable Refusal refusalForNewcomer(Snapshot campaign, long now) {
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
      // The crowd's usual request. No limit can bar it, so it is spared a working set.
      Refusal refusal = Grants.closed(campaign.state(now), campaign.extras());
      refusal = refusal != null ? refusal : item.closed(now);
      return refusal != null ? refusal : item.shortOf(1, settings, campaign.phase(), now);
    }
    try {
      WorkingSet work = new WorkingSet(campaign, now);
      return refusal(work, work.counters().holder(user, identities), wants(work));
    } catch (DoorbusterException badRequest) {
      return null;
    }
  }
}
