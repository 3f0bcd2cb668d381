package dev.doorbuster.internal.rules;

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
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A raffle's life: it takes entries, closes, is drawn, and then ranks them into the line. */
public final class Raffles {
  private Raffles() {}

  /** Adds an entry or its withdrawal to the hash, if the raffle has not closed. */
  static void note(WorkingSet work, EventType type, EntryRecord entry) {
    RaffleProgress raffle = work.extras().raffle();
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
      work.set(
          work.extras().with(new RaffleProgress(Seed.sha256(text.getBytes(UTF_8)), 0, null, 0)));
    }
  }

  /** Closes the raffle, and draws it too if it waits for no public value. */
  public static void close(WorkingSet work) {
    RaffleProgress raffle = requireNonNull(work.extras().raffle());
    work.set(work.extras().with(new RaffleProgress(raffle.entriesHash(), work.nextSeq(), null, 0)));
    work.record(EventType.RAFFLE_CLOSED, WorkingSet.BY_SYSTEM, null);
    if (requireNonNull(work.settings().raffle()).source() == null) {
      draw(work, "", WorkingSet.BY_SYSTEM);
    }
  }

  static void draw(WorkingSet work, String randomness, Note note) {
    RaffleProgress raffle = requireNonNull(work.extras().raffle());
    work.set(
        work.extras()
            .with(new RaffleProgress(raffle.entriesHash(), raffle.closedSeq(), randomness, 0)));
    work.record(EventType.RAFFLE_DRAWN, note, null);
  }

  /** Gives their places to the waiting entries up to a sequence number. */
  public static void rank(WorkingSet work, List<EntryRecord> entries, long upTo) {
    RaffleProgress raffle = requireNonNull(work.extras().raffle());
    entries.forEach(entry -> work.ranked().add(requireNonNull(Line.spot(work, entry))));
    work.set(
        work.extras()
            .with(
                new RaffleProgress(
                    raffle.entriesHash(), raffle.closedSeq(), raffle.randomness(), upTo)));
    if (upTo >= raffle.closedSeq()) {
      Line.reschedule(work, 0);
    }
  }

  /** Returns an entry's ticket, or null if it is in no raffle that has been drawn. */
  public static byte @Nullable [] ticket(WorkingSet work, EntryRecord entry) {
    RaffleProgress raffle = work.extras().raffle();
    return raffle == null || raffle.randomness() == null || !raffle.shuffles(entry.seq())
        ? null
        : work.seed().ticket(raffle.randomness(), entry.item(), entry.user(), entry.weight());
  }

  static void checkEdit(WorkingSet work, @Nullable Raffle to) {
    RaffleProgress raffle = work.extras().raffle();
    if ((raffle == null) != (to == null)) {
      throw DoorbusterException.invalid(
          "raffle", "is set when a sale is created, and cannot be added or removed later");
    }
    if (raffle != null
        && !Objects.equals(to, work.settings().raffle())
        && (raffle.closed()
            || !raffle.entriesHash().equals(requireNonNull(work.before().seed()).commitment()))) {
      throw DoorbusterException.of(
          Code.IN_USE,
          "a raffle's close and source are fixed from its first entry on, and once it has closed");
    }
  }
}
