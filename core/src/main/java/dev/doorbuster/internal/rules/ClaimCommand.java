package dev.doorbuster.internal.rules;

import dev.doorbuster.ClaimRequest;
import dev.doorbuster.ClaimResult;
import dev.doorbuster.Kind;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Refusal;
import dev.doorbuster.internal.model.Snapshot;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks for units of one item. */
public record ClaimCommand(ClaimRequest request) implements Purchase<ClaimResult> {
  @Override
  public String user() {
    return request.user();
  }

  @Override
  public List<Units> units() {
    return List.of(new Units(request.item(), request.quantity()));
  }

  @Override
  public void declare(Needs needs, Snapshot campaign) {
    needs.key(user(), request.key());
  }

  @Override
  public @Nullable Refusal refusalForNewcomer(Snapshot campaign, long now) {
    ItemState item = campaign.items().find(request.item());
    if (item == null || campaign.settings().kind() != Kind.SALE) {
      return null;
    }
    Refusal closed = Refusal.of(campaign.state(now));
    return closed != null
        ? closed
        : ClaimRules.obstacle(campaign.settings(), item, request.quantity(), 0, 0);
  }

  @Override
  public ClaimResult refused(Refusal refusal) {
    return refusal;
  }

  @Override
  public ClaimResult decide(WorkingSet work) {
    return ClaimRules.claim(work, request);
  }
}
