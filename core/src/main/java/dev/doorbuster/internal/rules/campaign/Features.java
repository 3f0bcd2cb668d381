package dev.doorbuster.internal.rules.campaign;

import dev.doorbuster.FieldSource;
import dev.doorbuster.internal.model.DoubtedCodes;
import dev.doorbuster.internal.model.FeatureState;
import dev.doorbuster.internal.model.FeatureStates;
import dev.doorbuster.internal.model.Gaps;
import dev.doorbuster.internal.model.HoldGrace;
import dev.doorbuster.internal.model.RaffleProgress;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.Diff;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.DueWork;
import dev.doorbuster.internal.rules.Journal;
import dev.doorbuster.internal.rules.Needs;
import dev.doorbuster.internal.rules.codes.Handout;
import dev.doorbuster.internal.rules.codes.Loading;
import dev.doorbuster.internal.rules.draw.OddsRules;
import dev.doorbuster.internal.rules.room.Calling;
import dev.doorbuster.internal.rules.room.Cursor;
import dev.doorbuster.internal.rules.room.Line;
import dev.doorbuster.internal.rules.room.PassExpiry;
import dev.doorbuster.internal.rules.room.Passes;
import dev.doorbuster.internal.rules.room.RoomKeys;
import dev.doorbuster.internal.rules.stock.Expiry;
import dev.doorbuster.internal.rules.stock.LimitScopes;
import dev.doorbuster.internal.rules.waitlist.Offers;
import dev.doorbuster.internal.rules.waitlist.Raffles;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the features bring to every campaign. A new feature adds its lines here. */
public final class Features {
  private static final Offers OFFERS = new Offers();

  /**
   * Every transaction first takes a step of each that is due. Ranking follows the offers, which
   * cannot see the places that the same transaction gives.
   */
  private static final List<DueWork> DUE_WORK =
      List.of(
          new Raffles.Close(),
          new Lifecycle.End(),
          new Expiry(),
          OFFERS,
          new Raffles.Ranking(),
          new PassExpiry(),
          new Calling());

  private static final List<Function<FieldSource, @Nullable FeatureState>> STATES =
      List.of(
          Journal.Unlisted::read,
          Gaps::read,
          HoldGrace::read,
          LimitScopes::read,
          Offers.Next::read,
          RaffleProgress::read,
          OddsRules.BlankDraws::read,
          Loading::read,
          DoubtedCodes::read,
          RoomKeys::read,
          Passes::read,
          Line::read,
          Cursor::read,
          Deletion.Next::read);

  /** Reads what was declared into a draft's {@link Loaded}. */
  public interface Reader<E extends Exception> {
    void read(Needs needs) throws E;
  }

  /** Adds to an answer what was known only after all decisions. */
  public interface Completion {
    <R> R of(R answer);
  }

  private Features() {}

  public static FeatureStates states(FieldSource stored) {
    FeatureStates states = FeatureStates.NONE;
    for (Function<FieldSource, @Nullable FeatureState> reader : STATES) {
      FeatureState state = reader.apply(stored);
      states = state == null ? states : states.with(state);
    }
    return states;
  }

  /** Returns when the ledger next has work to do in a campaign that no request asks for. */
  public static long dueAt(Snapshot campaign) {
    if (timeStandsStill(campaign)) {
      return Snapshot.NEVER;
    }
    long first = Deletion.dueAt(campaign);
    for (DueWork work : DUE_WORK) {
      first = Math.min(first, work.dueAt(campaign));
    }
    return first;
  }

  /** Returns when units next change hands with no request: until then, a refusal stands. */
  public static long unitsMoveAt(Snapshot campaign) {
    return Math.min(
        campaign.items().held() == 0 ? Snapshot.NEVER : campaign.expiryDueAt(),
        OFFERS.dueAt(campaign));
  }

  /** Takes a step of each kind of work that is due. */
  public static <E extends Exception> void advance(Draft draft, Reader<E> reader) throws E {
    Snapshot campaign = draft.before();
    if (timeStandsStill(campaign)) {
      return;
    }
    for (DueWork work : DUE_WORK) {
      if (work.dueAt(campaign) <= draft.now()) {
        Needs needs = new Needs();
        work.declare(needs, draft);
        reader.read(needs);
        work.step(draft);
        Offers.reschedule(draft);
        campaign = draft.after();
      }
    }
  }

  /** Tells whether {@link #complete} must follow a campaign's decisions. */
  public static boolean completesAnswers(Snapshot campaign) {
    return campaign.items().anyCodes();
  }

  /** Takes the step that depends on all of a transaction's decisions, and may read rows. */
  public static <E extends Exception> Completion complete(
      Draft draft, List<?> answers, Reader<E> reader) throws E {
    Handout codes = new Handout(draft);
    Needs needs = new Needs();
    codes.declare(needs, answers);
    reader.read(needs);
    codes.give();
    return codes::withCodes;
  }

  /** Ends a draft, and returns what is to be written. */
  public static Diff finish(Draft draft) {
    Offers.reschedule(draft);
    return draft.diff();
  }

  /** What was lost may have confirmed a hold or moved the end, so time waits for the operator. */
  private static boolean timeStandsStill(Snapshot campaign) {
    return campaign.gaps().halted();
  }
}
