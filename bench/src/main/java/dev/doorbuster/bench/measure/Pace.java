package dev.doorbuster.bench.measure;

import java.time.Duration;

/**
 * How long and how hard one trial is driven. It ends at {@code time} or after {@code callsMax}.
 *
 * @param arrivalsPerSecond the fixed arrival rate, or 0 for as fast as answers come
 */
public record Pace(Phase phase, Duration time, long callsMax, double arrivalsPerSecond) {
  /** What a trial is for. Only rounds and latency trials are reported. */
  public enum Phase {
    WARM_UP,
    TUNING,
    ROUND,
    LATENCY
  }

  /** Returns a pace that sends each call as soon as an earlier one is answered. */
  public static Pace flatOut(Phase phase, Duration time) {
    return new Pace(phase, time, Long.MAX_VALUE, 0);
  }

  /** Returns a pace that sends calls on a timetable, however late the answers are. */
  public static Pace fixedRate(Duration time, double arrivalsPerSecond) {
    long calls = Math.max(1, Math.round(arrivalsPerSecond * time.toNanos() / 1e9));
    return new Pace(Phase.LATENCY, time, calls, arrivalsPerSecond);
  }

  /** Returns this pace, ending after at most so many calls. */
  public Pace atMost(long calls) {
    return new Pace(phase, time, Math.min(calls, callsMax), arrivalsPerSecond);
  }

  /** Returns this pace with another time limit. */
  public Pace within(Duration limit) {
    return new Pace(phase, limit, callsMax, arrivalsPerSecond);
  }

  /** Tells whether calls follow a timetable. */
  public boolean timetabled() {
    return arrivalsPerSecond > 0;
  }

  /** Returns the time in seconds. */
  public double seconds() {
    return time.toNanos() / 1e9;
  }
}
