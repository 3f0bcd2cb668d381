package dev.doorbuster.internal.rules;

/**
 * What a user has had from a campaign.
 *
 * @param units held or sold, not counting the fallback prize
 * @param regularDraws the draws that did not spend a given chance
 * @param dayDraws how many of those were made on {@code epochDay}, in the campaign's zone
 * @param misses how many draws running have given nothing or the fallback
 */
public record Totals(
    long units,
    long draws,
    long regularDraws,
    long epochDay,
    long dayDraws,
    long givenLeft,
    long misses) {
  public static final Totals NONE = new Totals(0, 0, 0, 0, 0, 0, 0);

  public Totals plusUnits(long more) {
    return new Totals(units + more, draws, regularDraws, epochDay, dayDraws, givenLeft, misses);
  }

  public Totals plusGiven(long more) {
    return new Totals(units, draws, regularDraws, epochDay, dayDraws, givenLeft + more, misses);
  }

  public Totals afterRegularDraw(long today) {
    return new Totals(
        units,
        draws + 1,
        regularDraws + 1,
        Math.max(today, epochDay),
        drawsOn(today) + 1,
        givenLeft,
        misses);
  }

  public Totals afterGivenDraw() {
    return new Totals(units, draws + 1, regularDraws, epochDay, dayDraws, givenLeft - 1, misses);
  }

  public Totals afterResult(boolean missed) {
    return new Totals(
        units, draws, regularDraws, epochDay, dayDraws, givenLeft, missed ? misses + 1 : 0);
  }

  /** A user's day never goes back, though the clock may. */
  public long drawsOn(long day) {
    return day <= epochDay ? dayDraws : 0;
  }
}
