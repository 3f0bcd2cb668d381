package dev.doorbuster.drill.check;

import java.util.Locale;

/** What a history can break. */
public enum Promise {
  NEVER_OVERSOLD,
  GRANT_IS_DURABLE,
  REPEAT_IS_SAFE,
  NEVER_UNDERSOLD,
  HONEST_ANSWERS,
  ALL_OR_NONE,
  NOBODY_PASSED_OVER,
  ROOM_HOLDS,
  LIMIT_HOLDS,
  LIMIT_REOPENS;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
