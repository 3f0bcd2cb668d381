package dev.doorbuster.bench.measure;

/** What a trial's check is written with. A figure from a run that fails one is worth nothing. */
public final class Checks {
  private Checks() {}

  public static void equal(String what, long found, long expected) {
    between(what, found, expected, expected);
  }

  public static void between(String what, long found, long min, long max) {
    if (found < min || found > max) {
      throw new IllegalStateException(
          what + ": found " + found + ", expected " + (min == max ? min : min + " to " + max));
    }
  }

  /** A call that failed may still have been committed, so each widens the range by one. */
  public static void stored(String what, long found, Sample sample) {
    between(what, found, sample.expected(), sample.expected() + sample.unexpected());
  }
}
