package dev.doorbuster;

import java.util.List;

/** All the draws were made, in one commit. */
public non-sealed interface DrawnBatch extends DrawBatchResult {
  /** Returns the draws in order, with their claims as those now stand. */
  List<Draw> draws();

  /** Tells whether an earlier call had made them. */
  boolean repeated();
}
