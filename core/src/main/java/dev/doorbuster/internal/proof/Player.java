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

  void give(long chances) {
    numbers[GIVEN_LEFT] += chances;
  }

  /** Spends a regular chance, or else a given one, and returns the number of this draw. */
  long spendChance(Instant at) {
    long day = terms.dayOf(at);
    // A clock that steps back over midnight brings no day back.
    if (day > numbers[DAY]) {
      numbers[DAY] = day;
      numbers[SPENT_THAT_DAY] = 0;
    }
    if (regularLeft() > 0) {
      numbers[SPENT]++;
      numbers[SPENT_THAT_DAY]++;
    } else if (numbers[GIVEN_LEFT] > 0) {
      numbers[GIVEN_LEFT]--;
    } else {
      throw new Wrong("user " + LineFields.show(user) + " draws with no chance left");
    }
    return ++numbers[DRAWS];
  }

  @Nullable Long chancesLeft() {
    boolean unlimited = terms.chancesTotal() == null && terms.chancesPerDay() == null;
    return unlimited ? null : regularLeft() + numbers[GIVEN_LEFT];
  }

  /** Tells whether a unit of the prize is there, and no limit bars this user from it. */
  boolean canHave(Prize prize) throws IOException {
    return prize.available() > 0
        && left(prize.userLimit, unitsOf(prize)[0]) > 0
        && (isFallback(prize) || left(terms.userLimit(), numbers[WINS]) > 0);
  }

  /** Counts a unit taken (1) or given back (-1). */
  void count(Prize prize, int units) throws IOException {
    unitsOf(prize)[0] += units;
    numbers[WINS] += isFallback(prize) ? 0 : units;
  }

  private long regularLeft() {
    return Math.min(
        left(terms.chancesTotal(), numbers[SPENT]),
        left(terms.chancesPerDay(), numbers[SPENT_THAT_DAY]));
  }

  private static long left(@Nullable Long limit, long used) {
    return limit == null ? Long.MAX_VALUE : Math.max(0, limit - used);
  }

  private boolean isFallback(Prize prize) {
    return prize.id.equals(terms.fallback());
  }

  private long[] unitsOf(Prize prize) throws IOException {
    return records.get("units " + prize.id.length() + " " + prize.id + user);
  }
}
