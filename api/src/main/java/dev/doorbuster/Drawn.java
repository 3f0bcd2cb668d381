package dev.doorbuster;

/** The draw was made, won or lost, and committed. */
public non-sealed interface Drawn extends DrawResult {
  /** Returns the draw, with its claim as that now stands. */
  Draw draw();

  /** Tells whether an earlier call had made it. */
  boolean repeated();
}
