package dev.doorbuster.bench.measure;

/** The command line asked for something that cannot be run. */
public final class BadUsage extends RuntimeException {
  public BadUsage(String message) {
    super(message);
  }
}
