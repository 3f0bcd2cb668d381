package dev.doorbuster.internal.rules;

/**
 * What a user has had from a campaign.
 *
 * @param units held or sold, not counting the fallback prize
 * @param regularDraws the draws that did not spend a given chance
 * @param dayDraws how many of those were made on {@code epochDay}, in the campaign's zone
 */
public record Totals(
    long units, long draws, long regularDraws, long epochDay, long dayDraws, long givenLeft) {
  static final Totals NONE = new Totals(0, 0, 0, 0, 0, 0);

  Totals plusUnits(long more) {
    return new Totals(units + more, draws, regularDraws, epochDay, dayDraws, givenLeft);
  }

  Totals plusGiven(long more) {
    return new Totals(units, draws, regularDraws, epochDay, dayDraws, givenLeft + more);
  }

  Totals afterRegularDraw(long today) {
    return new Totals(units, draws + 1, regularDraws + 1, today, drawsOn(today) + 1, givenLeft);
  }

  Totals afterGivenDraw() {
    return new Totals(units, draws + 1, regularDraws, epochDay, dayDraws, givenLeft - 1);
  }

  long drawsOn(long day) {
    return day == epochDay ? dayDraws : 0;
  }
}
