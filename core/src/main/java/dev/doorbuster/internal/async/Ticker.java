package dev.doorbuster.internal.async;

/** Measures how much time passes in this process. It is passed in, so that a test can move it. */
public interface Ticker {
  Ticker SYSTEM = System::nanoTime;

  /** Returns a reading that means something only as a difference from another. */
  long nanos();

  /** Returns the time of day by this machine's own clock. */
  default long ownMillis() {
    return System.currentTimeMillis();
  }
}
