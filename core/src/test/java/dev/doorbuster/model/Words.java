package dev.doorbuster.model;

import static dev.doorbuster.rig.Answers.outcome;

import dev.doorbuster.Cancelled;
import dev.doorbuster.Claim;
import dev.doorbuster.Draw;
import dev.doorbuster.Drawn;
import dev.doorbuster.Granted;
import dev.doorbuster.Item;
import dev.doorbuster.Refused;
import dev.doorbuster.Saved;
import java.util.List;

/** Puts the engine's answers into the model's words. */
final class Words {
  private Words() {}

  static String of(Object answer) {
    String outcome = outcome(answer);
    if (answer instanceof Granted granted) return outcome + " " + granted.claim().state();
    if (answer instanceof Cancelled cancelled) return outcome + " " + cancelled.claim().state();
    if (answer instanceof Drawn drawn) {
      Draw draw = drawn.draw();
      return outcome + " " + draw(draw.number(), draw.roll(), draw.prize(), draw.chancesLeft());
    }
    if (answer instanceof Refused || answer instanceof Throwable) return outcome;
    return answer instanceof Saved<?> saved && saved.repeated() ? "repeated" : "done";
  }

  static String draw(long number, int roll, String prize, Long chancesLeft) {
    return "number=" + number + " roll=" + roll + " prize=" + prize + " left=" + chancesLeft;
  }

  static List<List<Long>> counts(List<? extends Item> items) {
    return items.stream().map(item -> List.of(item.stock(), item.held(), item.sold())).toList();
  }

  /** Returns the claim that the answer shows to be the user's, or null. */
  static Claim claimIn(Object answer) {
    if (answer instanceof Drawn drawn) return drawn.draw().claim();
    return answer instanceof Granted granted ? granted.claim() : null;
  }
}
