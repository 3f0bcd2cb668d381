package dev.doorbuster.internal.proof;

import java.io.IOException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One user's draws, chances and wins, for as long as one line is being replayed. */
final class Player {
  private static final int DRAWS = 0;
  private static final int SPENT = 1;
  private static final int DAY = 2;
  private static final int SPENT_THAT_DAY = 3;
  private static final int GIVEN_LEFT = 4;
  private static final int WINS = 5;
  private static final int LOSSES_RUNNING = 6;

  private final String user;
  private final DiskHashTable records;
  private final Terms terms;
  private final long[] numbers;

  Player(String user, DiskHashTable records, Terms terms) throws IOException {
    this.user = user;
    this.records = records;
    this.terms = terms;
    this.numbers = records.get("user " + user);
  }

  String user() {
    return user;
  }

  /** Returns how many draws running gave nothing or the fallback. */
  long losses() {
    return numbers[LOSSES_RUNNING];
  }

  void noteResult(@Nullable Prize prize) {
    numbers[LOSSES_RUNNING] = prize == null || terms.isFallback(prize) ? losses() + 1 : 0;
  }

  void give(long chances) {
    numbers[GIVEN_LEFT] += chances;
  }

  /** Spends a regular chance, or else a given one, and returns the number of this draw. */
  long spendChance(Instant at) {
    if (regularLeft(at) > 0) {
      numbers[SPENT]++;
      numbers[SPENT_THAT_DAY] = spentOnTheDayOf(at) + 1;
      numbers[DAY] = Math.max(numbers[DAY], terms.dayOf(at));
    } else if (numbers[GIVEN_LEFT] > 0) {
      numbers[GIVEN_LEFT]--;
    } else {
      throw new Wrong("user " + LineFields.show(user) + " draws with no chance left");
    }
    return ++numbers[DRAWS];
  }

  @Nullable Long chancesLeft(Instant at) {
    boolean unlimited = terms.chancesTotal() == null && terms.chancesPerDay() == null;
    return unlimited ? null : regularLeft(at) + numbers[GIVEN_LEFT];
  }

  boolean isWithinUserLimits(Prize prize) throws IOException {
    return left(prize.spec.userLimit(), unitsOf(prize)[0]) > 0
        && (terms.isFallback(prize) || left(terms.userLimit(), numbers[WINS]) > 0);
  }

  /** Counts a unit taken (1) or given back (-1). */
  void count(Prize prize, int units) throws IOException {
    unitsOf(prize)[0] += units;
    numbers[WINS] += terms.isFallback(prize) ? 0 : units;
  }

  /** A clock that steps back over midnight brings no day back. */
  private long spentOnTheDayOf(Instant at) {
    return terms.dayOf(at) > numbers[DAY] ? 0 : numbers[SPENT_THAT_DAY];
  }

  private long regularLeft(Instant at) {
    return Math.min(
        left(terms.chancesTotal(), numbers[SPENT]),
        left(terms.chancesPerDay(), spentOnTheDayOf(at)));
  }

  private static long left(@Nullable Long limit, long used) {
    return limit == null ? Long.MAX_VALUE : Math.max(0, limit - used);
  }

  private long[] unitsOf(Prize prize) throws IOException {
    return records.get("units " + prize.id.length() + " " + prize.id + user);
  }
}
