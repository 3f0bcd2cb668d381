package dev.doorbuster.internal.rules;

import dev.doorbuster.DrawRequest;
import dev.doorbuster.DrawResult;
import dev.doorbuster.Kind;
import dev.doorbuster.internal.model.Refusal;
import dev.doorbuster.internal.model.Snapshot;
import org.jspecify.annotations.Nullable;

/** Spends a chance. */
public record DrawCommand(DrawRequest request) implements Purchase<DrawResult> {
  @Override
  public String user() {
    return request.user();
  }

  @Override
  public void declare(Needs needs, Snapshot campaign) {
    needs.key(user(), request.key());
  }

  @Override
  public @Nullable Refusal refusalForNewcomer(Snapshot campaign, long now) {
    return campaign.settings().kind() == Kind.DRAW ? Refusal.of(campaign.state(now)) : null;
  }

  @Override
  public DrawResult refused(Refusal refusal) {
    return refusal;
  }

  @Override
  public DrawResult decide(WorkingSet work) {
    return DrawRules.draw(work, request);
  }
}
