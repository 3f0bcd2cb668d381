package dev.doorbuster.internal.rules.room;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.Room;
import dev.doorbuster.internal.rules.Command;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.Needs;
import java.util.Optional;

/**
 * Finds the pass that a ticket has earned, or gives it one if there is a place.
 *
 * @param itsTurn whether the node knows of nobody who should go first
 */
public record AdmitCommand(Ticket ticket, boolean itsTurn) implements Command<Optional<Admission>> {
  @Override
  public Priority priority() {
    return Priority.CROWD;
  }

  @Override
  public void declare(Needs needs, Draft draft) {
    needs.addFor(Admission.filterName(ticket.id()), new Admission.Of(ticket.id()));
  }

  @Override
  public Optional<Admission> decide(Draft draft) {
    Admission earlier = draft.get(new Admission.Of(ticket.id()));
    if (earlier != null && earlier.belongsTo(ticket)) {
      return Optional.of(earlier);
    }
    if (!RoomKeys.open(draft) || !itsTurn) {
      return Optional.empty();
    }
    long now = draft.now();
    long cutoff = requireNonNull(draft.find(RoomKeys.class)).cutoff();
    Cursor cursor = draft.state(Cursor.START);
    boolean called = ticket.rank(cutoff) < cursor.rank();
    long ahead = called ? 0 : everyoneAhead(draft.state(Line.NONE), cursor, now);
    if (Places.of(draft, 0).free() <= ahead) {
      return Optional.empty();
    }
    Room room = requireNonNull(draft.settings().room());
    // A JWT's expiry is in seconds.
    long expiresAt = (now + room.pass().toMillis() + 999) / 1000 * 1000;
    Admission admission =
        new Admission(
            draft.journal().nextSeq(),
            ticket.id(),
            earlier == null ? 1 : earlier.number() + 1,
            now,
            expiresAt,
            true,
            null);
    draft.journal().skip();
    draft.put(new Admission.Of(ticket.id()), admission);
    draft.set(draft.state(Passes.NONE).plusOne(room, now, expiresAt, called));
    return Optional.of(admission);
  }

  /** A newcomer walks in uncalled only if that leaves a place for each of these. */
  static long everyoneAhead(Line line, Cursor cursor, long now) {
    return line.uncalled().total() + line.ready(now) + (long) Math.ceil(cursor.onTheirWay(now));
  }
}
