package dev.doorbuster.internal.proof;

import java.io.IOException;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A campaign rebuilt from its events, each of which must follow from those before it. */
final class Replay {
  private static final int STATE = 0;
  private static final int OWNER = 1;
  private static final int EXPIRES_MILLIS = 2;

  private static final long NEW = 0;
  private static final long HELD = 1;
  private static final long CONFIRMED = 2;
  private static final long EXPIRED = 3;
  private static final long CANCELLED = 4;

  /** A win, whose claim must be the next event. */
  private record Win(String claim, String user, Prize prize) {}

  private final RevealedSeed seed;
  private final DiskHashTable records;
  private final Wheel wheel = new Wheel();
  private Terms terms;
  private @Nullable Win unclaimed;
  private long seq;
  private long draws;
  private long wins;
  private boolean paused;
  private boolean ended;

  Replay(RevealedSeed seed, DiskHashTable records, LineFields created) {
    this.seed = seed;
    this.records = records;
    checkSeq(created);
    created.expectText("type", "campaign.created");
    created.time("at");
    this.terms = Terms.of(created.object("settings"));
    created.objects("items").forEach(wheel::add);
  }

  boolean ended() {
    return ended;
  }

  long draws() {
    return draws;
  }

  long wins() {
    return wins;
  }

  void apply(LineFields line) throws IOException {
    checkSeq(line);
    String type = line.text("type");
    Instant at = line.time("at");
    if (unclaimed != null) {
      claim(line, at, unclaimed);
      unclaimed = null;
      return;
    }
    switch (type) {
      case "draw.made" -> draw(line, at);
      case "chances.given" -> player(line).give(line.count("count"));
      case "claim.confirmed",
          "claim.confirmed_late",
          "claim.expired",
          "claim.cancelled",
          "claim.refunded" ->
          move(line, type, at);
      case "item.added" -> wheel.add(line.object("item"));
      case "item.edited" -> wheel.edit(line.object("item"));
      case "item.adjusted" -> wheel.adjust(line);
      case "campaign.edited" -> edit(Terms.of(line.object("settings")));
      case "campaign.paused" -> paused = true;
      case "campaign.resumed" -> paused = false;
      case "campaign.ended" -> {
        line.expectCount("draws", draws);
        wheel.checkCounts(line.objects("items"));
        ended = true;
      }
      default -> throw new Wrong("an event of type " + LineFields.show(type) + " cannot come here");
    }
  }

  private void checkSeq(LineFields line) {
    long found = line.count("seq");
    if (found != ++seq) {
      throw new Wrong(
          "seq is " + found + " where " + seq + " is due: a line was removed, added or moved");
    }
  }

  private void edit(Terms edited) {
    if (!edited.timeZone().equals(terms.timeZone())) {
      wheel.checkNotFixed("the time zone");
    }
    if (!Objects.equals(edited.fallback(), terms.fallback())) {
      wheel.checkNotFixed("the fallback");
    }
    terms = edited;
  }

  private void draw(LineFields line, Instant at) throws IOException {
    if (paused || !terms.isOpenAt(at)) {
      throw new Wrong("a draw is made while the campaign is " + (paused ? "paused" : "not open"));
    }
    String user = line.text("user");
    Player player = player(line);
    long number = player.spendChance(at);
    line.expectCount("number", number);
    long roll = seed.roll(user, number);
    line.expectCount("roll", roll);
    Prize prize = wheel.spin(roll);
    if (prize == null || !player.canHave(prize)) {
      Prize fallback = terms.fallback() == null ? null : wheel.named(terms.fallback());
      prize = fallback != null && player.canHave(fallback) ? fallback : null;
    }
    line.expectText("prize", prize == null ? null : prize.id);
    line.expectCount("chancesLeft", player.chancesLeft());
    if (prize == null) {
      line.expectText("claim", null);
    } else {
      unclaimed = new Win(line.text("claim"), user, prize);
      if (records.get("claim " + unclaimed.claim)[STATE] != NEW) {
        throw new Wrong("claim " + LineFields.show(unclaimed.claim) + " belongs to an earlier win");
      }
      wins++;
    }
    draws++;
  }

  private void claim(LineFields line, Instant at, Win win) throws IOException {
    Long holdMillis = terms.holdMillis();
    line.expectText("type", holdMillis == null ? "claim.confirmed" : "claim.held");
    line.expectText("claim", win.claim);
    line.expectText("user", win.user);
    line.expectText("item", win.prize.id);
    long[] claim = records.get("claim " + win.claim);
    claim[OWNER] = owner(line);
    claim[EXPIRES_MILLIS] = holdMillis == null ? 0 : at.toEpochMilli() + holdMillis;
    enter(holdMillis == null ? CONFIRMED : HELD, claim, player(line), win.prize);
  }

  private void move(LineFields line, String type, Instant at) throws IOException {
    String id = line.text("claim");
    long[] claim = records.get("claim " + id);
    if (claim[STATE] == NEW || claim[OWNER] != owner(line)) {
      throw new Wrong("no draw gave this user this item as claim " + LineFields.show(id));
    }
    Player player = player(line);
    Prize prize = wheel.named(line.text("item"));
    long from = claim[STATE];
    boolean allowed =
        switch (type) {
          case "claim.confirmed" -> from == HELD;
          case "claim.confirmed_late" -> from == EXPIRED && !paused && player.canHave(prize);
          case "claim.expired" -> from == HELD && at.toEpochMilli() >= claim[EXPIRES_MILLIS];
          case "claim.cancelled" -> from == HELD || from == EXPIRED;
          default -> from == CONFIRMED;
        };
    if (!allowed) {
      throw new Wrong(
          type + " is not possible for claim " + LineFields.show(id) + " at this point");
    }
    long to =
        switch (type) {
          case "claim.confirmed", "claim.confirmed_late" -> CONFIRMED;
          case "claim.expired" -> EXPIRED;
          default -> CANCELLED;
        };
    enter(to, claim, player, prize);
  }

  private static void enter(long to, long[] claim, Player player, Prize prize) throws IOException {
    long from = claim[STATE];
    int held = (to == HELD ? 1 : 0) - (from == HELD ? 1 : 0);
    int sold = (to == CONFIRMED ? 1 : 0) - (from == CONFIRMED ? 1 : 0);
    prize.held += held;
    prize.sold += sold;
    player.count(prize, held + sold);
    claim[STATE] = to;
  }

  private long owner(LineFields line) {
    String item = line.text("item");
    return records.fingerprint(item.length() + " " + item + line.text("user"));
  }

  private Player player(LineFields line) throws IOException {
    return new Player(line.text("user"), records, terms);
  }
}
