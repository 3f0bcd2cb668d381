package dev.doorbuster.internal.proof;

import static dev.doorbuster.internal.proof.Wins.State.CANCELLED;
import static dev.doorbuster.internal.proof.Wins.State.CONFIRMED;
import static dev.doorbuster.internal.proof.Wins.State.EXPIRED;
import static dev.doorbuster.internal.proof.Wins.State.HELD;

import java.io.IOException;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The rules of a wheel. A proof of version 1 is one that uses only some of them. */
final class WheelReplay implements Replay {
  private static final int BATCH_DRAWS_MAX = 10;

  /** The check of an event that must come next, since it shares a commit with the last. */
  private interface Sequel {
    void apply(LineFields line, Instant at) throws IOException;
  }

  /** A draw as part of a request. A single draw is the first of its batch. */
  private record Spin(String user, @Nullable String tier, Instant at, long inBatch) {}

  private final RevealedSeed seed;
  private final DiskHashTable records;
  private final Wheel wheel = new Wheel();
  private final Allowances allowances;
  private final Wins claims;
  private Terms terms;
  private @Nullable Sequel sequel;
  private @Nullable Spin justDrawn;
  private long draws;
  private long wins;
  private boolean paused;
  private boolean ended;

  /** Whether a draw has been made that could have won something. */
  private boolean drawnInEarnest;

  WheelReplay(RevealedSeed seed, DiskHashTable records, LineFields created) {
    this.seed = seed;
    this.records = records;
    this.allowances = new Allowances(records);
    this.claims = new Wins(records, allowances);
    this.terms = Terms.of(created.object("settings"));
    allowances.set(terms.limits());
    created.objects("items").forEach(item -> wheel.add(new Prize(item)));
  }

  @Override
  public boolean ended() {
    return ended;
  }

  long draws() {
    return draws;
  }

  long wins() {
    return wins;
  }

  @Override
  public void apply(LineFields line, String type, Instant at) throws IOException {
    Sequel due = sequel;
    if (due != null) {
      sequel = null;
      due.apply(line, at);
      return;
    }
    Spin last = justDrawn;
    justDrawn = null;
    switch (type) {
      case "draw.made" -> draw(line, at, last);
      case "chances.given" -> player(line).give(line.count("count"));
      case "claim.confirmed" -> claim(line, at, win -> win.is(HELD)).moveTo(CONFIRMED);
      case "claim.confirmed_late" ->
          claim(line, at, win -> win.is(EXPIRED) && !paused && win.canBeTakenAgain())
              .moveTo(CONFIRMED);
      case "claim.extended" -> claim(line, at, win -> win.is(HELD)).extend(line.time("expiresAt"));
      case "claim.expired" ->
          claim(line, at, win -> win.is(HELD) && win.hasRunOut()).moveTo(EXPIRED);
      case "claim.cancelled" ->
          claim(line, at, win -> win.is(HELD) || win.is(EXPIRED)).moveTo(CANCELLED);
      case "claim.refunded" -> refund(claim(line, at, win -> win.is(CONFIRMED)), line);
      case "item.added" -> {
        checkOddsCanChange("the list of prizes");
        wheel.add(new Prize(line.object("item")));
      }
      case "item.edited" -> editItem(line.object("item"));
      case "item.removed" -> removeItem(wheel.named(line.text("item")));
      case "item.adjusted" -> wheel.adjust(line);
      case "campaign.edited" -> edit(Terms.of(line.object("settings")));
      case "visitor.admitted" -> {}
      case "campaign.paused" -> paused = true;
      case "campaign.resumed" -> paused = false;
      case "lost" -> {} // It stands for commits that the ledger lost whole. The verifier counts it.
      case "campaign.ended" -> {
        line.expectCount("draws", draws);
        wheel.checkCounts(line.objects("items"));
        ended = true;
      }
      default -> throw Wrong.outOfPlace(type);
    }
  }

  private void edit(Terms edited) {
    if (!edited.timeZone().equals(terms.timeZone())) {
      checkUnfixed(draws == 0, "the time zone");
    }
    if (!Objects.equals(edited.fallback(), terms.fallback())) {
      checkUnfixed(!drawnInEarnest, "the fallback");
    }
    if (edited.oddsEditsWhilePaused() && !terms.oddsEditsWhilePaused()) {
      checkUnfixed(!drawnInEarnest, "oddsEdits");
    }
    if (!edited.tiers().equals(terms.tiers())) {
      checkOddsCanChange("the list of tiers");
    }
    if (!Objects.equals(edited.guarantee(), terms.guarantee())) {
      checkOddsCanChange("the guarantee");
    }
    allowances.set(edited.limits());
    terms = edited;
  }

  private void editItem(LineFields item) {
    Prize.Spec edited = Prize.Spec.of(item);
    Prize prize = wheel.named(item.text("id"));
    item.expectCount("stock", prize.stock);
    if (!edited.odds().equals(prize.spec.odds())) {
      checkOddsCanChange("a probability");
    }
    wheel.edit(prize, edited);
  }

