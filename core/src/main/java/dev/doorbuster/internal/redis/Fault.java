package dev.doorbuster.internal.redis;

import io.lettuce.core.RedisCommandExecutionException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** What a failed call says about Redis. */
enum Fault {
  /** The user or password is wrong: waiting will not help. */
  LOGIN,
  /** Redis cannot serve scripts for now. */
  OUTAGE,
  /** The slot is migrating; other slots work. */
  MIGRATION,
  /** This script failed, or uses a command that is barred; others may work. */
  SCRIPT;

  private static final int CAUSES_MAX = 32;
  private static final Pattern LOGIN_REPLY =
      Pattern.compile("WRONGPASS|NOAUTH|invalid password|without any password configured");

  private static final Pattern LOST_REPLY =
      Pattern.compile("closed prematurely|RedisHandshakeHandler not registered");

  // Not anchored: Redis 6.2 wraps an error raised inside a script in text of its own.
  private static final Pattern OUTAGE_REPLY =
      Pattern.compile(
          "\\b(OOM|READONLY|LOADING|BUSY|MISCONF|MASTERDOWN|CLUSTERDOWN|NOREPLICAS|MOVED)\\b");

  static Fault of(Throwable failure) {
    Fault fault = OUTAGE;
    for (Throwable cause : causes(failure)) {
      String message = String.valueOf(cause.getMessage());
      if (LOGIN_REPLY.matcher(message).find()) {
        return LOGIN;
      }
      if (cause instanceof RedisCommandExecutionException
          && !OUTAGE_REPLY.matcher(message).find()) {
        fault = message.contains("TRYAGAIN") || message.startsWith("ASK") ? MIGRATION : SCRIPT;
      }
    }
    return fault;
  }

  /** Lettuce loses Redis's answer to a login if that comes before it has begun to listen. */
  static boolean mayHideLogin(Throwable failure) {
    return of(failure) == OUTAGE
        && causes(failure).stream()
            .anyMatch(cause -> LOST_REPLY.matcher(String.valueOf(cause.getMessage())).find());
  }

  /** The innermost cause, on one line. */
  static String describe(Throwable failure) {
    List<Throwable> causes = causes(failure);
    Throwable root = causes.get(causes.size() - 1);
    String message = root.getMessage();
    return message == null
        ? root.getClass().getSimpleName()
        : message.lines().findFirst().orElse("");
  }

  /**
   * Includes suppressed ones, which is where Lettuce puts the answer of each node that it tried.
   */
  private static List<Throwable> causes(Throwable failure) {
    List<Throwable> causes = new ArrayList<>(List.of(failure));
    for (int i = 0; i < causes.size() && i < CAUSES_MAX; i++) {
      Throwable next = causes.get(i);
      causes.addAll(List.of(next.getSuppressed()));
      if (next.getCause() != null) {
        causes.add(next.getCause());
      }
    }
    return causes;
  }
}
