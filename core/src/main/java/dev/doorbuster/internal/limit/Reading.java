package dev.doorbuster.internal.limit;

/**
 * What one rule says after trying some calls of one cost.
 *
 * @param allowed how many of the calls were allowed, and spent
 * @param remaining units left afterwards
 * @param resetMicros time until the whole limit is free again
 * @param waitMicros time until one more such call would pass; 0 if it would now
 */
record Reading(int allowed, long remaining, long resetMicros, long waitMicros) {
  long resetMillis() {
    return (resetMicros + 999) / 1000;
  }

  long waitMillis() {
    return (waitMicros + 999) / 1000;
  }
}
