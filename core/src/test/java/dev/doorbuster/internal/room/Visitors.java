package dev.doorbuster.internal.room;

import dev.doorbuster.ClaimResult;
import dev.doorbuster.Code;
import dev.doorbuster.Refused;
import dev.doorbuster.RoomVisit;
import dev.doorbuster.internal.model.Phase;
import dev.doorbuster.internal.rules.room.Ticket;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/** A crowd in a simulated room. It is kept in arrays, so that a million fit a small heap. */
final class Visitors {
  static final long STEP_MILLIS = 50;
  static final long START = SimulatedRoom.START;

  /** How a visitor comes back. */
  enum Habit {
    AS_TOLD,
    LEAVES,
    /** In a background tab. */
    ONCE_A_MINUTE,
    /** Ten times a second, as from many tabs or a script. */
    HAMMERS
  }

  final SimulatedRoom room;
  final Habit[] habits;
  final long[] joinedAt;
  final long[] admittedAt;

  /** The first wait that each was told after the first two minutes, and when. */
  final int[] toldSeconds;

  final long[] toldAt;

  /** When the room was paused or sold out, by the step. */
  private final BitSet stalled = new BitSet();

  private final long[] lots;
  private final Map<Integer, String> passes = new HashMap<>();
  private final long first;
  private final int[] dueFirst = new int[1 << 16];
  private final int[] dueNext;
  long soldOutInside;

  Visitors(SimulatedRoom room, int count, IntFunction<Habit> habit, IntToLongFunction joinsAt) {
    this.room = room;
    first = room.now;
    habits = IntStream.range(0, count).mapToObj(habit).toArray(Habit[]::new);
    joinedAt = new long[count];
    admittedAt = new long[count];
    toldSeconds = new int[count];
    toldAt = new long[count];
    lots = new long[count];
    dueNext = new int[count];
    Arrays.fill(dueFirst, -1);
    for (int i = 0; i < count; i++) {
      schedule(i, joinsAt.applyAsLong(i));
    }
  }

  private void schedule(int visitor, long at) {
    int step = Math.max(step(room.now) + 1, step(at + STEP_MILLIS - 1));
    dueNext[visitor] = dueFirst[step];
    dueFirst[step] = visitor;
  }

  private int step(long at) {
    return (int) ((at - first) / STEP_MILLIS);
  }

  void runUntil(long secondsAfterStart) {
    while (room.now < START + 1000 * secondsAfterStart) {
      room.advance(STEP_MILLIS);
      stalled.set(
          step(room.now),
          room.campaign.phase() == Phase.PAUSED || room.campaign.items().get(1).untaken() == 0);
      for (int visitor = dueFirst[step(room.now)], next; visitor >= 0; visitor = next) {
        next = dueNext[visitor];
        act(visitor);
      }
    }
  }

  private void act(int visitor) {
    if (admittedAt[visitor] != 0) {
      ClaimResult result = room.buy("u" + visitor, passes.remove(visitor));
      soldOutInside += result instanceof Refused refused && refused.code() == Code.SOLD_OUT ? 1 : 0;
      return;
    }
    boolean isNew = joinedAt[visitor] == 0;
    if (isNew) {
      joinedAt[visitor] = room.now;
      // Signing a million tickets would take most of the time.
      lots[visitor] =
          habits.length > 100_000
              ? room.random.nextLong(Ticket.EARLY_RANKS)
              : room.newTicket().lot();
    }
    RoomVisit visit = room.visit(ticket(visitor), isNew);
    if (visit.state() == RoomVisit.State.ADMITTED) {
      admittedAt[visitor] = room.now;
      // Two in three buy, within twenty seconds. The others let their passes run out.
      if (room.random.nextInt(3) > 0) {
        passes.put(visitor, visit.pass());
        schedule(visitor, room.now + room.random.nextLong(20_000));
      }
      return;
    }
    if (visit.waitSeconds() != null && toldAt[visitor] == 0 && room.now >= START + 120_000) {
      toldSeconds[visitor] = visit.waitSeconds().intValue();
      toldAt[visitor] = room.now;
    }
    switch (habits[visitor]) {
      case AS_TOLD -> schedule(visitor, room.now + visit.retryAfter().toMillis());
      case ONCE_A_MINUTE -> schedule(visitor, room.now + 60_000);
      case HAMMERS -> schedule(visitor, room.now + 100);
      case LEAVES -> {}
    }
  }

  private Ticket ticket(int visitor) {
    return new Ticket("a" + visitor, joinedAt[visitor], lots[visitor], "");
  }

  /** Returns the seconds between two times in which the room could admit. */
  double secondsMoving(long from, long to) {
    return from >= to
        ? (to - from) / 1000.0
        : (to - from - STEP_MILLIS * stalled.get(step(from), step(to)).cardinality()) / 1000.0;
  }

  /** Returns those who have joined with one of these habits, in the strict order. */
  int[] inOrder(Habit... wanted) {
    Set<Habit> kinds = Set.of(wanted);
    return IntStream.range(0, habits.length)
        .filter(i -> joinedAt[i] != 0 && kinds.contains(habits[i]))
        .boxed()
        .sorted(Comparator.comparingLong(i -> new Ticket("", joinedAt[i], lots[i], "").rank(START)))
        .mapToInt(i -> i)
        .toArray();
  }

  /**
   * Returns by how many seconds each came in after their turn: the n-th admission is the n-th's
   * turn.
   */
  double[] secondsLate(int[] inOrder) {
    long[] turns =
        Arrays.stream(inOrder)
            .mapToLong(i -> admittedAt[i])
            .filter(at -> at != 0)
            .sorted()
            .toArray();
    return IntStream.range(0, turns.length)
        .mapToDouble(
            n ->
                secondsMoving(
                    turns[n], admittedAt[inOrder[n]] == 0 ? room.now : admittedAt[inOrder[n]]))
        .toArray();
  }
}
