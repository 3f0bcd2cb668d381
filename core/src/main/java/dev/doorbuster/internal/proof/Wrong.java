package dev.doorbuster.internal.proof;

/** Why the line being read cannot be right. */
final class Wrong extends RuntimeException {
  Wrong(String problem) {
    super(problem, null, false, false);
  }

  static Wrong outOfPlace(String type) {
    return new Wrong("an event of type " + LineFields.show(type) + " cannot come here");
  }
}
