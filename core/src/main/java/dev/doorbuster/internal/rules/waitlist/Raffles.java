package dev.doorbuster.internal.rules.waitlist;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Note;
import dev.doorbuster.Raffle;
import dev.doorbuster.internal.model.EntryRecord;
import dev.doorbuster.internal.model.EventType;
import dev.doorbuster.internal.model.RaffleProgress;
import dev.doorbuster.internal.model.Seed;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.DueWork;
import dev.doorbuster.internal.rules.Journal;
import dev.doorbuster.internal.rules.Lookup;
import dev.doorbuster.internal.rules.Needs;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A raffle's life: it takes entries, closes, is drawn, and then ranks them into the waiting list.
 */
public final class Raffles {
  private static final int RANKING_SEQS = 5000;

  /** The entries that wait, in a range of sequence numbers. */
  public record Unranked(long after, long upTo) implements Lookup<List<EntryRecord>> {}

  private Raffles() {}

  /** Closes the raffle, and draws it too if it waits for no public value. */
  public static final class Close implements DueWork {
    @Override
    public long dueAt(Snapshot campaign) {
      return campaign.raffleClosesAt();
    }

    @Override
    public void step(Draft draft) {
      if (dueAt(draft.before()) > draft.agreedTime()) {
        return;
      }
      String entriesHash = requireNonNull(draft.raffle()).entriesHash();
      draft.set(new RaffleProgress(entriesHash, draft.journal().nextSeq(), null, 0));
      draft.journal().record(EventType.RAFFLE_CLOSED, Journal.BY_SYSTEM, null);
      if (requireNonNull(draft.settings().raffle()).source() == null && !mayHaveBeenDrawn(draft)) {
        draw(draft, "", Journal.BY_SYSTEM);
      }
    }
  }

  /** Gives the next of a drawn raffle's entries their places. */
  public static final class Ranking implements DueWork {
    @Override
    public long dueAt(Snapshot campaign) {
      RaffleProgress raffle = campaign.raffle();
      return raffle != null && raffle.drawn() && !raffle.ranked() && !campaign.phase().deleted()
          ? 0
          : Snapshot.NEVER;
    }

    @Override
    public void declare(Needs needs, Draft draft) {
      needs.add(next(draft));
    }

    @Override
    public void step(Draft draft) {
      RaffleProgress raffle = requireNonNull(draft.raffle());
      Unranked range = next(draft);
      requireNonNull(draft.get(range)).forEach(entry -> Waitlist.place(draft, entry));
      draft.set(
          new RaffleProgress(
              raffle.entriesHash(), raffle.closedSeq(), raffle.randomness(), range.upTo));
      if (range.upTo == raffle.closedSeq()) {
        Offers.rescheduleAll(draft);
      }
    }

    private static Unranked next(Draft draft) {
      RaffleProgress raffle = requireNonNull(draft.raffle());
      return new Unranked(
          raffle.rankedSeq(),
          Math.min(
              raffle.closedSeq(), draft.before().gaps().plus(raffle.rankedSeq(), RANKING_SEQS)));
    }
  }

  /** Tells whether lost commits may have drawn the raffle, and so have shown its seed. */
  static boolean mayHaveBeenDrawn(Draft draft) {
    return draft.before().gaps().lastAt()
        >= requireNonNull(draft.settings().raffle()).closesAt().toEpochMilli();
  }

  /** Starts the raffle of a new campaign, if it has one. */
  public static void open(Draft draft) {
    if (draft.settings().raffle() != null) {
      draft.set(new RaffleProgress(requireNonNull(draft.before().seed()).commitment(), 0, null, 0));
    }
  }

  /** Adds an entry or its withdrawal to the hash, if the raffle has not closed. */
  static void note(Draft draft, EventType type, EntryRecord entry) {
    RaffleProgress raffle = draft.raffle();
    if (raffle != null && !raffle.closed()) {
      String text =
          String.join(
              "\n",
              raffle.entriesHash(),
              type.wireName(),
              entry.item(),
              entry.user(),
              Integer.toString(entry.quantity()),
              Integer.toString(entry.weight()));
      draft.set(new RaffleProgress(Seed.sha256(text.getBytes(UTF_8)), 0, null, 0));
    }
  }

  static void draw(Draft draft, String randomness, Note note) {
    RaffleProgress raffle = requireNonNull(draft.raffle());
    draft.set(new RaffleProgress(raffle.entriesHash(), raffle.closedSeq(), randomness, 0));
    draft.journal().record(EventType.RAFFLE_DRAWN, note, null);
  }

  /** Returns an entry's ticket, or null if it is in no raffle that has been drawn. */
  public static byte @Nullable [] ticket(Draft draft, EntryRecord entry) {
    RaffleProgress raffle = draft.raffle();
    return raffle == null || raffle.randomness() == null || !raffle.shuffles(entry.seq())
        ? null
        : draft.seed().ticket(raffle.randomness(), entry.item(), entry.user(), entry.weight());
  }

  static void checkEdit(Draft draft, @Nullable Raffle to) {
    RaffleProgress raffle = draft.raffle();
    if ((raffle == null) != (to == null)) {
      throw DoorbusterException.invalid(
          "raffle", "is set when a sale is created, and cannot be added or removed later");
    }
    if (raffle != null
        && !Objects.equals(to, draft.settings().raffle())
        && (raffle.closed()
            || mayHaveBeenDrawn(draft)
            || !raffle.entriesHash().equals(requireNonNull(draft.before().seed()).commitment()))) {
      throw DoorbusterException.of(
          Code.IN_USE,
          "a raffle's close and source are fixed from its first entry on, and once it has closed");
    }
  }
}