  private void removeItem(Prize prize) {
    checkOddsCanChange("the list of prizes");
    Terms.Owed guarantee = terms.guarantee();
    if (terms.isFallback(prize) || (guarantee != null && guarantee.item().equals(prize.id))) {
      throw new Wrong("the fallback or the guarantee's prize is removed");
    }
    wheel.remove(prize);
  }

  private void checkOddsCanChange(String what) {
    if (!terms.oddsEditsWhilePaused()) {
      checkUnfixed(!drawnInEarnest, what);
    } else if (drawnInEarnest && !paused) {
      throw new Wrong(what + " changes while the campaign is not paused");
    }
  }

  private static void checkUnfixed(boolean unfixed, String what) {
    if (!unfixed) {
      throw new Wrong(what + " changes after the first draw");
    }
  }

  private void draw(LineFields line, Instant at, @Nullable Spin last) throws IOException {
    if (paused || !terms.window().contains(at)) {
      throw new Wrong("a draw is made while the campaign is " + (paused ? "paused" : "not open"));
    }
    Player player = player(line);
    Spin spin = spin(line, at, last);
    long number = player.spendChance(at);
    line.expectCount("number", number);
    long roll = seed.roll(player.user(), number);
    line.expectCount("roll", roll);
    Prize prize = prize(player, wheel.spin(roll, spin.tier), at);
    line.expectText("prize", prize == null ? null : prize.id);
    line.expectCount("chancesLeft", player.chancesLeft(at));
    player.noteResult(prize);
    if (prize == null) {
      line.expectText("claim", null);
    } else {
      String claim = line.text("claim");
      claims.checkUnused(claim);
      sequel = (next, nextAt) -> win(next, nextAt, claim, spin, prize);
      wins++;
    }
    draws++;
    justDrawn = spin;
    drawnInEarnest |= wheel.hasOdds() || terms.fallback() != null || terms.guarantee() != null;
  }

  private Spin spin(LineFields line, Instant at, @Nullable Spin last) {
    String tier = line.has("tier") ? line.text("tier") : null;
    if (tier != null && !terms.tiers().contains(tier)) {
      throw new Wrong("there is no tier " + LineFields.show(tier));
    }
    long place = line.has("inBatch") ? line.positive("inBatch") : 1;
    String user = line.text("user");
    if (place > BATCH_DRAWS_MAX
        || (place > 1 && !new Spin(user, tier, at, place - 1).equals(last))) {
      throw new Wrong("draw " + place + " of a batch cannot come here");
    }
    return new Spin(user, tier, at, place);
  }

  private @Nullable Prize prize(Player player, @Nullable Prize rolled, Instant at)
      throws IOException {
    if (rolled != null && !terms.isFallback(rolled) && canGive(player, rolled, at)) {
      return rolled;
    }
    Terms.Owed guarantee = terms.guarantee();
    if (guarantee != null && player.losses() >= guarantee.after()) {
      Prize owed = wheel.named(guarantee.item());
      if (canGive(player, owed, at)) {
        return owed;
      }
    }
    Prize fallback = terms.fallback() == null ? null : wheel.named(terms.fallback());
    return fallback != null && canGive(player, fallback, at) ? fallback : null;
  }

  private boolean canGive(Player player, Prize prize, Instant at) throws IOException {
    return prize.isThereToWin(at, terms, seed) && claims.allow(player, prize, null, at, terms);
  }

  private void win(LineFields line, Instant at, String claim, Spin spin, Prize prize)
      throws IOException {
    boolean held = terms.holdMillis() != null;
    line.expectText("type", held ? "claim.held" : "claim.confirmed");
    line.expectText("claim", claim);
    line.expectText("user", spin.user);
    line.expectText("item", prize.id);
    // Or the win could be counted on another day than the one that allowed it.
    if (!at.equals(spin.at)) {
      throw new Wrong("at is " + at + ", but the draw was made at " + spin.at);
    }
    claims.make(claim, player(line), prize, at, terms).moveTo(held ? HELD : CONFIRMED);
  }

  private void refund(Wins.Win win, LineFields line) throws IOException {
    win.moveTo(CANCELLED);
    if (!line.flag("restock", true)) {
      Prize prize = win.prize();
      prize.writtenOff++;
      sequel =
          (next, unused) -> {
            next.expectText("type", "item.adjusted");
            next.expectText("item", prize.id);
            if (next.signed("delta") != -1) {
              throw new Wrong("delta is not -1, for the unit that is written off");
            }
            wheel.adjust(next);
          };
    }
  }

  /** What must be true of a claim for an event to be possible. */
  private interface Condition {
    boolean holdsFor(Wins.Win win) throws IOException;
  }

  private Wins.Win claim(LineFields line, Instant at, Condition possible) throws IOException {
    Wins.Win win = claims.find(line, wheel, at, terms);
    if (!possible.holdsFor(win)) {
      throw new Wrong(
          "%s is not possible for claim %s at this point"
              .formatted(line.text("type"), LineFields.show(line.text("claim"))));
    }
    return win;
  }

  private Player player(LineFields line) throws IOException {
    return new Player(line.text("user"), records, terms);
  }
}
