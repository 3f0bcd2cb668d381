package dev.doorbuster.drill.check;

/** A broken promise, and the evidence. */
public record Violation(Promise promise, String target, String evidence) {
  @Override
  public String toString() {
    return "\"" + promise + "\" is broken in " + target + ": " + evidence;
  }
}
