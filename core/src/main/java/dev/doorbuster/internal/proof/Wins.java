package dev.doorbuster.internal.proof;

import java.io.IOException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The claims that draws made, and the units and allowances that each takes as its state moves. */
final class Wins {
  private static final int STATE = 0;
  private static final int OWNER = 1;
  private static final int CREATED_MILLIS = 2;
  private static final int EXPIRES_MILLIS = 3;

  /** A state, and the number that stands for it in a record. An unused record has 0. */
  enum State {
    HELD(1),
    CONFIRMED(2),
    EXPIRED(3),
    CANCELLED(4);

    private final int code;

    State(int code) {
      this.code = code;
    }
  }

  private final DiskHashTable records;
  private final Allowances allowances;

  Wins(DiskHashTable records, Allowances allowances) {
    this.records = records;
    this.allowances = allowances;
  }

  void checkUnused(String id) throws IOException {
    if (records.get("claim " + id)[STATE] != 0) {
      throw new Wrong("claim " + LineFields.show(id) + " belongs to an earlier win");
    }
  }

  /** Tells whether no limit of any kind bars the user from the prize. */
  boolean allow(Player player, Prize prize, @Nullable String claim, Instant at, Terms terms)
      throws IOException {
    return player.isWithinUserLimits(prize)
        && allowances.allow(player.user(), prize, claim, at, terms);
  }

  /** Returns the claim of a win that was just drawn. */
  Win make(String id, Player player, Prize prize, Instant at, Terms terms) throws IOException {
    Win win = new Win(id, player, prize, at, terms);
    Long holdMillis = terms.holdMillis();
    win.numbers[OWNER] = owner(player, prize.id);
    win.numbers[CREATED_MILLIS] = at.toEpochMilli();
    win.numbers[EXPIRES_MILLIS] = holdMillis == null ? 0 : at.toEpochMilli() + holdMillis;
    prize.everWon = true;
    return win;
  }

  /** Returns the claim that a line names. */
  Win find(LineFields line, Wheel wheel, Instant at, Terms terms) throws IOException {
    String id = line.text("claim");
    String item = line.text("item");
    Player player = new Player(line.text("user"), records, terms);
    long[] numbers = records.get("claim " + id);
    if (numbers[STATE] == 0 || numbers[OWNER] != owner(player, item)) {
      throw new Wrong("no draw gave this user this item as claim " + LineFields.show(id));
    }
    return new Win(id, player, wheel.named(item), at, terms);
  }

  private long owner(Player player, String item) {
    return records.fingerprint(item.length() + " " + item + player.user());
  }

  /** One claim, for as long as one line is being replayed. */
  final class Win {
    private final String id;
    private final Player player;
    private final Prize prize;
    private final Instant at;
    private final Terms terms;
    private final long[] numbers;

    private Win(String id, Player player, Prize prize, Instant at, Terms terms) throws IOException {
      this.id = id;
      this.player = player;
      this.prize = prize;
      this.at = at;
      this.terms = terms;
      this.numbers = records.get("claim " + id);
    }

    Prize prize() {
      return prize;
    }

    boolean is(State state) {
      return numbers[STATE] == state.code;
    }

    boolean hasRunOut() {
      return at.toEpochMilli() >= numbers[EXPIRES_MILLIS];
    }

    boolean canBeTakenAgain() throws IOException {
      return prize.isThereToConfirm(at, terms) && allow(player, prize, id, at, terms);
    }

    void extend(Instant expiresAt) {
      long millis = expiresAt.toEpochMilli();
      if (millis <= numbers[EXPIRES_MILLIS]
          || millis > numbers[CREATED_MILLIS] + terms.holdMaxMillis()) {
        throw new Wrong("expiresAt " + expiresAt + " is not later, or is past holdMax");
      }
      numbers[EXPIRES_MILLIS] = millis;
    }

    void moveTo(State to) throws IOException {
      int held = (to == State.HELD ? 1 : 0) - (is(State.HELD) ? 1 : 0);
      int sold = (to == State.CONFIRMED ? 1 : 0) - (is(State.CONFIRMED) ? 1 : 0);
      prize.held += held;
      prize.sold += sold;
      player.count(prize, held + sold);
      if (held + sold > 0) {
        allowances.enter(player.user(), prize, id, at, terms);
      } else if (held + sold < 0) {
        allowances.leave(player.user(), id);
      }
      numbers[STATE] = to.code;
    }
  }
}
