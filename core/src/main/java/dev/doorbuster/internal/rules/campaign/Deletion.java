package dev.doorbuster.internal.rules.campaign;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.FieldSource;
import dev.doorbuster.Inputs;
import dev.doorbuster.internal.model.FeatureState;
import dev.doorbuster.internal.model.Gaps;
import dev.doorbuster.internal.model.Phase;
import dev.doorbuster.internal.model.Recipient;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.Lookup;
import dev.doorbuster.internal.rules.Needs;
import dev.doorbuster.internal.rules.Operation;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * Deletes an ended campaign, unless a hold or one of these subscriptions still needs it. The ledger
 * then erases its rows, a step in each transaction.
 */
public record Deletion(List<Recipient> subscriptions) implements Operation<Phase> {
  private static final long RETRY_MILLIS_MIN = 1000;
  private static final long RETRY_MILLIS_MAX = 60_000;

  /** By name, the last event that each has had, or would pass over next. */
  public record Cursors(List<Recipient> of) implements Lookup<Map<String, Long>> {}

  /** When the deletion of a campaign with a keepFor is next tried. */
  record Next(long at) implements FeatureState {
    static final Next NEVER = new Next(Snapshot.NEVER);

    static Next read(FieldSource stored) {
      return new Next(requireNonNullElse(stored.whole("deleteAt"), NEVER.at));
    }

    @Override
    public Map<String, Object> fields() {
      return equals(NEVER) ? Map.of() : Map.of("deleteAt", at);
    }
  }

  static void schedule(Draft draft) {
    Duration keepFor = draft.settings().keepFor();
    if (keepFor != null) {
      draft.set(new Next(draft.now() + keepFor.toMillis()));
    }
  }

  static long dueAt(Snapshot campaign) {
    return switch (campaign.phase()) {
      case ENDED ->
          campaign.gaps().halted() ? Snapshot.NEVER : campaign.states().get(Next.NEVER).at;
      case ERASING -> 0;
      case RUNNING, PAUSED, ERASED -> Snapshot.NEVER;
    };
  }

  @Override
  public void declare(Needs needs, Draft draft) {
    needs.add(cursors(draft));
  }

  @Override
  public Phase decide(Draft draft) {
    if (draft.phase() != Phase.ENDED) {
      throw DoorbusterException.of(Code.NOT_ENDED, "only an ended campaign can be deleted");
    }
    long held = draft.items().held();
    if (held > 0) {
      throw DoorbusterException.of(Code.IN_USE, "the campaign has open holds, for %s units", held);
    }
    Map<String, Long> cursors = requireNonNull(draft.get(cursors(draft)));
    for (Map.Entry<String, Long> cursor : cursors.entrySet()) {
      if (cursor.getValue() + 1 < draft.journal().nextSeq()) {
        throw DoorbusterException.of(
            Code.IN_USE,
            "the campaign has events not yet delivered to the subscription %s",
            Inputs.quote(cursor.getKey()));
      }
    }
    draft.set(Phase.ERASING);
    draft.set(draft.state(Gaps.NONE).resumed());
    draft.journal().skip();
    return Phase.ERASING;
  }

  private Cursors cursors(Draft draft) {
    return new Cursors(subscriptions.stream().filter(one -> one.follows(draft.before())).toList());
  }

  /** Deletes a campaign that has been kept for long enough, or tries again later. */
  void attempt(Draft draft) {
    try {
      decide(draft);
    } catch (DoorbusterException stillNeeded) {
      long keepFor = requireNonNull(draft.settings().keepFor()).toMillis();
      draft.set(
          new Next(draft.now() + Math.max(RETRY_MILLIS_MIN, Math.min(RETRY_MILLIS_MAX, keepFor))));
    }
  }
}
