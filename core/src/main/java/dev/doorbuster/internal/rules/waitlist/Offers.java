package dev.doorbuster.internal.rules.waitlist;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.FieldSource;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.model.DoubtedCodes;
import dev.doorbuster.internal.model.EntryRecord;
import dev.doorbuster.internal.model.FeatureState;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Phase;
import dev.doorbuster.internal.model.RaffleProgress;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.DueWork;
import dev.doorbuster.internal.rules.EntryRow;
import dev.doorbuster.internal.rules.Lookup;
import dev.doorbuster.internal.rules.Needs;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Offers free units to the entries that wait for them. */
public final class Offers implements DueWork {
  /** How long to wait after a search that found nobody, which only a damaged ledger causes. */
  private static final long RETRY_MILLIS = 60_000;

  /** No entry can be served before this. */
  public record Next(long at) implements FeatureState {
    public static final Next NEVER = new Next(Snapshot.NEVER);

    public static Next read(FieldSource stored) {
      return new Next(requireNonNullElse(stored.whole("offersAt"), NEVER.at));
    }

    @Override
    public Map<String, Object> fields() {
      return equals(NEVER) ? Map.of() : Map.of("offersAt", at);
    }
  }

  /** The next entries that fit the free units, in order. Their rows are read with it. */
  public record Heads() implements Lookup<List<Long>> {}

  @Override
  public long dueAt(Snapshot campaign) {
    return campaign.states().get(Next.NEVER).at;
  }

  @Override
  public void declare(Needs needs, Draft draft) {
    needs.add(new Heads());
  }

  @Override
  public void step(Draft draft) {
    List<Long> heads = requireNonNull(draft.get(new Heads()));
    for (long seq : heads) {
      EntryRow row = (EntryRow) requireNonNull(draft.rows().find(seq));
      EntryRecord entry = row.entry();
      if (entry.waiting()
          && entry.quantity()
              <= draft.item(entry.itemNo()).available(draft.settings(), draft.now())) {
        Waitlist.giveTurn(draft, row);
      }
    }
    long next = next(draft, draft.items().present());
    draft.set(new Next(heads.isEmpty() && next <= draft.now() ? draft.now() + RETRY_MILLIS : next));
  }

  /** Returns the items that have an entry to serve now. */
  public static List<ItemState> servable(Draft draft) {
    return draft.items().present().filter(item -> next(draft, item) <= draft.now()).toList();
  }

  /** Makes offers due by all that the draft has changed, so that no rule has to remember to. */
  public static void reschedule(Draft draft) {
    Snapshot before = draft.before();
    if (draft.revision() != before.revision()
        || draft.phase() != before.phase()
        || !draft.state(DoubtedCodes.NONE).equals(before.states().get(DoubtedCodes.NONE))) {
      rescheduleAll(draft);
    } else if (Waitlist.exists(draft.settings())) {
      long next = next(draft, draft.changedItems().stream());
      if (next < draft.state(Next.NEVER).at) {
        draft.set(new Next(next));
      }
    }
  }

  static void rescheduleAll(Draft draft) {
    draft.set(
        Waitlist.exists(draft.settings())
            ? new Next(next(draft, draft.items().present()))
            : Next.NEVER);
  }

  private static long next(Draft draft, Stream<ItemState> items) {
    return items.mapToLong(item -> next(draft, item)).min().orElse(Snapshot.NEVER);
  }

  /** Returns when an entry for an item can next be served, if nothing else changes. */
  private static long next(Draft draft, ItemState item) {
    Settings settings = draft.settings();
    RaffleProgress raffle = draft.raffle();
    if (item.waiting().total() == 0
        || draft.phase() != Phase.RUNNING
        || draft.state(DoubtedCodes.NONE).has(item)
        || (raffle != null && !raffle.ranked())) {
      return Snapshot.NEVER;
    }
    long from = Math.max(draft.now(), item.startsAt(settings));
    long at =
        item.waiting().anyFits(item.available(settings, from))
            ? from
            : item.nextReleaseAt(settings, from);
    return at < item.endsAt(settings) ? at : Snapshot.NEVER;
  }
}
